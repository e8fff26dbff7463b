//! The events of the model.

use crate::{Clear, Landing, Piece, TopOut, WellEvent};
use schemars::JsonSchema;
use serde::Serialize;

/// What happens in a well. Players are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants' comments cover their fields")]
pub enum Event {
    /// A piece came into play.
    #[non_exhaustive]
    Spawn { player: u8, piece: Piece },
    /// A piece locked.
    #[non_exhaustive]
    Lock { player: u8, landing: Landing },
    /// That piece cleared lines. `sent` is its attack, less the waiting garbage that this cancelled.
    #[non_exhaustive]
    Clear { player: u8, clear: Clear, sent: u8 },
    /// Rows of garbage rose.
    #[non_exhaustive]
    Garbage { player: u8, rows: u8 },
    /// A level began.
    #[non_exhaustive]
    Level { player: u8, level: u32 },
    /// The well is full.
    #[non_exhaustive]
    GameOver { player: u8, cause: TopOut },
}

impl Event {
    pub(super) fn of(player: u8, event: WellEvent) -> Self {
        match event {
            WellEvent::Spawn(piece) => Self::Spawn { player, piece },
            WellEvent::Lock(landing) => Self::Lock { player, landing },
            WellEvent::Clear(clear, sent) => Self::Clear { player, clear, sent },
            WellEvent::Garbage(rows) => Self::Garbage { player, rows },
            WellEvent::Level(level) => Self::Level { player, level },
            WellEvent::GameOver(cause) => Self::GameOver { player, cause },
        }
    }
}
