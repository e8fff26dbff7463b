//! What the display remembers between inputs. It is not saved.

use crate::cells::Cells;
use crate::constraints::Constraint;

/// What a digit key does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pen {
    #[default]
    Digit,
    Centre,
    Corner,
    Color,
}

/// What the buttons offer in place of the usual ones. A list has the number of its page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Menu {
    Puzzles,
    Drills(usize),
    Constraints(usize),
}

/// Sudoku as a component.
#[derive(Clone, Debug, Default)]
pub struct Sudoku {
    pub(crate) pen: Pen,
    /// Whether a click adds a cell to the selected ones.
    pub(crate) selecting: bool,
    /// In the order in which they were selected, which is that of a line.
    pub(crate) selected: Vec<usize>,
    pub(crate) clicked: Option<usize>,
    pub(crate) menu: Option<Menu>,
    /// The sum that is being typed.
    pub(crate) sum: Option<u8>,
    /// The clue that it is for, if not for a cage.
    pub(crate) clue: Option<Constraint>,
    /// Whether the editor shows the candidates that are in some solution.
    pub(crate) shows_true_candidates: bool,
    /// The file of several puzzles that this one came from, and how many of them the library has been offered.
    pub(crate) file: Option<(String, usize)>,
}

impl Sudoku {
    pub(crate) fn selection(&self) -> Cells {
        Cells::of(&self.selected)
    }

    pub(crate) fn select(&mut self, cell: usize) {
        if !self.selected.contains(&cell) {
            self.selected.push(cell);
        }
    }
}
