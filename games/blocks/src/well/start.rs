//! What a well is made from.

use crate::{Chain, Dealing, Field, Landing, Piece};
use serde::{Deserialize, Serialize};

/// How a well behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Physics {
    pub(super) dealing: Dealing,
    pub(super) seed: u64,
    pub(super) level: u32,
    pub(super) levels_rise: bool,
    pub(super) hold: bool,
}

impl Physics {
    /// A well with a hold, dealt by seven-bag from this seed, that stays at level 1.
    pub fn new(seed: u64) -> Self {
        Self { dealing: Dealing::Bag, seed, level: 1, levels_rise: false, hold: true }
    }

    /// Chooses the pieces in another way.
    #[must_use]
    pub fn dealt_by(self, dealing: Dealing) -> Self {
        Self { dealing, ..self }
    }

    /// Starts at this level, and perhaps goes up one for every ten lines.
    #[must_use]
    pub fn at_level(self, level: u32, levels_rise: bool) -> Self {
        Self { level, levels_rise, ..self }
    }

    /// Switches the hold on or off.
    #[must_use]
    pub fn with_hold(self, hold: bool) -> Self {
        Self { hold, ..self }
    }
}

/// What a well has in it at the start, which is usually nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Start {
    /// The landed cells.
    pub field: Field,
    /// The letters of the pieces that come before the random ones.
    pub queue: String,
    /// The piece in the hold.
    pub held: Option<Piece>,
    /// Where the first piece already is.
    pub(crate) falling: Option<Landing>,
    /// Whether that piece came through the hold.
    pub(crate) hold_used: bool,
    /// The combo and the back-to-back state.
    pub(crate) chain: Chain,
    /// The rows of garbage that are waiting.
    pub(crate) incoming: u8,
}
