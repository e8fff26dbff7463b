//! Hanoi as an environment.

use crate::{Hanoi, Move, Rules, Towers};
use parlor_core::capability::{Learnable, Space};
use parlor_core::two_players::Side;

impl Learnable for Hanoi {
    fn space(towers: &Towers) -> Space {
        let (pegs, disks) = (towers.pegs().len(), towers.places().len());
        // Random play needs about 3 to the power of the disks.
        Space::new(pegs * pegs, [1, pegs, disks]).within(4_u32.saturating_mul(3_u32.saturating_pow(disks as u32)))
    }

    fn actions(towers: &Towers, actions: &mut Vec<u32>) {
        if towers.status().is_over() {
            return;
        }
        let pegs = towers.pegs();
        for (action, (&from, &to)) in (0..).zip(pegs.iter().flat_map(|from| pegs.iter().map(move |to| (from, to)))) {
            if towers.top(from).is_some_and(|disk| towers.top(to).is_none_or(|below| below > disk)) {
                actions.push(action);
            }
        }
    }

    fn action_move(towers: &Towers, action: u32) -> Option<Move> {
        let (pegs, action) = (towers.pegs(), action as usize);
        Some(Move::disk(*pegs.get(action / pegs.len())?, pegs[action % pegs.len()]))
    }

    fn observe(towers: &Towers, _: Side, planes: &mut [u8]) {
        for (disk, &peg) in towers.places().iter().enumerate() {
            planes[peg as usize * towers.places().len() + disk] = 1;
        }
    }

    fn score(towers: &Towers) -> f32 {
        towers.status().is_over().into()
    }
}
