//! What a player knows of a position, in the solver's terms.

use crate::layout::{COLUMNS, MAX_STOCK};
use crate::solver::cards::{Cards, KINGS, bit, each, place, set_of};
use crate::solver::position::Step;
use crate::solver::tableau::Tableau;
use crate::solver::talon::{Slots, Talon, highest};
use crate::{Scoring, Seen};
use parlor_core::Random;

/// The place of no card.
pub(super) const NOWHERE: u8 = 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Known {
    pub tableau: Tableau,
    pub talon: Talon,
    /// The place of each column's anchor.
    pub anchors: [u8; COLUMNS],
    pub face_down: [u8; COLUMNS],
    /// The place of the card in each slot that has been seen.
    pub stock: [u8; MAX_STOCK],
    pub unseen_slots: Slots,
    /// The cards that are face down or in an unseen slot, in any arrangement.
    pub unknown: Cards,
    pub is_for_money: bool,
}

/// What is about to be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pending {
    Column(u8),
    Slots(Slots),
}

/// A position just before it shows an unknown card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Prospect {
    pub known: Known,
    pub pending: Pending,
}

pub(super) fn each_slot(slots: Slots) -> impl Iterator<Item = usize> {
    each(slots.into()).map(place)
}

/// A bit for the one of these places that is the card's.
fn holding<const N: usize>(places: &[u8; N], card: Cards) -> u32 {
    let wanted = place(card) as u8;
    (0..N).fold(0, |bits, index| bits | u32::from(places[index] == wanted) << index)
}

impl Known {
    pub fn of(&Seen { ref table, unseen_slots }: &Seen) -> Self {
        let (layout, tableau) = (&table.layout, Tableau::of(&table.layout));
        let place_of = |card: Cards| if card == 0 { NOWHERE } else { place(card) as u8 };
        let in_talon = |slot: usize| layout.talon.get(slot).map_or(0, |&card| bit(card));
        let face_down = layout.columns.iter().map(|column| set_of(column.face_down()));
        let unknown: Cards = face_down.chain(each_slot(unseen_slots).map(in_talon)).sum();
        Self {
            tableau,
            talon: Talon::of(table),
            anchors: layout.columns.each_ref().map(|column| place_of(set_of(column.face_up()) & tableau.anchors)),
            face_down: layout.columns.each_ref().map(|column| column.hidden as u8),
            stock: std::array::from_fn(|slot| place_of(in_talon(slot) & !unknown)),
            unseen_slots,
            unknown,
            is_for_money: table.scoring == Scoring::Vegas,
        }
    }

    pub fn card_in(&self, slot: usize) -> Cards {
        1 << self.stock[slot]
    }

    pub fn cards_in(&self, slots: Slots) -> Cards {
        each_slot(slots).fold(0, |cards, slot| cards | self.card_in(slot))
    }

    /// The anchors with no card beneath them.
    pub fn bottoms(&self) -> Cards {
        let columns = self.anchors.iter().zip(self.face_down).filter(|(_, face_down)| *face_down == 0);
        columns.fold(0, |bottoms, (anchor, _)| bottoms | 1 << anchor) & self.tableau.anchors
    }

    /// The slots that turning reaches before it shows an unknown card, and the position where it does show one.
    pub fn in_sight(&self) -> (Slots, Option<Prospect>) {
        let mut talon = self.talon;
        if self.unseen_slots == 0 {
            return (talon.this_pass() | talon.next_pass(), None);
        }
        let mut slots = highest(talon.waste());
        loop {
            match talon.turn() {
                Some(shown) if shown & self.unseen_slots == 0 => slots |= highest(shown),
                Some(shown) => {
                    let pending = Pending::Slots(shown & self.unseen_slots);
                    return (slots, Some(Prospect { known: Self { talon, ..*self }, pending }));
                }
                None => return (slots, None),
            }
        }
    }

