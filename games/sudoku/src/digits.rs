//! Sets of digits.

use std::ops::{BitAnd, BitOr, Sub};

/// A set of the digits 1 to 16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digits(pub(crate) u16);

impl Digits {
    /// No digit.
    pub const NONE: Self = Self(0);

    /// The digits from 1 to `last`.
    pub(crate) const fn up_to(last: u8) -> Self {
        Self(if last < 16 { (1 << last) - 1 } else { u16::MAX })
    }

    /// One digit, or none for a blank's 0.
    pub const fn only(digit: u8) -> Self {
        Self(if 1 <= digit && digit <= 16 { 1 << (digit - 1) } else { 0 })
    }

    /// Whether the digit is in the set.
    pub fn contains(self, digit: u8) -> bool {
        self & Self::only(digit) != Self::NONE
    }

    /// How many digits there are.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The digit, if there is exactly one.
    pub(crate) fn single(self) -> Option<u8> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as u8 + 1)
    }

    pub(crate) fn least(self) -> Option<u8> {
        self.iter().next()
    }

    pub(crate) fn most(self) -> Option<u8> {
        self.0.checked_ilog2().map(|bit| bit as u8 + 1)
    }

    /// The digits that are greater than one of these.
    pub(crate) fn above_least(self) -> Self {
        Self(self.0 ^ self.0.wrapping_neg())
    }

    /// The digits that are less than one of these.
    pub(crate) fn below_most(self) -> Self {
        Self::up_to(self.most().map_or(0, |most| most - 1))
    }

    /// The digits, rising.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let digit = (rest != 0).then(|| rest.trailing_zeros() as u8 + 1);
            rest &= rest.wrapping_sub(1);
            digit
        })
    }
}

impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        digits.into_iter().fold(Self::NONE, |set, digit| set | Self::only(digit))
    }
}

impl BitAnd for Digits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Digits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Digits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A digit's character, or `.` for a blank.
pub(crate) fn symbol(digit: u8) -> char {
    char::from_digit(digit.into(), 17).filter(|_| digit != 0).map_or('.', |symbol| symbol.to_ascii_uppercase())
}
