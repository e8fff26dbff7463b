//! The face-up cards and the foundations, without saying which card lies on which.
//!
//! A build can hop between twins at will, so only counts matter: a pair of twins has a card to spare if more of
//! the pair are face up than there are cards lying on them.

use super::cards::{
    ACES, Cards, KINGS, PACK, bit, both, children, count_kings, either, lowest, parents, set_of, twins,
};
use crate::card::KING;
use crate::{Card, Layout, Suit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tableau {
    /// The cards on the foundations.
    pub home: Cards,
    /// The face-up cards that lie on a card that they fit, and the kings at the bottom of a column.
    pub built: Cards,
    /// The other face-up cards: those that still lie where they were dealt. Moving one cannot be taken back.
    pub anchors: Cards,
    /// The number of columns without an anchor.
    pub cleared: u8,
}

impl Tableau {
    pub fn of(layout: &Layout) -> Self {
        let tops = Suit::ALL.into_iter().filter_map(|suit| layout.foundation(suit));
        let home = tops.fold(0, |home, top| home | (2 * bit(top) - bit(Card { rank: 1, ..top })));
        let mut tableau = Self { home, built: 0, anchors: 0, cleared: 0 };
        for column in &layout.columns {
            let anchor = column.face_up().first().filter(|card| column.hidden > 0 || card.rank != KING);
            tableau.anchors |= anchor.map_or(0, |&card| bit(card));
            tableau.cleared += u8::from(anchor.is_none());
            tableau.built |= set_of(column.face_up()) & !tableau.anchors;
        }
        tableau
    }

    pub fn face_up(&self) -> Cards {
        self.built | self.anchors
    }

    /// The pairs of twins of which either face-up card can be exposed.
    pub fn open(&self) -> Cards {
        let face_up = self.face_up();
        either(face_up) & !parents(either(self.built)) | both(face_up) & !parents(both(self.built))
    }

    pub fn has_empty_column(&self) -> bool {
        count_kings(self.built) < self.cleared
    }

    /// The cards for which a column has a place.
    pub fn placeable(&self) -> Cards {
        children(self.open()) | if self.has_empty_column() { KINGS } else { 0 }
    }

    /// The card that each foundation takes next.
    pub fn next_home(&self) -> Cards {
        (self.home + ACES) & PACK
    }

    /// The face-up cards that can go home.
    pub fn homeward(&self) -> Cards {
        self.next_home() & self.face_up() & self.open()
    }

    /// The top card of each foundation.
    pub fn foundation_tops(&self) -> Cards {
        (self.home + ACES) >> 1 & PACK
    }

    /// The cards that no winning line needs in a column: both foundations of the other colour are within two ranks,
    /// and the twin's is within three. Blake and Gent proved this for a game in which cards may come back.
    pub fn safe(&self) -> Cards {
        let other_colour = both(self.home).rotate_left(16);
        ((other_colour << 2) | (ACES * 3)) & ((twins(self.home) << 3) | (ACES * 7))
    }

    /// Sends a built card home, or brings a foundation's top card back.
    pub fn shifted(self, card: Cards) -> Self {
        Self { home: self.home ^ card, built: self.built ^ card, ..self }
    }

    /// The cards that can be [`shifted`](Self::shifted). The shift can always be taken back.
    pub fn shiftable(&self) -> Cards {
        self.homeward() & self.built | self.foundation_tops() & self.placeable()
    }

    /// Shifts home whatever can go, so that most tableaux of a node become the same one.
    pub fn tidied(mut self) -> Self {
        while let homeward @ 1.. = self.homeward() & self.built {
            let safe = homeward & self.safe();
            self = self.shifted(if safe == 0 { 1 << homeward.ilog2() } else { lowest(safe) });
        }
        self
    }

    /// The four foundations' heights, in four bits each.
    pub fn heights(&self) -> u16 {
        let next = self.home + ACES;
        let height = |suit: u32| ((next >> (16 * suit)).trailing_zeros() as u16) << (4 * suit);
        height(0) | height(1) | height(2) | height(3)
    }
}
