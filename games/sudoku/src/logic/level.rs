//! The five levels.

use crate::Rating;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// Rated up to 1.5: hidden singles are enough.
    #[default]
    Easy,
    /// 1.6 to 2.9: naked singles, pointing and claiming.
    Medium,
    /// 3.0 to 4.4: subsets, fish and small wings.
    Hard,
    /// 4.5 to 6.4: uniqueness and large wings.
    Expert,
    /// From 6.5: chains.
    Extreme,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The level that a rating falls in.
    pub fn of(rating: Rating) -> Self {
        Self::ALL.iter().copied().find(|level| rating.tenths() <= level.hardest()).unwrap_or(Self::Extreme)
    }

    /// Its name in properties and commands.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }

    /// Its highest rating, in tenths.
    pub(crate) fn hardest(self) -> u8 {
        [15, 29, 44, 64, u8::MAX][self as usize]
    }
}
