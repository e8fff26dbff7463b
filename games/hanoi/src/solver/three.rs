//! Gathering disks with three pegs: all but the `barred` one.
//!
//! The largest disk that is out of place moves once, and for that all smaller ones must be on the third peg. That
//! leaves no choice, so the way is shortest.

use super::{Sink, remaining};
use crate::{Move, Peg};
use std::ops::ControlFlow;

/// The number of moves that [`gather`] makes.
pub(super) fn length(places: &[Peg], mut goal: Peg, barred: Peg) -> u128 {
    let mut moves = 0;
    for (smaller, &peg) in places.iter().enumerate().rev() {
        if peg != goal {
            moves += 1 << smaller;
            goal = remaining(peg, goal, barred);
        }
    }
    moves
}

/// Brings the disks, given smallest first, to `goal`.
pub(super) fn gather(places: &[Peg], goal: Peg, barred: Peg, sink: &mut Sink<'_>) -> ControlFlow<()> {
    let Some(smaller) = places.iter().rposition(|&peg| peg != goal) else { return ControlFlow::Continue(()) };
    let (from, spare) = (places[smaller], remaining(places[smaller], goal, barred));
    gather(&places[..smaller], spare, barred, sink)?;
    sink(Move::disk(from, goal))?;
    move_tower(smaller, spare, goal, from, sink)
}

pub(super) fn move_tower(disks: usize, from: Peg, to: Peg, spare: Peg, sink: &mut Sink<'_>) -> ControlFlow<()> {
    if disks > 0 {
        move_tower(disks - 1, from, spare, to, sink)?;
        sink(Move::disk(from, to))?;
        move_tower(disks - 1, spare, to, from, sink)?;
    }
    ControlFlow::Continue(())
}
