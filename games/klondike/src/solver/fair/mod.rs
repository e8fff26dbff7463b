//! Advice from the cards that have been seen.
//!
//! A *plan* is a run of moves that shows nothing new until its last. A network judges the *prospect* that each plan
//! ends in. The best few are then weighed by every card that they may show, and by the best plans after each of those.

mod adviser;
mod features;
mod grading;
mod known;
mod line;
mod lookahead;
mod network;
mod odds;
mod plans;
mod ranking;
mod sharing;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
pub mod training;

pub(crate) use adviser::Appraisal;
pub use adviser::{Advice, Adviser};
pub use odds::Odds;
