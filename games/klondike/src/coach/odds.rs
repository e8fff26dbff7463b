//! Odds in a player's words.

use crate::{Odds, Scoring, Table};

/// What a player is after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stake {
    Win,
    Money,
}

pub(super) fn percent(chance: f32) -> String {
    match (100.0 * chance).round() {
        ..1.0 if chance > 0.0 => "under 1%".into(),
        100.0.. if chance < 1.0 => "over 99%".into(),
        percent => format!("{percent}%"),
    }
}

/// Such as "about 6 in 10".
pub(super) fn in_ten(chance: f32) -> String {
    match chance {
        ..0.005 => "under 1 in 100".into(),
        0.995.. => "over 99 in 100".into(),
        0.05..0.95 => format!("about {} in 10", (10.0 * chance).round()),
        _ => format!("about {} in 100", (100.0 * chance).round()),
    }
}

impl Stake {
    pub fn of(table: &Table) -> Self {
        if table.scoring == Scoring::Vegas { Self::Money } else { Self::Win }
    }

    /// In points of chance, or in dollars for the deal.
    pub fn measure(self, odds: &Odds) -> f32 {
        match self {
            Self::Win => 100.0 * odds.chance,
            Self::Money => 5.0 * odds.cards - 52.0,
        }
    }

    /// Such as "54%" or "-$12".
    pub fn figure(self, odds: &Odds) -> String {
        let dollars = self.measure(odds).round();
        match self {
            Self::Win => percent(odds.chance),
            Self::Money => format!("{}${}", if dollars < 0.0 { "-" } else { "" }, dollars.abs()),
        }
    }

    /// A difference of two measures.
    pub fn amount(self, difference: f32) -> String {
        match self {
            Self::Win => parlor_core::text::count(difference.abs().round(), "point"),
            Self::Money => format!("${}", difference.abs().round()),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Win => "chance",
            Self::Money => "expected return",
        }
    }
}
