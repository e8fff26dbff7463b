//! Checkers, or English draughts: jump and take all of the other side's pieces, or leave them no move.
//!
//! ```
//! use parlor_checkers::{Checkers, Component, Rules};
//!
//! let mut game = Component::<Checkers>::new(Default::default(), 0)?;
//! game.play_text("11-15")?;
//! game.play_text("22-18")?;
//! assert!(game.play_text("9-13").is_err(), "a capture is compulsory");
//! assert_eq!(game.rules().legal_moves()[0].to_string(), "15x22");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotating;
mod ballots;
mod coach;
mod component;
mod controller;
mod editor;
mod engine;
mod fen;
mod learning;
mod look;
mod moves;
mod notation;
mod paths;
mod properties;
mod puzzles;
mod rules;
mod scene;
mod shots;
mod solver;
mod square;
#[cfg(feature = "terminal")]
mod terminal;
mod view;

pub use ballots::ballots;
pub use coach::CheckersCoach;
pub use engine::{Analysis, Limits, best_move};
pub use moves::Move;
pub use notation::{Entry, Reader};
pub use parlor_core::{self, Component, Rules};
pub use properties::{Opening, Properties};
pub use rules::{Draughts, Event, Setup};
pub use square::{Piece, Square};
pub use view::Checkers;

#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use solver::tuning::tune;
