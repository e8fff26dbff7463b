//! What a player has seen of a game.

use crate::layout::Layout;
use crate::{Card, Move, Scoring, Setup, Table, notation};
use parlor_core::{Invalid, Rules, text};

/// A position without the cards that the player has not seen. It is all that the [`Adviser`](crate::Adviser) is given,
/// and two positions that look the same give the same one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    /// The unknown cards stand in their places in the order of the pack, whatever the true order is.
    pub(crate) table: Table,
    /// A bit for each card of the talon that has not been shown.
    pub(crate) unseen_slots: u32,
}

/// The places of a layout's unknown cards.
fn unknown_places(layout: &mut Layout, unseen_slots: u32) -> impl Iterator<Item = &mut Card> {
    let face_down = layout.columns.iter_mut().flat_map(|column| &mut column.cards[..column.hidden]);
    let in_talon = layout.talon.iter_mut().enumerate().filter(move |(slot, _)| unseen_slots >> slot & 1 == 1);
    face_down.chain(in_talon.map(|(_, card)| card))
}

impl Seen {
    /// The table as its player knows it, who remembers every card that the stock has shown.
    pub fn of(table: &Table) -> Self {
        let stock = (1 << table.layout.talon.len()) - (1 << table.layout.turned);
        Self::hiding(table.clone(), if table.pass == 1 { stock } else { 0 })
    }

    /// The same for a player who has been told the order of the stock.
    pub fn with_stock(table: &Table) -> Self {
        Self::hiding(table.clone(), 0)
    }

    fn hiding(mut table: Table, unseen_slots: u32) -> Self {
        let mut unknown: Vec<_> = unknown_places(&mut table.layout, unseen_slots).map(|card| *card).collect();
        unknown.sort_unstable();
        unknown_places(&mut table.layout, unseen_slots).zip(unknown).for_each(|(place, card)| *place = card);
        Self { table, unseen_slots }
    }

    /// Reads one position, in which `??` is an unknown card. `passes` counts the pass that is under way. The second
    /// result tells whether the text named any face-down card, which is not looked at.
    pub fn read(written: &str, draw: u8, passes: Option<u32>, scoring: Scoring) -> Result<(Self, bool), Invalid> {
        let (mut layout, line) = notation::read_with_unknown(written)?;
        let is_named = |card: &Card| *card != Card::UNKNOWN;
        let names_hidden = layout.columns.iter().any(|column| column.face_down().iter().any(is_named));
        let slots = layout.talon.iter().enumerate().filter(|(_, card)| !is_named(card)).map(|(slot, _)| slot);
        let slots: Vec<_> = slots.collect();
        let layout = fill(&mut layout).and_then(|()| layout.checked()).map_err(|it| it.at(format!("line {line}")))?;
        let table = Table::start(&Setup { draw, passes, scoring, ..Setup::new(layout) })?;
        Ok((Self::hiding(table, slots.into_iter().map(|slot| 1 << slot).sum()), names_hidden))
    }

    pub(crate) fn unknown_count(&self) -> usize {
        self.table.layout.face_down() + self.unseen_slots.count_ones() as usize
    }

    /// The same after a move, unless that shows an unknown card.
    pub(crate) fn after(&self, mv: Move) -> Option<Self> {
        let (mut table, turned) = (self.table.clone(), self.table.layout.turned);
        let (shown, mut unseen_slots) = match mv {
            Move::Draw => (((1 << table.next_drawn().len()) - 1) << turned, self.unseen_slots),
            Move::Card { card, .. } if table.uncovered_by(card).is_some() => return None,
            Move::Card { .. } => (0, self.unseen_slots),
        };
        table.apply(mv);
        if table.layout.talon.len() < self.table.layout.talon.len() {
            unseen_slots = unseen_slots >> turned << (turned - 1) | unseen_slots & ((1 << (turned - 1)) - 1);
        }
        let top = 1 << table.layout.turned >> 1;
        ((shown | top) & unseen_slots == 0).then_some(Self { table, unseen_slots })
    }
}

/// Puts the cards that a layout does not name in the places of its unknown ones.
fn fill(layout: &mut Layout) -> Result<(), Invalid> {
    let named: Vec<_> = layout.cards().filter(|&card| card != Card::UNKNOWN).collect();
    if let Some((_, card)) = named.iter().enumerate().find(|(at, card)| named[..*at].contains(card)) {
        return Err(Invalid::new(format!("{card} is there twice")));
    }
    let missing: Vec<_> = Card::pack().filter(|card| !named.contains(card)).collect();
    let unknown = layout.cards().count() - named.len();
    if unknown != missing.len() {
        let (amount, names) =
            (if unknown > missing.len() { "many" } else { "few" }, missing.iter().map(Card::to_string));
        let (named, rest) = (text::count(named.len(), "card"), names.collect::<Vec<_>>().join(" "));
        let leaves = if rest.is_empty() { "none".into() } else { format!("{} ({rest})", missing.len()) };
        return Err(Invalid::new(format!(
            "too {amount} cards are unknown: {unknown} are, but naming {named} leaves {leaves}"
        )));
    }
    if layout.waste().last() == Some(&Card::UNKNOWN) {
        return Err(Invalid::new("its top card is face up, so it cannot be unknown").at("the waste"));
    }
    if let Some(index) = layout.columns.iter().position(|column| column.top() == Some(Card::UNKNOWN)) {
        return Err(
            Invalid::new("its last card is face up, so it cannot be unknown").at(format!("column {}", index + 1))
        );
    }
    let places = layout.columns.iter_mut().flat_map(|column| &mut column.cards).chain(&mut layout.talon);
    places.filter(|card| **card == Card::UNKNOWN).zip(missing).for_each(|(place, card)| *place = card);
    Ok(())
}
