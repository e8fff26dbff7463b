//! Where the cards lie.

use crate::card::{Card, KING, Suit};
use parlor_core::{Invalid, Random};
use serde::{Deserialize, Serialize};

pub(crate) const COLUMNS: usize = 7;
const MAX_FACE_DOWN: usize = 6;
pub(crate) const MAX_STOCK: usize = 24;

/// One column of the tableau.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Column {
    /// From the deepest card to the exposed one.
    pub(crate) cards: Vec<Card>,
    pub(crate) hidden: usize,
}

impl Column {
    /// The face-down cards, deepest first.
    pub fn face_down(&self) -> &[Card] {
        &self.cards[..self.hidden]
    }

    /// The face-up cards, ending with the exposed one.
    pub fn face_up(&self) -> &[Card] {
        &self.cards[self.hidden..]
    }

    pub(crate) fn top(&self) -> Option<Card> {
        self.cards.last().copied()
    }

    pub(crate) fn accepts(&self, card: Card) -> bool {
        self.top().map_or(card.rank == KING, |top| card.fits_on(top))
    }
}

/// All 52 cards in their places: a fresh deal, or a position in play. Its text is the board format, and it is
/// parsed from any of the deal formats.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Layout {
    pub(crate) columns: [Column; COLUMNS],
    /// The waste from the bottom up, and then the stock in the order that it is turned.
    pub(crate) talon: Vec<Card>,
    /// How many cards of the talon are in the waste.
    pub(crate) turned: usize,
    pub(crate) foundations: [u8; 4],
}

impl Layout {
    /// The highest deal number that the game offers. The lowest is 1.
    pub const LAST_NUMBER: u32 = 999_999_999;

    /// The deal with this number, which is the same on every machine and in every release.
    pub fn numbered(number: u32) -> Self {
        Self::dealt(&Self::shuffled(number))
    }

    /// The cards of a numbered deal, in the order of dealing.
    pub fn shuffled(number: u32) -> [Card; 52] {
        let mut pack = std::array::from_fn(|index| Card { rank: index as u8 % KING + 1, suit: Suit::ALL[index / 13] });
        Random::new(number.into()).shuffle(&mut pack);
        pack
    }

    /// Deals 28 cards row by row, and leaves the rest as the stock.
    pub(crate) fn dealt(pack: &[Card]) -> Self {
        let mut cards = pack.iter().copied();
        let mut columns: [Column; COLUMNS] = Default::default();
        for row in 0..COLUMNS {
            columns[row..].iter_mut().for_each(|column| column.cards.extend(cards.next()));
        }
        columns.iter_mut().for_each(|column| column.hidden = column.cards.len().saturating_sub(1));
        Self { columns, talon: cards.collect(), turned: 0, foundations: [0; 4] }
    }

    /// The seven columns, from the left.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The stock, in the order that it is turned.
    pub fn stock(&self) -> &[Card] {
        &self.talon[self.turned..]
    }

    /// The waste, ending with the card that can be played.
    pub fn waste(&self) -> &[Card] {
        &self.talon[..self.turned]
    }

    /// The top card of a foundation.
    pub fn foundation(&self, suit: Suit) -> Option<Card> {
        Card::new(self.foundations[suit as usize], suit)
    }

    pub(crate) fn is_next_home(&self, card: Card) -> bool {
        self.foundations[card.suit as usize] + 1 == card.rank
    }

    pub(crate) fn cards_home(&self) -> u8 {
        self.foundations.iter().sum()
    }

    pub(crate) fn face_down(&self) -> usize {
        self.columns.iter().map(|column| column.hidden).sum()
    }

    /// Every card: the columns, the talon, then the foundations.
    pub(crate) fn cards(&self) -> impl Iterator<Item = Card> {
        let home = Card::pack().filter(|card| card.rank <= self.foundations[card.suit as usize]);
        self.columns.iter().flat_map(|column| &column.cards).chain(&self.talon).copied().chain(home)
    }

    pub(crate) fn has_unknown(&self) -> bool {
        self.columns.iter().flat_map(|column| &column.cards).chain(&self.talon).any(|&card| card == Card::UNKNOWN)
    }

    /// Refuses a layout that no game of Klondike has. One with unknown cards is checked once they are filled in.
    pub(crate) fn checked(self) -> Result<Self, Invalid> {
        if self.has_unknown() {
            return Ok(self);
        }
        let mut counts = [0_usize; 52];
        self.cards().for_each(|card| counts[card.index()] += 1);
        let fault = |is_faulty: fn(usize) -> bool, what: &str| {
            let cards: Vec<_> = Card::pack().filter(|card| is_faulty(counts[card.index()])).map(String::from).collect();
            (!cards.is_empty())
                .then(|| format!("{} {} {what}", cards.join(", "), ["is", "are"][cards.len().min(2) - 1]))
        };
        let faults: Vec<_> =
            [fault(|count| count > 1, "doubled"), fault(|count| count == 0, "missing")].into_iter().flatten().collect();
        if !faults.is_empty() {
            return Err(Invalid::new(faults.join(", and ")));
        }
        if self.talon.len() > MAX_STOCK {
            let count = self.talon.len();
            return Err(Invalid::new(format!(
                "the stock and the waste hold {count} cards, and at most {MAX_STOCK} fit"
            )));
        }
        for (number, column) in (1..).zip(&self.columns) {
            let refuse = |cause: String| Err(Invalid::new(cause).at(format!("column {number}")));
            if column.hidden > MAX_FACE_DOWN {
                return refuse(format!("at most {MAX_FACE_DOWN} cards can be face down"));
            }
            if let (Some(top), []) = (column.top(), column.face_up()) {
                return refuse(format!("its last card, {top}, must be face up"));
            }
            if let Some(pair) = column.face_up().windows(2).find(|pair| !pair[1].fits_on(pair[0])) {
                return refuse(format!("{} cannot lie on the face-up {}", pair[1], pair[0]));
            }
        }
        Ok(self)
    }
}
