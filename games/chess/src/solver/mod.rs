//! The engine, which deepens its search until a limit stops it, and the move counter.

pub(crate) mod chances;
mod deepening;
mod engine;
pub(crate) mod eval;
pub(crate) mod exchange;
mod history;
mod level;
pub(crate) mod network;
mod order;
pub(crate) mod perft;
pub(crate) mod review;
mod search;
pub(crate) mod table;
mod threads;

pub use chances::Chances;
pub use engine::Engine;

use crate::Move;
use std::fmt::{self, Display};
use std::time::Duration;

const MATE: i32 = 32_000;
/// A score beyond this is a mate.
const WON: i32 = MATE - 1_000;
/// The longest line that is searched.
const MAX_HEIGHT: usize = 120;

/// How good a position is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// In hundredths of a pawn.
    Centipawns(i32),
    /// It mates in this many moves, or if the number is not above 0, is mated.
    Mate(i32),
}

/// A lead of this many hundredths of a pawn multiplies a person's odds by e. It is wider than the engine's own, because
/// people let more leads slip, and it is close to what lichess found for its players.
const HUMAN_SPREAD: f32 = 270.0;

impl Evaluation {
    /// What a person can expect of the game, from -1 to 1. Only a mate is certain.
    pub(crate) fn expectation(self) -> f32 {
        match self {
            Self::Centipawns(score) => 0.995 * (score as f32 / (2.0 * HUMAN_SPREAD)).tanh(),
            Self::Mate(1..) => 1.0,
            Self::Mate(_) => -1.0,
        }
    }

    fn from_score(score: i32) -> Self {
        if score.abs() < WON {
            Self::Centipawns(score)
        } else {
            Self::Mate(score.signum() * ((MATE - score.abs() + 1) / 2))
        }
    }
}

/// As UCI writes it: `cp 35` or `mate -2`.
impl Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Centipawns(score) => write!(f, "cp {score}"),
            Self::Mate(moves) => write!(f, "mate {moves}"),
        }
    }
}

/// How far and how well to search. By default: at full strength, until the control says to stop.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The most plies.
    pub depth: u8,
    /// The most positions to visit.
    pub nodes: u64,
    /// About how long to think. It is stretched while the best move keeps changing; the control sets the hard limit.
    pub time: Option<Duration>,
    /// From 1, for a beginner, to 8, which is full strength.
    pub level: u8,
    /// Decides the mistakes of a level below 8.
    pub seed: u64,
    /// How many of the best moves to find a line for.
    pub lines: u8,
    /// If there are any, only these moves are considered.
    pub only: Vec<Move>,
    /// Looks at every move, which is far slower, but proves any mate that it finds.
    pub exhaustive: bool,
    /// How many threads search at full strength. Only one gives the same result each time.
    pub threads: u16,
}

impl Limits {
    /// About how strong levels 1 to 7 are, on the scale of Stockfish's `UCI_Elo`.
    pub const RATINGS: [u16; 7] = [750, 1050, 1350, 1450, 1650, 1900, 2000];
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: 100,
            nodes: u64::MAX,
            time: None,
            level: 8,
            seed: 0,
            lines: 1,
            only: Vec::new(),
            exhaustive: false,
            threads: 1,
        }
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best play for both sides. It is empty only if there is no legal move.
    pub line: Vec<Move>,
    /// What the line comes to.
    pub evaluation: Evaluation,
    /// How many plies deep the search was.
    pub depth: u8,
    /// How many positions it visited.
    pub nodes: u64,
    /// 1 for the best line, 2 for the next best, and so on.
    pub rank: u8,
}
