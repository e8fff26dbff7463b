//! The puzzle of the day.

use crate::{Board, Level, Recipe};
use parlor_core::{Invalid, Random, text};
use std::{fmt, str::FromStr};

/// A date, written as `2027-01-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Day(pub(crate) u16);

impl Day {
    /// The date this many days after 1970-01-01, unless it is too far off.
    pub fn since_1970(days: u32) -> Option<Self> {
        days.try_into().ok().map(Self)
    }

    /// The day's classic puzzle of this level, which is the same for everybody.
    pub fn puzzle(self, level: Level) -> Result<(Board, Level), Invalid> {
        Recipe { level, ..Recipe::default() }.generate(&mut Random::new((level as u64 + 1) << 56 | u64::from(self.0)))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::date(self.0.into()))
    }
}

impl FromStr for Day {
    type Err = Invalid;

    fn from_str(written: &str) -> Result<Self, Invalid> {
        let days: Vec<Self> = (0..=u16::MAX).map(Self).collect();
        let found = days.binary_search_by(|day| day.to_string().as_str().cmp(written)).map(|index| days[index]);
        found.map_err(|_| {
            Invalid::new(format!("{} is no date from 1970 to 2148, like 2027-01-31", text::quote(written)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_go_both_ways() {
        for (number, date) in
            [(0, "1970-01-01"), (19_782, "2024-02-29"), (20_812, "2026-12-25"), (47_541, "2100-03-01")]
        {
            assert_eq!((Day(number).to_string().as_str(), date.parse()), (date, Ok(Day(number))));
        }
        assert!("2026-02-29".parse::<Day>().is_err());
    }
}
