//! How hard a deal is.

use serde::{Deserialize, Serialize};

/// How often a good player wins a deal without seeing the hidden cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grade {
    /// At least 15 games in 20.
    Easy,
    /// From 5 to 14.
    Medium,
    /// At most 4, though a way to win exists.
    Hard,
}

impl Grade {
    /// `easy`, `medium` or `hard`.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }
}
