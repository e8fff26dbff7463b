//! A whole position in the search's own terms.

use super::cards::{Cards, KINGS, bit, each, place};
use super::tableau::Tableau;
use super::talon::{Slots, Talon};
use crate::layout::MAX_STOCK;
use crate::{Layout, Table};

/// A card and where it goes. Turns of the stock, and hops of a build between twins, are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub card: Cards,
    pub goes_home: bool,
}

/// What does not change during a search.
pub(super) struct Deal {
    /// For each card, the face-down card directly under it.
    beneath: [Cards; 64],
    /// For each card, one card of its column in [`Position::depths`].
    depth_unit: [u32; 64],
    /// For each card, the number of cards that it was dealt onto.
    pub height: [u8; 64],
    slots: [Slots; 64],
    /// The cards in each byte of [`Slots`].
    cards_in: [[Cards; 256]; 3],
    /// The cards at the bottom of the columns.
    pub bottoms: Cards,
}

impl Deal {
    pub fn of(layout: &Layout) -> Self {
        let mut deal =
            Self::with_talon(std::array::from_fn(|slot| layout.talon.get(slot).map_or(0, |&card| bit(card))));
        for (index, column) in layout.columns.iter().enumerate() {
            let mut beneath = 0;
            for (height, &card) in (0..).zip(column.cards.iter().take(column.hidden + 1)) {
                let place = place(bit(card));
                deal.beneath[place] = std::mem::replace(&mut beneath, bit(card));
                (deal.depth_unit[place], deal.height[place]) = (1 << (3 * index), height);
            }
            deal.bottoms |= column.cards.first().map_or(0, |&card| bit(card));
        }
        deal
    }

    /// A deal with no card face down. Each of `anchors` is at the bottom of a column.
    pub fn face_up(anchors: Cards, talon: [Cards; MAX_STOCK]) -> Self {
        let mut deal = Self { bottoms: anchors, ..Self::with_talon(talon) };
        each(anchors).enumerate().for_each(|(index, card)| deal.depth_unit[place(card)] = 1 << (3 * index));
        deal
    }

    fn with_talon(talon: [Cards; MAX_STOCK]) -> Self {
        let mut deal = Self {
            beneath: [0; 64],
            depth_unit: [0; 64],
            height: [0; 64],
            slots: [0; 64],
            cards_in: [[0; 256]; 3],
            bottoms: 0,
        };
        for (slot, card) in talon.into_iter().enumerate() {
            if card != 0 {
                deal.slots[place(card)] = 1 << slot;
            }
            let (table, first) = (&mut deal.cards_in[slot / 8], 1 << (slot % 8));
            (0..first).for_each(|others| table[first + others] = table[others] | card);
        }
        deal
    }

    pub fn slot(&self, card: Cards) -> Slots {
        self.slots[place(card)]
    }

    pub fn cards(&self, slots: Slots) -> Cards {
        let [low, middle, high, _] = slots.to_le_bytes().map(usize::from);
        self.cards_in[0][low] | self.cards_in[1][middle] | self.cards_in[2][high]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub tableau: Tableau,
    pub talon: Talon,
    /// How many anchors have left each column, in three bits each.
    pub depths: u32,
}

impl Position {
    pub fn of(table: &Table) -> Self {
        Self { tableau: Tableau::of(&table.layout), talon: Talon::of(table), depths: 0 }
    }

    /// Whether whatever can be played from `other` can be played from here in as many moves.
    pub fn is_like(&self, other: &Self) -> bool {
        self.tableau == other.tableau && self.talon.is_like(other.talon)
    }

    /// Whether sending cards home in any order wins.
    pub fn is_as_good_as_won(&self, deal: &Deal) -> bool {
        self.tableau.anchors & !deal.bottoms == 0 && (self.talon.cards == 0 || self.talon.is_reserve())
    }

    /// Moves an anchor or a card of the talon.
    pub fn advance(&mut self, deal: &Deal, Step { card, goes_home }: Step) {
        let tableau = &mut self.tableau;
        *(if goes_home { &mut tableau.home } else { &mut tableau.built }) |= card;
        if tableau.anchors & card == 0 {
            return self.talon.take(deal.slot(card));
        }
        let beneath = deal.beneath[place(card)];
        let anchor = beneath & !(deal.bottoms & KINGS);
        tableau.anchors ^= card | anchor;
        tableau.built |= beneath ^ anchor;
        tableau.cleared += u8::from(anchor == 0);
        self.depths += deal.depth_unit[place(card)];
    }

    /// Takes any step, and gives the turns of the stock that it needs. A step that is not legal changes nothing.
    pub fn try_step(&mut self, deal: &Deal, step: Step) -> Option<u32> {
        let (tableau, card) = (self.tableau, step.card);
        let is_in_talon = self.talon.cards & deal.slot(card) != 0;
        let allowed = match (is_in_talon, step.goes_home) {
            (true, true) => tableau.next_home(),
            (true, false) => tableau.placeable(),
            (false, true) => tableau.homeward(),
            (false, false) => tableau.placeable() & (tableau.anchors | tableau.foundation_tops()),
        };
        if allowed & card == 0 {
            return None;
        }
        let turns = if is_in_talon { self.talon.turns_to(deal.slot(card))? } else { 0 };
        if (tableau.built | tableau.home) & card == 0 {
            self.advance(deal, step);
        } else {
            self.tableau = tableau.shifted(card);
        }
        Some(turns)
    }
}
