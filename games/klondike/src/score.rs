//! Standard and Vegas scoring.

use crate::Pile;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// How a game is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scoring {
    /// No score.
    None,
    /// Points for progress, and penalties for redeals.
    Standard,
    /// A deal costs 52, and each card on a foundation pays 5.
    Vegas,
}

impl Scoring {
    pub(crate) fn opening(self, carried: i32, cards_home: u8) -> i64 {
        if self == Self::Vegas { i64::from(carried) - 52 + 5 * i64::from(cards_home) } else { 0 }
    }

    pub(crate) fn after_move(self, score: i64, from: Pile, to: Pile, turns_up: bool) -> i64 {
        let (standard, vegas) = match (from, to) {
            (_, Pile::Foundation) => (10, 5),
            (Pile::Foundation, _) => (-15, -5),
            (Pile::Waste, _) => (5, 0),
            _ => (0, 0),
        };
        match self {
            Self::None => score,
            Self::Standard => (score + standard + 5 * i64::from(turns_up)).max(0),
            Self::Vegas => score + vegas,
        }
    }

    pub(crate) fn after_redeal(self, score: i64, draw: u8, passes_made: u32) -> i64 {
        match (self, draw, passes_made) {
            (Self::Standard, 1, _) => (score - 100).max(0),
            (Self::Standard, _, 3..) => (score - 20).max(0),
            _ => score,
        }
    }
}

/// A Standard score with the playing time counted.
pub(crate) fn timed(score: i64, elapsed: Duration, is_won: bool) -> i64 {
    let seconds = i64::try_from(elapsed.as_secs()).unwrap_or(i64::MAX);
    let bonus = if is_won && seconds > 30 { 700_000 / seconds } else { 0 };
    (score - seconds / 10 * 2).max(0) + bonus
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_costs_points_and_a_win_earns_a_bonus() {
        let at = |score, seconds, is_won| timed(score, Duration::from_secs(seconds), is_won);
        assert_eq!([at(50, 9, false), at(50, 10, false), at(5, 100, false)], [50, 48, 0]);
        assert_eq!([at(600, 30, true), at(600, 100, true)], [594, 7580]);
    }
}
