//! Squares, and sets of squares as the bits of a `u64`: a1 is bit 0, h1 bit 7 and h8 bit 63.

use parlor_core::{Cause, Illegal, text};
use std::fmt::{self, Display};
use std::str::FromStr;

pub(crate) const FILE_A: u64 = 0x0101_0101_0101_0101;
pub(crate) const FILE_H: u64 = FILE_A << 7;
pub(crate) const RANK_1: u64 = 0xff;
pub(crate) const RANK_8: u64 = RANK_1 << 56;
pub(crate) const LIGHT_SQUARES: u64 = 0x55aa_55aa_55aa_55aa;

/// One of the 64 squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, both from 0 to 7, if that is on the board.
    pub const fn new(file: i8, rank: i8) -> Option<Self> {
        if file >= 0 && file < 8 && rank >= 0 && rank < 8 { Some(Self((rank * 8 + file) as u8)) } else { None }
    }

    /// Every square, from a1 along the ranks to h8.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..64).map(Self)
    }

    /// From 0 for the a-file to 7 for the h-file.
    pub const fn file(self) -> i8 {
        (self.0 & 7) as i8
    }

    /// From 0 for White's first rank to 7 for Black's.
    pub const fn rank(self) -> i8 {
        (self.0 >> 3 & 7) as i8
    }

    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// The lowest square of a set that is not empty.
    pub(crate) const fn first_of(set: u64) -> Self {
        Self::at(set.trailing_zeros() as usize)
    }

    /// The highest square of a set that is not empty.
    pub(crate) const fn last_of(set: u64) -> Self {
        Self::at(63 ^ set.leading_zeros() as usize)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize & 63
    }

    pub(crate) const fn bit(self) -> u64 {
        1 << self.index()
    }

    pub(crate) const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file() + files, self.rank() + ranks)
    }

    /// The square of this rank on another file.
    pub(crate) const fn on_file(self, file: i8) -> Self {
        Self(self.0 & 56 | file as u8 & 7)
    }

    /// How many moves a king needs to get to `other`.
    pub(crate) fn distance(self, other: Self) -> i8 {
        (self.file() - other.file()).abs().max((self.rank() - other.rank()).abs())
    }

    pub(crate) const fn file_set(self) -> u64 {
        FILE_A << self.file()
    }

    pub(crate) const fn rank_set(self) -> u64 {
        RANK_1 << (self.0 & 56)
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file() as u8) as char
    }

    pub(crate) const fn rank_digit(self) -> char {
        (b'1' + self.rank() as u8) as char
    }

    pub(crate) const fn is_light(self) -> bool {
        self.bit() & LIGHT_SQUARES != 0
    }

    pub(crate) fn from_bytes(file: u8, rank: u8) -> Option<Self> {
        Self::new(file.to_ascii_lowercase().wrapping_sub(b'a') as i8, rank.wrapping_sub(b'1') as i8)
    }
}

impl Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl FromStr for Square {
    type Err = Illegal;

    fn from_str(name: &str) -> Result<Self, Illegal> {
        let square = if let &[file, rank] = name.trim().as_bytes() { Self::from_bytes(file, rank) } else { None };
        square.ok_or_else(|| {
            Cause::OFF_BOARD.illegal(format!("{} is off the board, which runs from a1 to h8.", text::quote(name)))
        })
    }
}

/// The squares of a set, lowest first.
#[inline(always)]
pub(crate) fn squares(mut set: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| Square::first_of(set));
        set &= set.wrapping_sub(1);
        square
    })
}

/// Whether a set has two squares or more.
pub(crate) const fn several(set: u64) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The squares to the left and right of a set's.
pub(crate) const fn beside(set: u64) -> u64 {
    (set & !FILE_A) >> 1 | (set & !FILE_H) << 1
}
