//! What a well tells its listener.

use crate::{Clear, Landing, Piece};
use schemars::JsonSchema;
use serde::Serialize;

/// How a game ends by filling its well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TopOut {
    /// A new piece had no room.
    BlockOut,
    /// A piece locked wholly above the well.
    LockOut,
    /// Garbage pushed a cell out at the top.
    GarbageOut,
}

/// What a well tells its listener.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WellEvent {
    /// A piece came into play.
    Spawn(Piece),
    /// A piece locked.
    Lock(Landing),
    /// That piece cleared lines. The number is its attack, less the waiting garbage that this cancelled.
    Clear(Clear, u8),
    /// This many rows of garbage rose.
    Garbage(u8),
    /// This level began.
    Level(u32),
    /// The well is full.
    GameOver(TopOut),
}
