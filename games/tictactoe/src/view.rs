//! The game's type. Its display has nothing to remember between inputs.

/// Tic-tac-toe as a component.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TicTacToe;
