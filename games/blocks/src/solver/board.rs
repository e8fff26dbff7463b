//! The search's field: a word for each column, with a bit for each row.

use crate::{Cell, Field, Place, WIDTH};

/// Rows above the 32nd are left out. A game with cells there is all but over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Board(pub [u32; WIDTH]);

impl Board {
    pub fn of(field: &Field) -> Self {
        let column = |x: usize| (0..32).fold(0, |bits, y| bits | u32::from(field.rows[y][x] != Cell::Empty) << y);
        Self(std::array::from_fn(column))
    }

    /// A column, or a solid wall beside the board.
    pub fn column(&self, x: i8) -> u32 {
        self.0.get(x as usize).copied().unwrap_or(u32::MAX)
    }

    pub fn heights(&self) -> [u32; WIDTH] {
        self.0.map(|column| 32 - column.leading_zeros())
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; WIDTH]
    }

    /// Locks a piece, and gives the number of lines that it cleared.
    pub fn lock(&mut self, place: Place) -> u8 {
        for (x, y) in place.piece.cells(place.facing) {
            self.0[(place.x + x) as usize] |= 1_u32.unbounded_shl((place.y + y) as u32);
        }
        let (mut full, mut lines) = (self.0.iter().fold(u32::MAX, |all, column| all & column), 0);
        while full != 0 {
            let below = (1 << full.trailing_zeros()) - 1;
            self.0 = self.0.map(|column| column & below | column >> 1 & !below);
            (full, lines) = ((full & (full - 1)) >> 1, lines + 1);
        }
        lines
    }
}
