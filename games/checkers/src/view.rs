//! What the display remembers between inputs. It is not saved.

use crate::solver::board::Board;
use crate::{Piece, Square};

/// Checkers as a component.
#[derive(Clone, Debug, Default)]
pub struct Checkers {
    /// The part of a multiple jump that has been entered.
    pub(crate) hops: Vec<Square>,
    /// Where the last jump touched down without being seen to, for the piece to travel by.
    pub(crate) route: Vec<Square>,
    pub(crate) editor: Option<Editor>,
}

/// A position in the making. The game stays as it was until this one is begun.
#[derive(Clone, Debug)]
pub(crate) struct Editor {
    pub board: Board,
    pub brush: Piece,
    /// Whether the computer was thinking. It is stopped, because its move would close the editor.
    pub interrupts: bool,
}
