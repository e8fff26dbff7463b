//! Relaxed games, whose losses are losses of the real one.
//!
//! In a relaxed game only the first few cards of the talon obey its rules. The others are a reserve, from which any
//! can be played at any time. Nor does it matter how the cards get from one arrangement to another, so a move is
//! allowed if any arrangement has room for it. Most lost positions are lost in a small relaxed game.

use super::cards::{Cards, KINGS, each, place};
use super::position::{Position, Step};
use super::room::{Pool, from_the_ace};
use super::search::{Search, Stop};
use super::table::Key;
use super::tableau::Tableau;
use super::talon::{Slots, Talon};

const ANY_SLOT: Slots = (1 << 24) - 1;
/// Stands for the lines that take no card from the talon. It is beyond the talon of every level.
const NONE_TAKEN: Slots = 1 << 23;

/// A position of a relaxed game. All its loose cards are `built`.
#[derive(Clone, Copy)]
struct Relaxed {
    level: u32,
    position: Position,
    reserve: Cards,
    spent: Cards,
}

fn within_reach(talon: Talon) -> Slots {
    talon.this_pass() | talon.next_pass() | NONE_TAKEN
}

impl Search<'_> {
    /// Whether the relaxed game of this level can be won, if the next card taken from the talon is in `slots`.
    pub(super) fn is_relaxed_winnable(&mut self, level: u32, position: &Position, slots: Slots) -> Result<bool, Stop> {
        let strict = (1 << (3 * level)) - 1;
        let (talon, reserve) = (position.talon.cut_to(strict), self.deal.cards(!strict));
        let Tableau { home, built, .. } = position.tableau;
        let tableau = Tableau { home: 0, built: (home | built) & !reserve, ..position.tableau };
        let relaxed = Relaxed { level, position: Position { tableau, talon, ..*position }, reserve, spent: 0 };
        // Taking a card of the reserve may bring the last of the others to the top, and the next pass has that one.
        let slots =
            if talon.is_limited() { within_reach(talon) } else { slots & strict | talon.next_pass() | NONE_TAKEN };
        Ok(self.visit_relaxed(&relaxed, slots)? != 0)
    }

    /// Those of `slots` that are known to win as the next card taken, and none for a loss.
    fn visit_relaxed(&mut self, relaxed: &Relaxed, slots: Slots) -> Result<Slots, Stop> {
        let Relaxed { level, mut position, spent, .. } = *relaxed;
        if position.is_as_good_as_won(self.deal) {
            return Ok(ANY_SLOT);
        }
        // With a limit, what a card costs depends on how far the stock has been turned.
        let turned = if position.talon.is_limited() { position.talon.waste().count_ones() } else { 0 };
        position.talon.cards |= each(spent).fold(0, |slots, card| slots | self.deal.slot(card));
        let [lost, won] = [false, true].map(|is_won| Key::relaxed(&position, level, turned, is_won));
        let slots = slots & !self.memory.get(lost).unwrap_or(0);
        let mut winning = if slots == 0 { 0 } else { self.memory.get(won).unwrap_or(0) & slots };
        if slots == 0 || winning != 0 {
            return Ok(winning);
        }
        self.relaxed_nodes += 1;
        self.count_node()?;
        if level == 0 || self.is_relaxed_winnable(level - 1, &relaxed.position, slots)? {
            winning = self.try_relaxed_moves(relaxed, slots)?;
        }
        let (key, slots) = if winning == 0 { (lost, slots) } else { (won, winning) };
        self.memory.add(key, slots).map_err(Stop::Halted)?;
        Ok(winning)
    }

    fn try_relaxed_moves(&mut self, relaxed: &Relaxed, slots: Slots) -> Result<Slots, Stop> {
        let (deal, Relaxed { position, reserve, spent, .. }) = (self.deal, *relaxed);
        let Tableau { built: loose, anchors, cleared, .. } = position.tableau;
        let after = |card| {
            let mut next =
                Relaxed { spent: Pool { loose, anchors, reserve, spent, cleared }.room_for(card)?, ..*relaxed };
            next.position.advance(deal, Step { card, goes_home: false });
            Some(next)
        };
        if let Some(next) = each(harmless(position.tableau, reserve)).find_map(after) {
            return self.visit_relaxed(&next, slots);
        }
        let mut untried = anchors;
        while let Some(card) = each(untried).max_by_key(|&card| deal.height[place(card)]) {
            untried ^= card;
            let winning = after(card).map_or(Ok(0), |next| self.visit_relaxed(&next, slots))?;
            if winning != 0 {
                return Ok(winning);
            }
        }
        for card in each(deal.cards(slots & position.talon.cards)) {
            let Some(next) = after(card) else { continue };
            if self.visit_relaxed(&next, within_reach(next.position.talon))? != 0 {
                return Ok(deal.slot(card));
            }
        }
        Ok(0)
    }
}

/// The anchors that take no room from any other card, wherever the game goes.
fn harmless(tableau: Tableau, reserve: Cards) -> Cards {
    let mut settled = Tableau { home: from_the_ace(tableau.built | reserve), ..tableau };
    while settled.home & !settled.safe() != 0 {
        settled.home &= settled.safe();
    }
    tableau.anchors & (settled.next_home() & settled.safe() | if tableau.cleared >= 4 { KINGS } else { 0 })
}
