//! The distance to the goal from every four-peg position of a few disks.

use super::Sink;
use crate::{Move, Peg};
use std::ops::ControlFlow;
use std::sync::OnceLock;

pub(super) const MAX_DISKS: usize = 12;

/// Indexed by position: two bits a disk, the smallest lowest.
pub(super) struct Distances {
    disks: usize,
    distances: Vec<u8>,
}

fn index(places: &[Peg]) -> usize {
    places.iter().rev().fold(0, |index, &peg| index * 4 + peg as usize)
}

/// Calls `visit` with each legal move and the position after it.
fn for_each_move(position: usize, disks: usize, mut visit: impl FnMut(Move, usize)) {
    let mut covered = 0_u8;
    for disk in 0..disks {
        let from = (position >> (2 * disk)) & 3;
        if covered & (1 << from) == 0 {
            covered |= 1 << from;
            for to in (0..4).filter(|to| covered & (1 << to) == 0) {
                visit(Move::disk(Peg::ALL[from], Peg::ALL[to]), position ^ ((from ^ to) << (2 * disk)));
            }
            if covered.count_ones() == 3 {
                return;
            }
        }
    }
}

impl Distances {
    pub fn for_disks(disks: usize) -> &'static Self {
        static TABLES: [OnceLock<Distances>; MAX_DISKS + 1] = [const { OnceLock::new() }; MAX_DISKS + 1];
        TABLES[disks].get_or_init(|| Self::search(disks))
    }

    fn search(disks: usize) -> Self {
        let mut distances = vec![u8::MAX; 1 << (2 * disks)];
        let mut frontier = vec![index(&vec![Peg::GOAL; disks])];
        distances[frontier[0]] = 0;
        while !frontier.is_empty() {
            for position in std::mem::take(&mut frontier) {
                for_each_move(position, disks, |_, next| {
                    if distances[next] == u8::MAX {
                        distances[next] = distances[position] + 1;
                        frontier.push(next);
                    }
                });
            }
        }
        Self { disks, distances }
    }

    pub fn length(&self, places: &[Peg]) -> u8 {
        self.distances[index(places)]
    }

    pub fn walk(&self, places: &[Peg], sink: &mut Sink<'_>) -> ControlFlow<()> {
        let mut position = index(places);
        loop {
            let mut nearer = None;
            for_each_move(position, self.disks, |mv, next| {
                if self.distances[next] < self.distances[position] {
                    nearer = Some((mv, next));
                }
            });
            let Some((mv, next)) = nearer else { return ControlFlow::Continue(()) };
            sink(mv)?;
            position = next;
        }
    }
}
