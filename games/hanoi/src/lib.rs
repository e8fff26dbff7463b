//! Towers of Hanoi: move a tower from peg A to peg B, one disk at a time and never onto a smaller one.
//!
//! ```
//! use parlor_hanoi::parlor_core::State;
//! use parlor_hanoi::{Component, Hanoi, Rules};
//!
//! let mut game = Component::<Hanoi>::new(Default::default(), 0)?;
//! game.play_text("A C")?;
//! assert!(game.play_text("A C").is_err());
//! assert_eq!(game.rules().position(), "CAAAAAAA");
//! assert_eq!(game.rules().status().state, State::Playing);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod coach;
mod component;
mod learning;
mod notation;
mod properties;
mod rules;
mod scene;
mod solver;
#[cfg(feature = "terminal")]
mod terminal;
mod view;

pub use coach::HanoiCoach;
pub use parlor_core::{self, Component, Rules};
pub use properties::Properties;
pub use rules::{Event, Move, Peg, Setup, Towers};
pub use solver::Plan;
pub use view::Hanoi;
