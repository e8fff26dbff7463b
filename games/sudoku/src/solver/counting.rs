//! What a setter asks of a grid: how many solutions it has, and which candidates are in any.

use super::constrained::Search;
use crate::{Board, Digits, Layout};
use parlor_core::{Control, Unsolved};
use std::fmt;
use std::ops::ControlFlow;

/// A number of solutions. It is written as `12`, or as `12+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// How many were found.
    pub found: u64,
    /// Whether there is none beside those.
    pub is_complete: bool,
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.found, if self.is_complete { "" } else { "+" })
    }
}

pub(crate) fn count(layout: &Layout, options: &[Digits], limit: u64, control: &mut dyn Control) -> Count {
    let mut found = 0;
    let outcome = Search::new(layout, control).run(options, &mut |_| {
        found += 1;
        if found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    Count { found, is_complete: outcome.is_ok() && found < limit }
}

/// The digits that each cell has in some solution.
pub(crate) fn true_candidates(
    layout: &Layout,
    options: &[Digits],
    control: &mut dyn Control,
) -> Result<Vec<Digits>, Unsolved> {
    let (mut search, mut open) = (Search::new(layout, control), options.to_vec());
    let mut found = vec![Digits::NONE; options.len()];
    for cell in layout.indices() {
        while let Some(digit) = (open[cell] - found[cell]).least() {
            let mut trial = open.clone();
            trial[cell] = Digits::only(digit);
            search.last_resorts.clone_from(&found);
            search.run(&trial, &mut |solution| {
                found.iter_mut().zip(solution).for_each(|(found, &digit)| *found = *found | digit);
                ControlFlow::Break(())
            })?;
            open[cell] = open[cell] - (Digits::only(digit) - found[cell]);
        }
    }
    Ok(found)
}

impl Board {
    /// Counts the puzzle's solutions, until there are `limit` or `control` stops it.
    ///
    /// ```
    /// use parlor_core::solver::Unlimited;
    ///
    /// let board: parlor_sudoku::Board = "size 4 givens 1234 .... .... ....".parse()?;
    /// assert_eq!(board.count(100, &mut Unlimited).to_string(), "12");
    /// # Ok::<(), parlor_core::Invalid>(())
    /// ```
    pub fn count(&self, limit: u64, control: &mut dyn Control) -> Count {
        count(self.layout(), &super::narrowed(self.givens(), self.allowed()), limit, control)
    }
}
