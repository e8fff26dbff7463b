//! Colours and pieces.

use super::square::{RANK_1, RANK_8, Square};
use parlor_core::{Cause, Illegal, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::ops::Not;
use std::str::FromStr;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Color {
    /// Moves first, up the board.
    White,
    /// Moves second, down the board.
    Black,
}

impl Color {
    pub(crate) const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The value that belongs to this side.
    pub(crate) fn pick<T>(self, white: T, black: T) -> T {
        if self == Self::White { white } else { black }
    }

    /// The name in lower case.
    pub(crate) fn word(self) -> &'static str {
        self.pick("white", "black")
    }

    /// A set of squares, one rank nearer the other side.
    #[inline(always)]
    pub(crate) fn advance(self, set: u64) -> u64 {
        self.pick(set << 8, set >> 8)
    }

    pub(crate) fn home_rank(self) -> u64 {
        self.pick(RANK_1, RANK_8)
    }

    /// The square as this side sees it, with its own first rank at the bottom.
    pub(crate) fn view(self, square: Square) -> Square {
        Square::at(square.index() ^ self.pick(0, 56))
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pick("White", "Black"))
    }
}

/// What a piece is: one of the usual six, or from [`ADDED`](Self::ADDED) on, one of the army's added pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Kind(pub u8);

impl Kind {
    pub const PAWN: Self = Self(0);
    pub const KNIGHT: Self = Self(1);
    pub const BISHOP: Self = Self(2);
    pub const ROOK: Self = Self(3);
    pub const QUEEN: Self = Self(4);
    pub const KING: Self = Self(5);
    pub const ADDED: Self = Self(6);
    /// What an empty square holds.
    pub const NONE: Self = Self(15);
    pub const LETTERS: &str = "PNBRQK";

    /// The place in tables that have one entry for all added pieces.
    pub fn class(self) -> usize {
        usize::from(self.0.min(Self::ADDED.0))
    }
}

/// A piece of one colour. As text it is its FEN letter: upper case for White, lower case for Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    color: Color,
    letter: char,
}

impl Piece {
    /// The piece with this letter, in either case.
    pub fn new(color: Color, letter: char) -> Self {
        Self { color, letter: letter.to_ascii_uppercase() }
    }

    /// Whose it is.
    pub fn color(self) -> Color {
        self.color
    }

    /// Its letter in upper case: one of `PNBRQK`, or an added piece's.
    pub fn letter(self) -> char {
        self.letter
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        let color = if symbol.is_ascii_uppercase() { Color::White } else { Color::Black };
        symbol.is_ascii_alphabetic().then(|| Self::new(color, symbol))
    }

    pub(crate) fn symbol(self) -> char {
        self.color.pick(self.letter, self.letter.to_ascii_lowercase())
    }

    /// "knight", or "M piece" for an added one.
    pub(crate) fn noun(self) -> String {
        match Kind::LETTERS.find(self.letter) {
            Some(index) => ["pawn", "knight", "bishop", "rook", "queen", "king"][index].into(),
            None => format!("{} piece", self.letter),
        }
    }

    /// "white knight".
    pub(crate) fn name(self) -> String {
        format!("{} {}", self.color.word(), self.noun())
    }
}

impl Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.symbol())
    }
}

impl FromStr for Piece {
    type Err = Illegal;

    fn from_str(symbol: &str) -> Result<Self, Illegal> {
        symbol.trim().parse().ok().and_then(Self::from_symbol).ok_or_else(|| {
            Cause::UNREADABLE_MOVE.illegal(format!(
                "{} is not a piece's letter, such as N for White or n for Black.",
                text::quote(symbol)
            ))
        })
    }
}
