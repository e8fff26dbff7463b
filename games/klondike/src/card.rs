//! Suits and cards.

use parlor_core::{Cause, Illegal, text};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, fmt, str::FromStr};

pub(crate) const ACE: u8 = 1;
pub(crate) const KING: u8 = 13;

const RANK_NAMES: [&str; 13] =
    ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];

/// One of the four suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// ♣, black.
    Clubs,
    /// ♦, red.
    Diamonds,
    /// ♥, red.
    Hearts,
    /// ♠, black.
    Spades,
}

impl Suit {
    /// All four, in the order of the foundations.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    /// Whether it is diamonds or hearts.
    pub fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }

    pub(crate) fn letter(self) -> char {
        ['C', 'D', 'H', 'S'][self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["clubs", "diamonds", "hearts", "spades"][self as usize]
    }

    pub(crate) fn named(sign: char) -> Option<Self> {
        "CDHScdhs♣♦♥♠♧♢♡♤".chars().position(|known| known == sign).map(|index| Self::ALL[index % 4])
    }
}

/// A playing card, written as its rank and suit: `AS`, `7H`, `TD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Card {
    pub(crate) rank: u8,
    pub(crate) suit: Suit,
}

impl Card {
    /// Stands for `??` while a position is being read.
    pub(crate) const UNKNOWN: Self = Self { rank: 0, suit: Suit::Clubs };

    /// The card of a rank from 1 (ace) to 13 (king).
    pub fn new(rank: u8, suit: Suit) -> Option<Self> {
        (ACE..=KING).contains(&rank).then_some(Self { rank, suit })
    }

    /// From 1 (ace) to 13 (king).
    pub fn rank(self) -> u8 {
        self.rank
    }

    /// Its suit.
    pub fn suit(self) -> Suit {
        self.suit
    }

    /// The 52 cards, in the order of [`index`](Self::index).
    pub(crate) fn pack() -> impl Iterator<Item = Self> {
        Suit::ALL.into_iter().flat_map(|suit| (ACE..=KING).map(move |rank| Self { rank, suit }))
    }

    pub(crate) fn index(self) -> usize {
        13 * self.suit as usize + usize::from(self.rank - 1)
    }

    /// Whether it may lie on `other` in a column.
    pub(crate) fn fits_on(self, other: Self) -> bool {
        self.rank + 1 == other.rank && self.suit.is_red() != other.suit.is_red()
    }

    /// The rank as it is printed on a card.
    pub(crate) fn numeral(self) -> &'static str {
        ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"][usize::from(self.rank - 1)]
    }

    /// The card in words: "seven of hearts".
    pub(crate) fn name(self) -> String {
        format!("{} of {}", rank_name(self.rank), self.suit.name())
    }
}

pub(crate) fn rank_name(rank: u8) -> &'static str {
    RANK_NAMES[usize::from(rank - 1)]
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::UNKNOWN {
            return f.write_str("??");
        }
        write!(f, "{}{}", if self.rank == 10 { "T" } else { self.numeral() }, self.suit.letter())
    }
}

/// Reads `TH`, `10h`, `10♥` and `r-10H`.
impl FromStr for Card {
    type Err = Illegal;

    fn from_str(written: &str) -> Result<Self, Illegal> {
        let read = || {
            let (is_red, bare) = match written.get(..2) {
                Some("r-" | "R-") => (Some(true), &written[2..]),
                Some("b-" | "B-") => (Some(false), &written[2..]),
                _ => (None, written),
            };
            let mut signs = bare.trim_end_matches('\u{fe0f}').chars();
            let suit = Suit::named(signs.next_back()?).filter(|suit| is_red.is_none_or(|red| red == suit.is_red()))?;
            let rank = match signs.as_str().as_bytes() {
                b"10" => 10,
                [sign] => b"A23456789TJQK".iter().position(|known| known.eq_ignore_ascii_case(sign))? as u8 + 1,
                _ => return None,
            };
            Some(Self { rank, suit })
        };
        read().ok_or_else(|| {
            Cause::UNREADABLE_MOVE.illegal(format!("{} is not a card, such as 7H, 10C or QS", text::quote(written)))
        })
    }
}

impl From<Card> for String {
    fn from(card: Card) -> Self {
        card.to_string()
    }
}

impl TryFrom<String> for Card {
    type Error = Illegal;

    fn try_from(written: String) -> Result<Self, Illegal> {
        written.trim().parse()
    }
}

impl JsonSchema for Card {
    fn schema_name() -> Cow<'static, str> {
        "Card".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "examples": ["7H", "TC"] })
    }
}
