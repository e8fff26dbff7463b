//! What a player can do in a turn.

use crate::Square;

/// Something that the side to move does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Moves a piece, through every square named.
    Path(Vec<Square>),
    /// Offers a draw. The offer stands until the other side moves a piece.
    OfferDraw,
    /// Ends the game as a draw, while an offer stands.
    AcceptDraw,
    /// Gives the game up.
    Resign,
}
