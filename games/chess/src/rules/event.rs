//! The events of the model.

use crate::Color;
use schemars::JsonSchema;
use serde::Serialize;

/// What a move brings about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A piece was taken.
    #[non_exhaustive]
    Captured {
        /// Its FEN letter.
        piece: String,
        /// Where it stood.
        square: String,
    },
    /// A pawn was promoted.
    #[non_exhaustive]
    Promoted {
        /// The FEN letter of what it became.
        piece: String,
        /// Where it stands.
        square: String,
    },
    /// A king is in check, which may be mate.
    #[non_exhaustive]
    Check {
        /// Whose king.
        side: Color,
    },
    /// A draw is on offer.
    #[non_exhaustive]
    DrawOffered {
        /// Who offers it.
        side: Color,
    },
}
