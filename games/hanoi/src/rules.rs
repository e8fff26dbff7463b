//! The pegs, the disks and the one rule.

use parlor_core::{Cause, Illegal, Invalid, Rules, State, Status, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of the pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[expect(missing_docs, reason = "the letters are the names")]
#[non_exhaustive]
pub enum Peg {
    A,
    B,
    C,
    D,
}

impl Peg {
    /// Every peg, from the left.
    pub(crate) const ALL: [Self; 4] = [Self::A, Self::B, Self::C, Self::D];
    /// Where the tower must end up.
    pub(crate) const GOAL: Self = Self::B;
}

/// Moves the top disk of a peg, or a stack of them by the shortest way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) from: Peg,
    pub(crate) to: Peg,
    pub(crate) disks: usize,
}

impl Move {
    /// Moves one disk.
    pub fn disk(from: Peg, to: Peg) -> Self {
        Self { from, to, disks: 1 }
    }

    /// Moves the top `disks` disks. It counts as all the single moves that this takes.
    pub fn stack(from: Peg, to: Peg, disks: usize) -> Self {
        Self { from, to, disks }
    }

    /// Where the disks come from, and where they go.
    pub fn pegs(self) -> (Peg, Peg) {
        (self.from, self.to)
    }
}

/// Where the disks start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub(crate) pegs: usize,
    pub(crate) disks: String,
}

impl Setup {
    /// A tower on peg A.
    pub fn tower(disks: usize, pegs: usize) -> Self {
        Self::scattered(&"A".repeat(disks.min(Towers::MAX_DISKS + 1)), pegs)
    }

    /// Any position, as each disk's peg, smallest first: `ACCB`.
    pub fn scattered(disks: &str, pegs: usize) -> Self {
        Self { pegs, disks: disks.into() }
    }
}

/// What a move does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A disk changed pegs.
    #[non_exhaustive]
    DiskMoved {
        /// Its size, from 1.
        disk: usize,
        /// Where it was.
        from: Peg,
        /// Where it is.
        to: Peg,
    },
}

/// A position of 1 to 64 disks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Towers {
    pegs: &'static [Peg],
    /// Each disk's peg, smallest first. The order on a peg follows from the sizes.
    places: Vec<Peg>,
    moves_made: u64,
}

impl Towers {
    /// The most disks that a position may have.
    pub(crate) const MAX_DISKS: usize = 64;

    /// The pegs in use.
    pub fn pegs(&self) -> &'static [Peg] {
        self.pegs
    }

    /// Each disk's peg, smallest first.
    pub fn places(&self) -> &[Peg] {
        &self.places
    }

    /// The sizes of the disks on a peg, from the top down. The smallest disk is 1.
    pub fn stack(&self, peg: Peg) -> impl DoubleEndedIterator<Item = usize> {
        self.places.iter().enumerate().filter(move |(_, place)| **place == peg).map(|(index, _)| index + 1)
    }

    /// The size of the top disk of a peg.
    pub fn top(&self, peg: Peg) -> Option<usize> {
        self.stack(peg).next()
    }

    /// How many single moves have been made.
    pub fn moves_made(&self) -> u64 {
        self.moves_made
    }

    /// The number of single moves in `mv`, if it is legal.
    fn check(&self, Move { from, to, disks }: Move) -> Result<u64, Illegal> {
        if let Some(absent) = [from, to].into_iter().find(|peg| !self.pegs.contains(peg)) {
            return Err(Cause::OFF_BOARD.illegal(format!("There is no peg {absent} in this game.")));
        }
        self.status().expect_playing()?;
        if from == to {
            return Err(Cause::NO_CHANGE.illegal("A disk must go to another peg."));
        }
        let Some(largest) = disks.checked_sub(1).and_then(|index| self.stack(from).nth(index)) else {
            return Err(Cause::NOTHING_THERE.illegal(match self.stack(from).count() {
                0 => format!("Peg {from} is empty."),
                count => format!("Peg {from} has {}, so {disks} cannot be moved.", text::count(count, "disk")),
            }));
        };
        if let Some(smaller) = self.top(to).filter(|&top| top < largest) {
            return Err(
                Cause::new("smaller_disk").illegal(format!("Disk {largest} cannot go on the smaller disk {smaller}."))
            );
        }
        let is_spare = |&&peg: &&Peg| peg != from && peg != to && self.top(peg).is_none_or(|top| top > largest);
        match self.pegs.iter().filter(is_spare).count() {
            0 if disks > 1 => {
                Err(Cause::new("no_spare_peg").illegal("Moving a stack needs a spare peg with no smaller disk on it."))
            }
            spares => Ok(tower_moves(disks, spares > 1) as u64),
        }
    }

    fn is_solved(&self) -> bool {
        self.places.iter().all(|&peg| peg == Peg::GOAL)
    }
}

