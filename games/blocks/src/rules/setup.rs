//! What a save holds of a game's start.

use crate::well::PREVIEWS;
use crate::{Dealing, Start};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a game is played for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// 150 lines, faster after every ten.
    #[default]
    Marathon,
    /// 40 lines against the clock.
    Sprint,
    /// The most points in two minutes.
    Ultra,
    /// No gravity, no end, and undo.
    Practice,
    /// Two wells that send each other garbage.
    Battle,
    /// Ten rows of garbage to clear against the clock.
    Dig,
}

/// How a game starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The goal.
    pub mode: Mode,
    /// Decides the pieces, which are the same for both players, and the holes in garbage.
    pub seed: u32,
    /// How pieces are chosen.
    pub randomizer: Dealing,
    /// How many next pieces the players and the coach see, from 1 to 5.
    pub previews: u8,
    /// Whether there is a hold.
    pub hold: bool,
    /// The first level, from 1 to 20.
    pub start_level: u8,
    /// What is in each well. One that is left out is empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wells: Vec<Start>,
    /// Whether the second player is the computer.
    pub bot: bool,
    /// The rounds that win a match of battles.
    pub rounds: u8,
    /// The rounds that each player won before this one.
    pub(crate) wins: [u8; 2],
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            mode: Mode::Marathon,
            seed: 0,
            randomizer: Dealing::Bag,
            previews: PREVIEWS as u8,
            hold: true,
            start_level: 1,
            wells: Vec::new(),
            bot: false,
            rounds: 3,
            wins: [0; 2],
        }
    }
}