    /// Moves an anchor or a card of the talon, and gives what that is about to show.
    pub fn advance(&mut self, Step { card, goes_home }: Step) -> Option<Pending> {
        *(if goes_home { &mut self.tableau.home } else { &mut self.tableau.built }) |= card;
        if card & self.tableau.anchors != 0 {
            let column = holding(&self.anchors, card).trailing_zeros() as usize;
            (self.tableau.anchors, self.anchors[column]) = (self.tableau.anchors ^ card, NOWHERE);
            self.tableau.cleared += u8::from(self.face_down[column] == 0);
            return (self.face_down[column] > 0).then_some(Pending::Column(column as u8));
        }
        self.talon.take(holding(&self.stock, card));
        Some(highest(self.talon.waste()) & self.unseen_slots).filter(|&top| top != 0).map(Pending::Slots)
    }

    pub fn turn_up(&mut self, column: usize, card: Cards) {
        (self.unknown, self.face_down[column]) = (self.unknown ^ card, self.face_down[column] - 1);
        if self.face_down[column] == 0 && card & KINGS != 0 {
            (self.tableau.built, self.tableau.cleared) = (self.tableau.built | card, self.tableau.cleared + 1);
        } else {
            (self.tableau.anchors, self.anchors[column]) = (self.tableau.anchors | card, place(card) as u8);
        }
    }

    pub fn see_slot(&mut self, slot: usize, card: Cards) {
        self.stock[slot] = place(card) as u8;
        (self.unknown, self.unseen_slots) = (self.unknown ^ card, self.unseen_slots ^ 1 << slot);
    }

    /// The same node, in the form that most ways into it arrive at.
    pub fn tidied(self) -> Self {
        let talon = if self.unseen_slots == 0 { self.talon.rewound() } else { self.talon };
        Self { tableau: self.tableau.tidied(), talon, ..self }
    }

    /// Tells it from every other position that the same cards lead to without showing one.
    pub fn key(&self) -> u64 {
        let moved = self.anchors.iter().fold(0, |moved, &anchor| 2 * moved + u64::from(anchor == NOWHERE));
        let talon = u64::from(self.talon.redeals) << 5 | u64::from(self.talon.waste().count_ones());
        ((moved << 10 | talon) << 24 | u64::from(self.talon.cards)) << 16 | u64::from(self.tableau.heights())
    }
}

impl Prospect {
    /// With no limit on passes the whole stock will soon be seen, so it is taken to be shown at once.
    pub fn takes_stock_as_shown(&self) -> bool {
        !self.known.talon.is_limited() && self.known.unseen_slots != 0
    }

    fn slots_shown(&self) -> Slots {
        match self.pending {
            _ if self.takes_stock_as_shown() => self.known.unseen_slots,
            Pending::Slots(slots) => slots,
            Pending::Column(_) => 0,
        }
    }

    pub fn shows_one_card(&self) -> bool {
        self.slots_shown().count_ones() + u32::from(matches!(self.pending, Pending::Column(_))) == 1
    }

    /// What is known afterwards, if the unknown cards lie in this order: first in the unseen slots, and last on top of
    /// the face-down cards.
    pub fn outcome(&self, order: &[Cards]) -> Known {
        let mut known = self.known;
        let shown = each_slot(known.unseen_slots).zip(order).filter(|(slot, _)| self.slots_shown() >> slot & 1 == 1);
        shown.for_each(|(slot, &card)| known.see_slot(slot, card));
        if let Pending::Column(column) = self.pending {
            known.turn_up(column.into(), order[order.len() - 1]);
        }
        known
    }

    /// Outcomes in which each unknown card takes each place once for each shuffle. All the plans of a position meet the
    /// same orders, so that luck favours none of them.
    pub fn outcomes(&self, shuffles: usize) -> Vec<Known> {
        let (mut order, mut random) = (each(self.known.unknown).collect::<Vec<_>>(), Random::new(self.known.unknown));
        let mut outcomes = Vec::with_capacity(shuffles * order.len());
        for _ in 0..shuffles {
            random.shuffle(&mut order);
            for _ in 0..order.len() {
                order.rotate_left(1);
                outcomes.push(self.outcome(&order));
            }
        }
        outcomes
    }
}
