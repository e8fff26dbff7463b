//! Sets of cells.

use std::ops::{BitAnd, BitOr, Sub};

/// A set of the indices of up to 256 cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cells([u64; 4]);

impl Cells {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);

    pub fn of(cells: &[usize]) -> Self {
        cells.iter().fold(Self::NONE, |set, &cell| set.with(cell))
    }

    #[must_use]
    pub fn with(mut self, cell: usize) -> Self {
        self.0[cell / 64 % 4] |= 1 << (cell % 64);
        self
    }

    pub fn remove(&mut self, cell: usize) {
        self.0[cell / 64 % 4] &= !(1 << (cell % 64));
    }

    pub fn contains(self, cell: usize) -> bool {
        self.0[cell / 64 % 4] >> (cell % 64) & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(self) -> Option<usize> {
        self.into_iter().next()
    }

    /// The cell, if there is exactly one.
    pub fn single(self) -> Option<usize> {
        let mut rest = self.into_iter();
        rest.next().filter(|_| rest.0.is_empty())
    }
}

/// The cells of a set, rising.
pub(crate) struct Remaining(Cells);

impl Iterator for Remaining {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        for (number, word) in self.0.0.iter_mut().enumerate() {
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(64 * number + bit);
            }
        }
        None
    }
}

impl IntoIterator for Cells {
    type Item = usize;
    type IntoIter = Remaining;

    fn into_iter(self) -> Remaining {
        Remaining(self)
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, Self(other): Self) -> Self {
        Self([self.0[0] & other[0], self.0[1] & other[1], self.0[2] & other[2], self.0[3] & other[3]])
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, Self(other): Self) -> Self {
        Self([self.0[0] | other[0], self.0[1] | other[1], self.0[2] | other[2], self.0[3] | other[3]])
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, Self(other): Self) -> Self {
        Self([self.0[0] & !other[0], self.0[1] & !other[1], self.0[2] & !other[2], self.0[3] & !other[3]])
    }
}