impl Rules for Towers {
    type Setup = Setup;
    type Move = Move;
    type Event = Event;

    fn start(setup: &Setup) -> Result<Self, Invalid> {
        if !(3..=4).contains(&setup.pegs) {
            return Err(Invalid::new(format!("there are 3 or 4 pegs, not {}", setup.pegs)));
        }
        if !(1..=Self::MAX_DISKS).contains(&setup.disks.chars().count()) {
            return Err(Invalid::new(format!("there are 1 to {} disks", Self::MAX_DISKS)));
        }
        let pegs = &Peg::ALL[..setup.pegs];
        let place = |(index, letter): (usize, char)| {
            Peg::named(letter).filter(|peg| pegs.contains(peg)).ok_or_else(|| {
                let (last, found) = (pegs[pegs.len() - 1], text::quote(&letter.to_string()));
                Invalid::new(format!("expected a peg from A to {last}, not {found}")).at(format!("disk {}", index + 1))
            })
        };
        Ok(Self { pegs, places: setup.disks.chars().enumerate().map(place).collect::<Result<_, _>>()?, moves_made: 0 })
    }

    fn play(&mut self, &mv: &Move) -> Result<Vec<Event>, Illegal> {
        self.moves_made = self.moves_made.saturating_add(self.check(mv)?);
        let moved: Vec<_> = self.stack(mv.from).take(mv.disks).collect();
        moved.iter().for_each(|disk| self.places[disk - 1] = mv.to);
        Ok(moved.into_iter().map(|disk| Event::DiskMoved { disk, from: mv.from, to: mv.to }).collect())
    }

    fn status(&self) -> Status {
        match self.is_solved() {
            true => Status::over(
                State::Won,
                format!("The tower is on peg B after {}.", text::count(self.moves_made, "move")),
            ),
            false => Status::PLAYING,
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        let moves = self.pegs.iter().flat_map(|&from| self.pegs.iter().map(move |&to| Move::disk(from, to)));
        moves.filter(|&mv| self.check(mv).is_ok()).collect()
    }

    fn position(&self) -> String {
        self.places.iter().map(|peg| peg.letter()).collect()
    }

    fn narrate(&self, Move { from, to, disks }: &Move) -> String {
        match disks {
            1 => format!("Disk {} from {from} to {to}.", self.top(*from).unwrap_or(0)),
            _ => format!("{disks} disks from {from} to {to}."),
        }
    }

    fn snapshot(&self) -> Option<Setup> {
        Some(Setup::scattered(&self.position(), self.pegs.len()))
    }
}

/// The fewest moves for a tower, with two spare pegs or with one.
pub(crate) fn tower_moves(disks: usize, two_spares: bool) -> u128 {
    // With two spares, one disk adds 1 move, the next two add 2 each, the next three 4 each, and so on.
    let added = (0..).flat_map(|power| std::iter::repeat_n(1 << power, if two_spares { power + 1 } else { 1 }));
    added.take(disks).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(position: &str, mv: &str) -> String {
        let mut towers = Towers::start(&Setup::scattered(position, 3)).unwrap();
        let reason = mv.parse().and_then(|mv| towers.play(&mv)).unwrap_err().to_string();
        assert_eq!((towers.position().as_str(), towers.moves_made()), (position, 0));
        reason
    }

    #[test]
    fn each_refusal_says_why() {
        assert_eq!(refusal("CAA", "A C"), "Disk 2 cannot go on the smaller disk 1.");
        assert_eq!(refusal("CAA", "B A"), "Peg B is empty.");
        assert_eq!(refusal("CAA", "A D"), "There is no peg D in this game.");
        assert_eq!(refusal("CAA", "A A"), "A disk must go to another peg.");
        assert_eq!(refusal("CAA", "A B 3"), "Peg A has 2 disks, so 3 cannot be moved.");
        assert!(refusal("CAA", "A B 2").contains("spare peg"));
    }

    #[test]
    fn a_stack_counts_as_its_single_moves() {
        for (disks, pegs, moves) in [(5, 3, 31), (5, 4, 13), (64, 3, u64::MAX)] {
            let mut towers = Towers::start(&Setup::tower(disks, pegs)).unwrap();
            towers.play(&Move::stack(Peg::A, Peg::B, disks)).unwrap();
            assert_eq!((towers.moves_made(), towers.status().state), (moves, State::Won));
        }
    }
}
