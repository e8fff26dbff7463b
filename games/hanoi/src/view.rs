//! The game's type, and what its displays ask of it.

use crate::{Move, Peg};
use parlor_core::Component;

/// Towers of Hanoi as a component.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hanoi;

pub(crate) fn selected(game: &Component<Hanoi>) -> Option<Peg> {
    game.held().and_then(Peg::from_text)
}

/// The pegs that the hint moves a disk between.
pub(crate) fn hinted(game: &Component<Hanoi>) -> Option<(Peg, Peg)> {
    game.hint()?.mv.parse().ok().map(Move::pegs)
}
