//! Puzzles that start with some pieces fixed and have exactly one completion.

use crate::{Board, Placement, Search, Tiling};
use parlor_core::Random;
use parlor_core::solver::Unlimited;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How many tilings are tried for one that few enough pieces give away.
const ATTEMPTS: usize = 40;

/// How much of a challenge is left to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "comments on the variants would turn the schema from a list into cases")]
pub enum Challenge {
    Off,
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Challenge {
    /// The pieces to fix. A board with no tiling gets none.
    pub(crate) fn deal(self, board: &Board, random: &mut Random) -> Vec<Placement> {
        let wanted = match self {
            Self::Off => return Vec::new(),
            Self::Easy => 8,
            Self::Medium => 6,
            Self::Hard => 4,
            Self::Expert => 2,
        };
        let tilings = Search::new(board).all(&mut Unlimited).unwrap_or_default();
        let mut best: Option<Tiling> = None;
        for _ in 0..ATTEMPTS {
            let Some(solution) = random.choose(&tilings) else { break };
            let clues = thinned(solution, &tilings, wanted, random);
            if clues.len() == wanted {
                return clues;
            }
            best = best.into_iter().chain([clues]).min_by_key(Vec::len);
        }
        best.unwrap_or_default()
    }
}

/// Takes pieces off a solution at random, down to `wanted`, as long as no other tiling has all that are left.
fn thinned(solution: &Tiling, tilings: &[Tiling], wanted: usize, random: &mut Random) -> Tiling {
    let shared = |other: &Tiling| (0..solution.len()).filter(|&i| other[i] == solution[i]).map(|i| 1 << i).sum::<u32>();
    let rivals: Vec<u32> = tilings.iter().filter(|&other| other != solution).map(shared).collect();
    let mut order: Vec<usize> = (0..solution.len()).collect();
    random.shuffle(&mut order);
    let mut kept: u32 = (1 << solution.len()) - 1;
    for index in order {
        let fewer = kept ^ 1 << index;
        if kept.count_ones() as usize > wanted && rivals.iter().all(|shared| shared & fewer != fewer) {
            kept = fewer;
        }
    }
    (0..solution.len()).filter(|index| kept >> index & 1 == 1).map(|index| solution[index]).collect()
}
