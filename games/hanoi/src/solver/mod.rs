//! Ways to bring every disk to peg B.

mod four;
mod table;
mod three;

use crate::{Move, Peg, Towers};
use parlor_core::Invalid;
use std::ops::ControlFlow;

/// Receives moves until it breaks.
type Sink<'a> = dyn FnMut(Move) -> ControlFlow<()> + 'a;

/// A way to finish from a position. It holds no moves, and makes them as they are asked for.
///
/// On three pegs it is always shortest. On four it is shortest from a single tower, and wherever few enough
/// disks are out of place to search every position.
pub struct Plan {
    /// The pegs of the disks that are not yet settled at the bottom of peg B, smallest first.
    places: Vec<Peg>,
    method: Method,
}

enum Method {
    ThreePegs,
    Searched(&'static table::Distances),
    Split(four::Splits),
}

impl Plan {
    /// A plan that is ready within milliseconds.
    pub fn quick(towers: &Towers) -> Self {
        Self::searching(towers, 9)
    }

    /// A shortest way, which may take a second or two and 16 MB. It is refused where none is known.
    pub fn shortest(towers: &Towers) -> Result<Self, Invalid> {
        Some(Self::searching(towers, table::MAX_DISKS)).filter(Self::is_shortest).ok_or_else(|| {
            Invalid::new(format!(
                "on four pegs, a shortest way is known from a single tower, or with up to {} disks out of place",
                table::MAX_DISKS
            ))
        })
    }

    fn searching(towers: &Towers, most_disks: usize) -> Self {
        let unsettled = towers.places().iter().rposition(|&peg| peg != Peg::GOAL).map_or(0, |largest| largest + 1);
        let places = towers.places()[..unsettled].to_vec();
        let method = match towers.pegs().len() {
            3 => Method::ThreePegs,
            _ if unsettled <= most_disks && !is_tower(&places) => {
                Method::Searched(table::Distances::for_disks(unsettled))
            }
            _ => Method::Split(four::Splits::new(&places)),
        };
        Self { places, method }
    }

    /// The number of moves.
    pub fn length(&self) -> u128 {
        match &self.method {
            Method::ThreePegs => three::length(&self.places, Peg::GOAL, Peg::D),
            Method::Searched(distances) => distances.length(&self.places).into(),
            Method::Split(splits) => splits.length(),
        }
    }

    /// Whether no way is shorter. For a tower on four pegs, that is Bousch's theorem.
    pub fn is_shortest(&self) -> bool {
        !matches!(self.method, Method::Split(_)) || is_tower(&self.places)
    }

    /// The size of the largest disk that has yet to move.
    pub(crate) fn largest_disk(&self) -> usize {
        self.places.len()
    }

    /// Passes each move to `sink` until it breaks, in constant memory.
    pub fn walk(&self, sink: &mut dyn FnMut(Move) -> ControlFlow<()>) -> ControlFlow<()> {
        match &self.method {
            Method::ThreePegs => three::gather(&self.places, Peg::GOAL, Peg::D, sink),
            Method::Searched(distances) => distances.walk(&self.places, sink),
            Method::Split(splits) => splits.gather(&self.places, Peg::GOAL, sink),
        }
    }

    /// The first moves, at most `limit` of them.
    pub(crate) fn first_moves(&self, limit: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        let _ = self.walk(&mut |mv| {
            if moves.len() == limit {
                return ControlFlow::Break(());
            }
            moves.push(mv);
            ControlFlow::Continue(())
        });
        moves
    }
}

fn is_tower(places: &[Peg]) -> bool {
    places.iter().all(|&peg| peg == places[0])
}

/// The peg that is none of these three.
fn remaining(a: Peg, b: Peg, c: Peg) -> Peg {
    Peg::ALL[a as usize ^ b as usize ^ c as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Setup;
    use parlor_core::{Random, Rules, State};
    use std::collections::{HashMap, VecDeque};

    fn towers(position: &str, pegs: usize) -> Towers {
        Towers::start(&Setup::scattered(position, pegs)).unwrap()
    }

    fn assert_finishes(mut towers: Towers, plan: &Plan) {
        plan.first_moves(usize::MAX).iter().for_each(|mv| drop(towers.play(mv).unwrap()));
        assert_eq!((towers.status().state, u128::from(towers.moves_made())), (State::Won, plan.length()));
    }

    /// Breadth-first search over the positions' text.
    fn plain_distances(disks: usize, pegs: &str) -> HashMap<String, u128> {
        let mut distances = HashMap::from([("B".repeat(disks), 0)]);
        let mut queue = VecDeque::from(["B".repeat(disks)]);
        while let Some(position) = queue.pop_front() {
            for disk in pegs.chars().filter_map(|from| position.find(from)) {
                for to in pegs.chars().filter(|&to| !position[..=disk].contains(to)) {
                    let next = format!("{}{to}{}", &position[..disk], &position[disk + 1..]);
                    if !distances.contains_key(&next) {
                        distances.insert(next.clone(), distances[&position] + 1);
                        queue.push_back(next);
                    }
                }
            }
        }
        distances
    }

    #[test]
    fn every_small_position_gets_a_shortest_way() {
        for (disks, pegs) in [(6, "ABC"), (5, "ABCD")] {
            for (position, distance) in plain_distances(disks, pegs) {
                let towers = towers(&position, pegs.len());
                let plan = Plan::quick(&towers);
                assert_eq!((plan.length(), plan.is_shortest()), (distance, true), "{position}");
                assert_finishes(towers, &plan);
            }
        }
    }

    #[test]
    fn towers_have_their_known_lengths() {
        let length = |disks, pegs| Plan::quick(&Towers::start(&Setup::tower(disks, pegs)).unwrap()).length();
        assert_eq!([length(64, 3), length(8, 4), length(20, 4), length(64, 4)], [u64::MAX.into(), 33, 289, 18_433]);
    }

    #[test]
    fn following_hints_on_four_pegs_always_gets_nearer() {
        let mut random = Random::new(4);
        for _ in 0..10 {
            let position: String = (0..12).map(|_| Peg::ALL[random.below(4) as usize].letter()).collect();
            let mut towers = towers(&position, 4);
            let mut plan = Plan::quick(&towers);
            assert_finishes(towers.clone(), &plan);
            while let Some(mv) = plan.first_moves(1).pop() {
                towers.play(&mv).unwrap();
                let before = std::mem::replace(&mut plan, Plan::quick(&towers));
                assert!(plan.length() < before.length(), "{position}");
            }
        }
    }
}
