//! The fast board, and what the shared search needs to play on it.

pub(crate) mod board;
pub(crate) mod endgame;
mod evaluation;
pub(crate) mod node;
pub(crate) mod perft;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
pub(crate) mod tuning;
mod weights;
