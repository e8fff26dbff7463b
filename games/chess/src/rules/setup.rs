//! What a save holds of a game's start.

use crate::Board;
use serde::{Deserialize, Serialize};

/// Where a game starts, and under which rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The first position.
    pub fen: String,
    /// Whether castling follows Chess960.
    pub chess960: bool,
    /// The added pieces, as an [`Army`](crate::Army) writes them.
    pub pieces: String,
    /// Whether pawns may promote to them.
    pub promote_to_added: bool,
    /// Each side's time, or 0 for no clocks.
    pub minutes: u32,
    /// The seconds that each move adds.
    pub increment: u32,
    /// Whether a threefold repetition or fifty quiet moves draw without a claim.
    pub auto_draw: bool,
    /// The PGN or EPD that the game came from, so that nothing in it is lost.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) source: String,
    /// How many plies that source holds. They may be null moves, and no draw cuts them short.
    pub(crate) recorded_plies: u32,
}

impl Default for Setup {
    fn default() -> Self {
        Self::at(&Board::new())
    }
}

impl Setup {
    /// A game without clocks that starts on this board.
    pub fn at(board: &Board) -> Self {
        Self {
            fen: board.fen(),
            chess960: board.is_chess960(),
            pieces: board.army().to_string(),
            promote_to_added: board.army().promotes_to_added(),
            minutes: 0,
            increment: 0,
            auto_draw: true,
            source: String::new(),
            recorded_plies: 0,
        }
    }
}
