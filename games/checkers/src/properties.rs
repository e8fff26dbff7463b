//! The options that a player or a program can set.

use parlor_core::property::Bounded;
use parlor_core::two_players::{Level, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a new game opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Opening {
    /// From the first move.
    #[default]
    Free,
    /// After three moves drawn by lot.
    Ballot,
}

/// The properties of checkers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Properties {
    /// # Black
    /// Who plays Black, the side that moves first.
    pub black: Seat,
    /// # White
    /// Who plays White.
    pub white: Seat,
    /// # Level
    /// How well the computer plays, from gentle to very strong.
    pub level: Level,
    /// # Opening
    /// Free, or with the first three moves drawn by ballot, as in tournaments.
    pub opening: Opening,
    /// # Square numbers
    /// Show the numbers by which moves are written.
    pub numbers: bool,
    /// # Flip the board
    /// Look from the other side. Against the computer, your own side is otherwise at the bottom.
    pub flipped: bool,
    /// # Sounds
    /// In an arcade, play a sound for each move.
    pub sounds: bool,
    /// # Lines of analysis
    /// How many of the best lines the analysis shows.
    pub analysis_lines: Bounded<1, 5>,
}

impl Default for Properties {
    fn default() -> Self {
        let (black, white, level, opening, numbers, flipped) = Default::default();
        Self { black, white, level, opening, numbers, flipped, sounds: true, analysis_lines: Bounded::nearest(3) }
    }
}
