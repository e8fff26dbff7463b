//! Squares and pieces.

use crate::solver::board::{Board, each, gather, spread};
use parlor_core::two_players::Side;
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) const SIDES: [&str; 2] = ["Black", "White"];

pub(crate) fn name(side: Side) -> &'static str {
    SIDES[side.index()]
}

/// One of the dark squares. Black starts on 1 to 12, and White on 21 to 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Square(u8);

impl Square {
    /// The square with this number, from 1 to 32.
    pub fn new(number: u8) -> Option<Self> {
        (1..=32).contains(&number).then_some(Self(number))
    }

    /// Its number.
    pub fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (1..=32).map(Self)
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0 - 1)
    }

    /// Its column and row, in a diagram with Black at the top.
    pub(crate) fn cell(self) -> (i8, i8) {
        let (place, row) = ((self.0 as i8 - 1) % 4, (self.0 as i8 - 1) / 4);
        (2 * place + 1 - row % 2, row)
    }

    pub(crate) fn at(column: i8, row: i8) -> Option<Self> {
        let is_square = (0..8).contains(&column) && (0..8).contains(&row) && (column + row) % 2 == 1;
        is_square.then(|| Self((4 * row + column / 2 + 1) as u8))
    }

    /// The square that a jump from here to `landing` passes over, if that is a jump.
    pub(crate) fn toward(self, landing: Self) -> Option<Self> {
        let ((column, row), (to_column, to_row)) = (self.cell(), landing.cell());
        let is_jump = (column - to_column).abs() == 2 && (row - to_row).abs() == 2;
        Self::at((column + to_column) / 2, (row + to_row) / 2).filter(|_| is_jump)
    }

    /// Whether a man of this side is crowned here.
    pub(crate) fn crowns(self, side: Side) -> bool {
        self.cell().1 == [7, 0][side.index()]
    }

    pub(crate) fn bit(self) -> u64 {
        spread(1 << self.index())
    }

    pub(crate) fn each_of(set: u64) -> impl Iterator<Item = Self> {
        each(gather(set).into()).map(|bit| Self(bit.trailing_zeros() as u8 + 1))
    }
}

impl std::fmt::Display for Square {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// A man or a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Whose it is. Black is the first side.
    pub side: Side,
    /// Whether it has been crowned.
    pub is_king: bool,
}

impl std::fmt::Display for Piece {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", name(self.side).to_ascii_lowercase(), if self.is_king { "king" } else { "man" })
    }
}

impl Board {
    pub fn turn(&self) -> Side {
        if self.is_blacks_turn { Side::First } else { Side::Second }
    }

    pub fn piece(&self, square: Square) -> Option<Piece> {
        let side = if self.own & square.bit() == 0 { self.turn().other() } else { self.turn() };
        (self.empty() & square.bit() == 0).then_some(Piece { side, is_king: self.kings & square.bit() != 0 })
    }

    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        let set = |set: u64, is_in: bool| set & !square.bit() | if is_in { square.bit() } else { 0 };
        self.own = set(self.own, piece.is_some_and(|piece| piece.side == self.turn()));
        self.other = set(self.other, piece.is_some_and(|piece| piece.side != self.turn()));
        self.kings = set(self.kings, piece.is_some_and(|piece| piece.is_king));
    }
}

/// Squares in words: `4`, `4 and 8` or `4, 8 and 11`.
pub(crate) fn listed<T: ToString>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let words: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match words.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{} {conjunction} {last}", earlier.join(", ")),
        _ => words.concat(),
    }
}
