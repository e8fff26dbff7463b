//! The options that a player or a program can set.

use parlor_core::property::Bounded;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Hanoi's own properties.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Properties {
    /// # Disks
    /// The height of the tower. On three pegs, each disk doubles the work.
    pub disks: Bounded<2, 20>,
    /// # Pegs
    /// Three, or four for a shorter and subtler puzzle.
    pub pegs: Bounded<3, 4>,
}

impl Default for Properties {
    fn default() -> Self {
        Self { disks: Bounded::nearest(8), pegs: Bounded::nearest(3) }
    }
}
