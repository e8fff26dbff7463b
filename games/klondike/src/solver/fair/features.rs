//! What the network is told of a prospect.

use super::known::{Known, Pending, Prospect, each_slot};
use crate::layout::MAX_STOCK;
use crate::solver::cards::{Cards, KINGS, PACK, children, each, either, parents, place};
use crate::solver::room::from_the_ace;

/// Unknown; built, covered or not; an anchor on 0 to 6 cards, covered or not; and the places in the talon.
const STATES: usize = IN_TALON + 36;
const IN_TALON: usize = 17;
pub(super) const CARD_ROWS: usize = 13 * STATES;

/// What a slot of the talon can hold.
const CONTENTS: usize = 17;
/// How many values each of the [`counts`] has.
const COUNTS: [usize; 10] = [9, 22, 4, 8, 25, 25, 3, 2, 4, 4];
/// The rows of the slots come first, and those of the counts after them.
pub(super) const SLOT_ROWS: usize = MAX_STOCK * CONTENTS;
pub(super) const COMMON_ROWS: usize = {
    let (mut rows, mut index) = (SLOT_ROWS, 0);
    while index < COUNTS.len() {
        (rows, index) = (rows + COUNTS[index], index + 1);
    }
    rows
};

/// The rows of weights that apply.
#[derive(Clone, Copy)]
pub(super) struct Features {
    /// For each card that is not at home, by its place.
    pub cards: [u16; 64],
    pub home: Cards,
    common: [u16; MAX_STOCK + COUNTS.len()],
    common_count: usize,
}

/// How far a card is from the next of every three, with the last card apart.
fn phase(index: usize, size: usize, draw: u8) -> usize {
    if index + 1 == size || draw == 1 { 2 } else { index % 3 }
}

/// Where the card with this index lies in the talon, by how it can be reached.
fn place_in_talon(known: &Known, index: usize, is_in_this_pass: bool) -> usize {
    let talon = known.talon;
    let (size, waste) = (talon.cards.count_ones() as usize, talon.waste().count_ones() as usize);
    if talon.is_reserve() {
        return 0;
    }
    if !talon.is_limited() {
        let place = if index + 1 == size { 15 } else { 3 * [0, 1, 2, 3, 3, 4, 4, 4][index / 3] + index % 3 };
        return 2 * place + usize::from(is_in_this_pass && phase(index, size, talon.draw) != 2);
    }
    let next_pass = if talon.redeals == 0 { 3 } else { phase(index, size, talon.draw) };
    let this_pass = match index.checked_sub(waste) {
        Some(ahead) if talon.draw == 1 => 6 + (ahead / 4).min(2),
        Some(ahead) => 6 + phase(ahead, size - waste, talon.draw),
        None => [0, 1, 2, 3, 3, 4, 4, 4, 5][(waste - 1 - index).min(8)],
    };
    4 * this_pass + next_pass
}

fn counts(Prospect { known, pending }: &Prospect, offered: Cards) -> [usize; COUNTS.len()] {
    let (tableau, talon, count) = (&known.tableau, known.talon, |cards: Cards| cards.count_ones() as usize);
    [
        match *pending {
            Pending::Column(column) => 2 + usize::from(known.face_down[usize::from(column)]),
            Pending::Slots(slots) => usize::from(slots.count_ones() > 1),
        },
        known.face_down.iter().map(|&cards| usize::from(cards)).sum(),
        usize::from(tableau.cleared) - count(tableau.built & KINGS),
        tableau.cleared.into(),
        count(talon.cards.into()),
        count(known.unseen_slots.into()),
        talon.redeals.into(),
        (known.is_for_money && talon.is_limited()).into(),
        count((tableau.placeable() | tableau.homeward()) & tableau.anchors & !known.bottoms()),
        count((tableau.placeable() | tableau.next_home()) & offered),
    ]
}

impl Features {
    pub fn of(prospect: &Prospect) -> Self {
        let Known { tableau, talon, unknown, unseen_slots, .. } = prospect.known;
        let (known, open) = (&prospect.known, tableau.open());
        let mut features = Self { cards: [0; 64], home: tableau.home, common: [0; _], common_count: 0 };
        each(unknown).for_each(|card| features.set(card, 0));
        each(tableau.built).for_each(|card| features.set(card, 1 + usize::from(card & open != 0)));
        for (card, face_down) in known.anchors.into_iter().map(|anchor| 1 << anchor).zip(known.face_down) {
            features.set(card, 3 + 2 * usize::from(face_down) + usize::from(card & open != 0));
        }
        let (seen, this_pass) = (PACK & !unknown, talon.this_pass());
        let may_be_placed = children(either(seen & !tableau.home)) | KINGS;
        let (wanted, may_go_home) = (parents(either(tableau.anchors)), from_the_ace(seen));
        let (placeable, next_home) = (tableau.placeable(), tableau.next_home());
        let first = if talon.is_limited() { MAX_STOCK - talon.waste().count_ones() as usize } else { 0 };
        for (index, slot) in each_slot(talon.cards).enumerate() {
            let card = known.card_in(slot);
            let is_in = |cards: Cards| usize::from(card & cards != 0);
            let readiness = (3 * is_in(next_home)).max(2 * is_in(placeable)).max(is_in(may_be_placed));
            let content = 1 + 4 * readiness + 2 * is_in(wanted) + is_in(may_go_home);
            features.set(card, IN_TALON + place_in_talon(known, index, this_pass >> slot & 1 == 1));
            let position = if talon.is_reserve() { 0 } else { (first + index) % MAX_STOCK };
            features.add(position * CONTENTS + if unseen_slots >> slot & 1 == 1 { 0 } else { content });
        }
        let mut row = SLOT_ROWS;
        for (count, values) in counts(prospect, known.cards_in(this_pass | talon.next_pass())).into_iter().zip(COUNTS) {
            features.add(row + count.min(values - 1));
            row += values;
        }
        features
    }

    fn set(&mut self, card: Cards, state: usize) {
        self.cards[place(card)] = (place(card) % 16 * STATES + state) as u16;
    }

    fn add(&mut self, row: usize) {
        self.common[self.common_count] = row as u16;
        self.common_count += 1;
    }

    /// The rows of one suit's cards.
    pub fn suit(&self, suit: usize) -> &[u16] {
        &self.cards[16 * suit + (self.home >> (16 * suit)).trailing_ones() as usize..16 * suit + 13]
    }

    /// The rows that no suit has for itself.
    pub fn common(&self) -> &[u16] {
        &self.common[..self.common_count]
    }
}
