//! What the display remembers between inputs. It is not saved.

use crate::Piece;

/// Pentominoes as a component.
#[derive(Clone, Debug, Default)]
pub struct Pentomino {
    /// How each piece lies in the tray or in the hand.
    pub(crate) orientations: [u8; 12],
    /// The piece whose orientations the line-by-line mode lists.
    pub(crate) on_show: Option<Piece>,
}
