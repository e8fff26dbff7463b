//! Moves.

use crate::layout::Cells;
use crate::{Cell, Digits, Layout};

/// Changes to one cell or to several, made together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move(pub(crate) Vec<(Cell, Edit)>);

impl Move {
    /// Makes this change to this cell.
    pub fn new(cell: Cell, edit: Edit) -> Self {
        Self(vec![(cell, edit)])
    }

    /// Adds a change, to be made after the others.
    #[must_use]
    pub fn and(mut self, cell: Cell, edit: Edit) -> Self {
        self.0.push((cell, edit));
        self
    }

    pub(crate) fn to_each(layout: &Layout, cells: Cells, edit: &dyn Fn(usize) -> Edit) -> Self {
        Self(cells.into_iter().map(|index| (layout.cell(index), edit(index))).collect())
    }

    /// Its cell, if it has just one.
    pub(crate) fn cell(&self) -> Option<Cell> {
        if let [(cell, _)] = self.0[..] { Some(cell) } else { None }
    }
}

/// What is done to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Writes a digit, in place of any other.
    Enter(u8),
    /// Rubs the digit out.
    Erase,
    /// Pencils digits in.
    Mark(Digits),
    /// Rubs pencil marks out.
    Unmark(Digits),
    /// Rules digits out, so that they leave the automatic candidates too.
    Strike(Digits),
    /// Makes these the cell's corner marks, which are the player's own notes.
    Corners(Digits),
    /// Gives the cell these colours, which are numbered from 1 to 9.
    Colors(Digits),
}
