//! The piles, and the moves between them.

use crate::card::Card;
use parlor_core::{Cause, Illegal};

/// A place that cards move from or to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pile {
    /// The cards turned from the stock.
    Waste,
    /// The foundation of the card's suit.
    Foundation,
    /// A column, counted from 0.
    Column(u8),
}

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Turns the stock, or turns the waste over when the stock is empty.
    Draw,
    /// Moves a card, with any that lie on it.
    Card {
        /// The card.
        card: Card,
        /// Where it is.
        from: Pile,
        /// Where it goes.
        to: Pile,
    },
}

pub(crate) fn refusal(cause: Cause, card: Card, predicate: &str) -> Illegal {
    cause.illegal(format!("The {} {predicate}.", card.name()))
}

/// The card is not the one that its new place takes next.
pub(crate) const NO_FIT: Cause = Cause::new("no_fit");
