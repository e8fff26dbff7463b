//! Counts the ways to play a number of moves, which is how move generators are checked and timed.

mod replies;

use crate::board::added::Army;
use crate::board::{Kind, Ply, Position, Wanted, square::beside};
use parlor_core::Invalid;
use replies::Counter;

impl crate::Board {
    /// Counts the lines of exactly `depth` plies, on one thread and with no table of positions.
    pub fn perft(&self, depth: u8) -> Result<u64, Invalid> {
        self.fault().map_or_else(|| Ok(perft(&self.position, depth, self.army())), Err)
    }
}

/// The number of lines of exactly `depth` plies.
pub(crate) fn perft(position: &Position, depth: u8, army: &Army) -> u64 {
    count(position, army, Counter::fastest(), &mut vec![Vec::new(); depth.into()])
}

/// There is a list to work in for each ply that is left.
fn count(position: &Position, army: &Army, counter: Counter, lists: &mut [Vec<Ply>]) -> u64 {
    let Some((list, deeper)) = lists.split_first_mut() else { return 1 };
    position.generate(Wanted::All, army, list);
    if deeper.is_empty() {
        return list.len() as u64;
    }
    let is_last_but_one = deeper.len() == 1 && position.all(Kind::ADDED) == 0 && !army.promotes_to_added();
    let mut one_by_one = |ply: Ply| count(&position.after(ply, army), army, counter, deeper);
    if !is_last_but_one {
        return list.iter().map(|&ply| one_by_one(ply)).sum();
    }
    let (pawns, beside_theirs) = (position.all(Kind::PAWN), beside(position.pieces(!position.turn, Kind::PAWN)));
    let mut total = 0;
    while let Some(ply) = list.pop_if(|ply| ply.is_castling()) {
        total += one_by_one(ply);
    }
    for ply in list.iter_mut().take_while(|ply| ply.from().bit() & pawns != 0) {
        let invites_en_passant = (ply.from().index() ^ ply.to().index() == 16) & (ply.to().bit() & beside_theirs != 0);
        if (ply.special() != 0) | invites_en_passant {
            total += one_by_one(std::mem::take(ply));
        }
    }
    total + counter.replies(position, list)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;
    use parlor_core::Random;

    #[test]
    fn every_counter_agrees_with_making_the_moves() {
        let (mut random, army) = (Random::new(3), Army::default());
        for game in 0..150 {
            let mut position = Board::chess960(random.below(960) as u16, army.clone()).unwrap().position;
            for _ in 0..120 {
                let plies = position.legal_plies(&army);
                let slow: usize = plies.iter().map(|&ply| position.after(ply, &army).legal_plies(&army).len()).sum();
                for counter in Counter::available() {
                    assert_eq!(count(&position, &army, counter, &mut [vec![], vec![]]), slow as u64, "game {game}");
                }
                let Some(&ply) = random.choose(&plies) else { break };
                position = position.after(ply, &army);
            }
        }
    }
}
