//! The places that the player can point at, which are the scene's targets.

use crate::{Card, Pile, Suit, Table};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    Stock,
    Waste,
    Foundation(Suit),
    /// A face-up card in a column.
    Card(Card),
    EmptyColumn(u8),
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Stock => f.write_str("stock"),
            Self::Waste => f.write_str("waste"),
            Self::Foundation(suit) => f.write_str(suit.name()),
            Self::Card(card) => write!(f, "{card}"),
            Self::EmptyColumn(index) => write!(f, "column-{}", index + 1),
        }
    }
}

impl Spot {
    pub fn named(id: &str) -> Option<Self> {
        let piles = [Self::Stock, Self::Waste].into_iter().chain(Suit::ALL.map(Self::Foundation));
        let mut others = piles.chain((0..7).map(Self::EmptyColumn));
        id.parse().ok().map(Self::Card).or_else(|| others.find(|spot| spot.to_string() == id))
    }

    /// Where a card is picked up.
    pub fn holding(card: Card, from: Pile) -> Self {
        match from {
            Pile::Waste => Self::Waste,
            Pile::Foundation => Self::Foundation(card.suit),
            Pile::Column(_) => Self::Card(card),
        }
    }

    /// Where a card is put down.
    pub fn receiving(table: &Table, card: Card, to: Pile) -> Self {
        if let Pile::Column(index) = to { Self::end_of(table, index) } else { Self::holding(card, to) }
    }

    pub fn end_of(table: &Table, column: u8) -> Self {
        table.layout.columns[usize::from(column)].top().map_or(Self::EmptyColumn(column), Self::Card)
    }

    pub fn card(self, table: &Table) -> Option<Card> {
        match self {
            Self::Waste => table.layout.waste().last().copied(),
            Self::Foundation(suit) => table.layout.foundation(suit),
            Self::Card(card) => Some(card),
            Self::Stock | Self::EmptyColumn(_) => None,
        }
    }

    pub fn pile(self, table: &Table) -> Option<Pile> {
        match self {
            Self::Stock => None,
            Self::Waste => Some(Pile::Waste),
            Self::Foundation(_) => Some(Pile::Foundation),
            Self::Card(card) => table.source(card).ok(),
            Self::EmptyColumn(index) => Some(Pile::Column(index)),
        }
    }
}
