//! The options that a player or a program can set.

use parlor_core::property::Bounded;
use parlor_core::two_players::{Level, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The properties of tic-tac-toe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Properties {
    /// # X
    /// Who plays X, the side that moves first.
    pub x: Seat,
    /// # O
    /// Who plays O.
    pub o: Seat,
    /// # Level
    /// How well the computer plays, from careless to perfect.
    pub level: Level,
    /// # Size
    /// The width and height of the board.
    pub size: Bounded<3, 15>,
    /// # In a row
    /// How many marks in a row win.
    pub run: Bounded<3, 5>,
}

impl Default for Properties {
    fn default() -> Self {
        let (x, o, level) = Default::default();
        Self { x, o, level, size: Bounded::nearest(3), run: Bounded::nearest(3) }
    }
}
