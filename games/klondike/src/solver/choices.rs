//! The moves worth trying in a position.
//!
//! Built cards can *shift* to and from the foundations at no cost, so the positions that shifts connect are one
//! node of the search. Its choices are the moves that cannot be taken back: of an anchor, or from the talon.

use super::cards::{ACES, Cards, KINGS, PACK, each, either, lowest, parents};
use super::position::{Deal, Position, Step};
use super::tableau::Tableau;

/// A step, and the foundations to shift to before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub home: Cards,
    pub step: Step,
    pub priority: i32,
}

impl Choice {
    pub fn played_from(self, position: &Position, deal: &Deal) -> Position {
        let mut next = Position { tableau: position.tableau.shifted(position.tableau.home ^ self.home), ..*position };
        next.advance(deal, self.step);
        next
    }
}

/// What the choices of a node depend on, beside its tableau.
#[derive(Clone, Copy)]
pub(super) struct Supply {
    /// The cards that may be taken from the talon.
    pub offered: Cards,
    /// Whether they can be had at any time.
    pub is_reserve: bool,
    /// The cards at the bottom of the columns.
    pub bottoms: Cards,
}

/// The cards worth moving to a column, and those worth sending home.
type Options = [Cards; 2];

/// What a walk through a node's shifts found.
pub(super) enum Found {
    /// The choices were listed. This is the same for the node wherever the walk began.
    Choices { representative: Tableau },
    /// One choice was listed, which loses nothing.
    Forced,
    /// A safe card can go home after some shifts, which leads to this tableau.
    Better(Tableau),
}

/// Lists the choices of nodes.
pub(super) struct Chooser {
    /// The tableaux of the walk, each with the options of the one that it was reached from.
    queue: Vec<(Tableau, Options)>,
    /// A bit for each set of foundation heights in the queue.
    is_queued: Vec<u64>,
}

impl Chooser {
    pub fn new() -> Self {
        Self { queue: Vec::new(), is_queued: vec![0; 1 << 10] }
    }

    /// Adds a node's choices to `choices`.
    pub fn list(&mut self, start: Tableau, supply: Supply, choices: &mut Vec<Choice>) -> Found {
        self.enqueue(start, [0; 2]);
        let found = self.walk(start, supply, choices);
        for (tableau, _) in self.queue.drain(..) {
            self.is_queued[usize::from(tableau.heights()) / 64] = 0;
        }
        found
    }

    fn enqueue(&mut self, tableau: Tableau, inherited: Options) {
        let heights = usize::from(tableau.heights());
        let (word, bit) = (&mut self.is_queued[heights / 64], 1 << (heights % 64));
        if *word & bit == 0 {
            *word |= bit;
            self.queue.push((tableau, inherited));
        }
    }

    fn walk(&mut self, start: Tableau, supply: Supply, choices: &mut Vec<Choice>) -> Found {
        let (first, mut representative, mut visited) = (choices.len(), start, 0);
        while let Some(&(tableau, inherited)) = self.queue.get(visited) {
            visited += 1;
            let (home, safe) = (tableau.home, tableau.safe());
            if tableau.homeward() & safe & tableau.built != 0 {
                choices.truncate(first);
                return Found::Better(tableau.shifted(lowest(tableau.homeward() & safe & tableau.built)));
            }
            if let Some(step) = forced(&tableau, if supply.is_reserve { supply.offered } else { 0 }) {
                choices.truncate(first);
                choices.push(Choice { home, step, priority: 0 });
                return Found::Forced;
            }
            // A move that is open on both sides of a shift leads to the same node from either.
            let options = options(&tableau, supply);
            for goes_home in [false, true] {
                let new = options[usize::from(goes_home)] & !inherited[usize::from(goes_home)];
                choices.extend(each(new).map(|card| Choice { home, step: Step { card, goes_home }, priority: 0 }));
            }
            each(tableau.shiftable() & !safe).for_each(|card| self.enqueue(tableau.shifted(card), options));
            if home > representative.home {
                representative = tableau;
            }
        }
        Found::Choices { representative }
    }
}

/// A step that no winning line can be the worse for.
pub(super) fn forced(tableau: &Tableau, reserve: Cards) -> Option<Step> {
    let homeward = (tableau.homeward() & tableau.anchors | tableau.next_home() & reserve) & tableau.safe();
    // With a column for every king, none takes another's place.
    let kings = if tableau.cleared >= 4 { tableau.anchors & KINGS } else { 0 };
    match (homeward, kings) {
        (0, 0) => None,
        (0, _) => Some(Step { card: lowest(kings), goes_home: false }),
        _ => Some(Step { card: lowest(homeward), goes_home: true }),
    }
}

fn options(tableau: &Tableau, Supply { offered, is_reserve, bottoms }: Supply) -> Options {
    let mut anchors = tableau.anchors;
    // Emptying a column can wait until a king is about to need it.
    if tableau.has_empty_column() || (anchors | offered | tableau.home) & KINGS == 0 {
        anchors &= !bottoms;
    }
    let [to_column, to_home] = if is_reserve { needed(tableau, anchors, offered) } else { [offered; 2] };
    [tableau.placeable() & (anchors | to_column), tableau.homeward() & tableau.anchors | tableau.next_home() & to_home]
}

/// A card that can be had at any time can wait until it is needed: in a column to bear another card, or at home to
/// let a face-up card follow it.
pub(super) fn needed(tableau: &Tableau, anchors: Cards, reserve: Cards) -> Options {
    let wanting_room = parents(either(anchors | tableau.foundation_tops()));
    let candidates = reserve & !tableau.open();
    let mut to_column = candidates & (wanting_room | either(tableau.next_home() & tableau.face_up()));
    let mut added = to_column;
    while added != 0 {
        added = candidates & parents(either(added)) & !to_column;
        to_column |= added;
    }
    // The carry runs through each suit's cards in the reserve, and stops at the first one that is elsewhere.
    let first_elsewhere = ((tableau.home | reserve) + ACES) & !reserve & tableau.face_up();
    let to_home = each(first_elsewhere).fold(0, |cards, card| cards | (card - (card >> (card.trailing_zeros() % 16))));
    [to_column, to_home & reserve & PACK]
}
