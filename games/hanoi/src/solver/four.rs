//! Gathering many disks with four pegs, by Frame and Stewart's split: park the smallest on a spare peg, move the
//! rest with the three other pegs, and bring the parked ones back.

use super::{Sink, remaining, three};
use crate::Peg;
use crate::rules::tower_moves;
use std::ops::ControlFlow;

#[derive(Clone, Copy)]
struct Split {
    length: u128,
    parked: usize,
    parking: Peg,
}

/// The best split for each number of smallest disks and each goal.
pub(super) struct Splits(Vec<[Split; 4]>);

impl Splits {
    pub fn new(places: &[Peg]) -> Self {
        let towers: Vec<_> = (0..places.len()).map(|disks| tower_moves(disks, true)).collect();
        let mut best = vec![[Split { length: 0, parked: 0, parking: Peg::A }; 4]];
        for (smaller, &largest) in places.iter().enumerate() {
            best.push(Peg::ALL.map(|goal| {
                let unchanged = best[smaller][goal as usize];
                let parkings = Peg::ALL.into_iter().filter(|&peg| largest != goal && peg != goal && peg != largest);
                let splits = parkings.flat_map(|parking| {
                    let fewest = places[..smaller].iter().rposition(|&peg| peg == parking).map_or(0, |disk| disk + 1);
                    (fewest..=smaller).map(move |parked| (parked, parking))
                });
                let with_length = splits.map(|(parked, parking)| {
                    let rest = three::length(&places[parked..=smaller], goal, parking);
                    Split { length: best[parked][parking as usize].length + rest + towers[parked], parked, parking }
                });
                with_length.min_by_key(|split| split.length).unwrap_or(unchanged)
            }));
        }
        Self(best)
    }

    pub fn length(&self) -> u128 {
        self.0[self.0.len() - 1][Peg::GOAL as usize].length
    }

    /// Brings the disks to `goal`. They are the smallest of those that the splits were made for.
    pub fn gather(&self, places: &[Peg], goal: Peg, sink: &mut Sink<'_>) -> ControlFlow<()> {
        let Some(smaller) = places.iter().rposition(|&peg| peg != goal) else { return ControlFlow::Continue(()) };
        let Split { parked, parking, .. } = self.0[smaller + 1][goal as usize];
        self.gather(&places[..parked], parking, sink)?;
        three::gather(&places[parked..=smaller], goal, parking, sink)?;
        move_tower(parked, parking, goal, places[smaller], sink)
    }
}

fn move_tower(disks: usize, from: Peg, to: Peg, parking: Peg, sink: &mut Sink<'_>) -> ControlFlow<()> {
    let length = |&parked: &usize| 2 * tower_moves(parked, true) + tower_moves(disks - parked, false);
    let Some(parked) = (0..disks).min_by_key(length) else { return ControlFlow::Continue(()) };
    move_tower(parked, from, parking, to, sink)?;
    three::move_tower(disks - parked, from, to, remaining(from, to, parking), sink)?;
    move_tower(parked, parking, to, from, sink)
}
