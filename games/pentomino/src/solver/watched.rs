//! The search that is shown on the board, a placement or a removal at a time.
//!
//! It backtracks as a person would: it fills the square that the fewest placements cover, awkward pieces first.
//! All that it remembers is in the position's [`Trail`], so it goes on from wherever it was stopped.

use super::layout::Layout;
use super::{Search, Tiling};
use crate::{Piece, Placement, Puzzle, Trail};
use parlor_core::{Control, Unsolved};

const AWKWARD_FIRST: [Piece; 12] = {
    use Piece::*;
    [X, W, Z, T, F, U, V, I, N, Y, L, P]
};

pub(crate) struct Watched {
    layout: Layout,
    fixed: Vec<Placement>,
    /// The player's pieces, oldest first.
    by_hand: Vec<Placement>,
    may_lift: bool,
    trail: Trail,
    /// The trail must be cleared away before the search can begin again.
    is_stale: bool,
}

impl Watched {
    /// Takes the search up where the puzzle has it. With `may_lift`, the player's pieces may go too.
    pub fn resume(puzzle: &Puzzle, may_lift: bool) -> Result<Self, Unsolved> {
        if puzzle.board().flaw().is_some() {
            return Err(Unsolved::Impossible);
        }
        Ok(Self {
            layout: Layout::new(&super::layout::sweep(puzzle.board()), &AWKWARD_FIRST),
            fixed: puzzle.fixed().to_vec(),
            by_hand: puzzle.by_hand().to_vec(),
            may_lift,
            trail: puzzle.trail().clone(),
            is_stale: puzzle.is_trail_stale(),
        })
    }

    fn laid(&self) -> impl Iterator<Item = &Placement> {
        self.fixed.iter().chain(&self.by_hand).chain(&self.trail.laid)
    }

    pub fn is_solved(&self) -> bool {
        self.laid().count() == Piece::ALL.len()
    }

    /// The placements that cover the most constrained square, in the order in which they are tried.
    fn choices(&self) -> Vec<Placement> {
        let layout = &self.layout;
        let empty = self.laid().fold(layout.full, |empty, &placement| empty & !layout.mask(placement));
        let used = self.laid().fold(0, |used, placement| used | 1 << placement.piece as u32);
        let is_open = |&(&mask, placement): &(&u64, &Placement)| {
            mask & !empty == 0 && used >> placement.piece as u32 & 1 == 0 && layout.divides_evenly(empty ^ mask)
        };
        let mut open: Vec<_> = layout.masks.iter().zip(&layout.placements).filter(is_open).collect();
        open.retain(|&(_, &placement)| Some(placement) != self.trail.barred);
        let squares = (0..64).map(|number| 1 << number).filter(|square| empty & square != 0);
        let hardest = squares.min_by_key(|square| open.iter().filter(|open| open.0 & square != 0).count()).unwrap_or(0);
        let mut choices: Vec<_> = open.iter().filter(|open| open.0 & hardest != 0).map(|open| *open.1).collect();
        choices.sort_by_key(|placement| AWKWARD_FIRST.iter().position(|&piece| piece == placement.piece));
        choices
    }

    /// Lays or lifts one piece, trying only the placements that are `worth` it. Gives the new trail, or none when
    /// the search is over.
    fn step_among(&mut self, worth: impl Fn(&Trail, Placement) -> bool) -> Option<Trail> {
        self.trail.lifted.clear();
        if std::mem::take(&mut self.is_stale) {
            self.trail = Trail::default();
            return Some(self.trail.clone());
        }
        let choices = self.choices();
        let untried = choices.iter().position(|&choice| Some(choice) == self.trail.tried).map_or(0, |index| index + 1);
        if let Some(&next) = choices[untried..].iter().find(|&&choice| worth(&self.trail, choice)) {
            self.trail.laid.push(next);
            self.trail.tried = None;
        } else if let Some(last) = self.trail.laid.pop() {
            self.trail.tried = Some(last);
        } else {
            // Every solution with this piece has been seen, so it may not come back to the same place.
            let last = self.by_hand.pop_if(|_| self.may_lift)?;
            self.trail = Trail { barred: Some(last), lifted: vec![last.piece], ..Trail::default() };
        }
        Some(self.trail.clone())
    }

    /// The next placement or removal.
    pub fn step(&mut self) -> Option<Trail> {
        self.step_among(|_, _| true)
    }

    /// Goes to the solution that stepping would reach next, leaving the dead ends out.
    pub fn leap(&mut self, puzzle: &Puzzle, control: &mut dyn Control) -> Result<Trail, Unsolved> {
        let (mut lifted, mut solutions) = (Vec::new(), self.solutions(puzzle, control)?);
        loop {
            control.check()?;
            let leads_on = |trail: &Trail, next: Placement| {
                let wanted = || trail.laid.iter().chain([&next]);
                let is_new = |tiling: &Tiling| trail.barred.is_none_or(|barred| !tiling.contains(&barred));
                solutions.iter().any(|tiling| wanted().all(|placement| tiling.contains(placement)) && is_new(tiling))
            };
            let trail = self.step_among(leads_on).ok_or(Unsolved::Impossible)?;
            if !trail.lifted.is_empty() {
                lifted.extend(&trail.lifted);
                solutions = self.solutions(puzzle, control)?;
            }
            if self.is_solved() {
                return Ok(Trail { lifted, ..trail });
            }
        }
    }

    /// Every way to fill the board around the pieces that are not the search's own.
    fn solutions(&self, puzzle: &Puzzle, control: &mut dyn Control) -> Result<Vec<Tiling>, Unsolved> {
        Search::around(puzzle.board(), &[&self.fixed[..], &self.by_hand].concat()).all(control)
    }
}
