//! Tic-tac-toe, and its larger cousins up to five in a row on 15×15.
//!
//! This is the smallest of Parlor's games, and the one to read first: `rules`, then `component`, then `board`.
//! The computer player and the coach come from `parlor-search`, which `solver` teaches the game.
//!
//! ```
//! use parlor_tictactoe::{Component, Rules, TicTacToe};
//!
//! let mut game = Component::<TicTacToe>::new(Default::default(), 0)?;
//! for square in ["b2", "a1", "a2", "b1", "c2"] {
//!     game.play_text(square)?;
//! }
//! assert_eq!(game.rules().position(), "OO./XXX/...");
//! assert_eq!(game.rules().status().winner.as_deref(), Some("X"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod coach;
mod component;
mod learning;
mod notation;
mod properties;
mod rules;
mod solver;
mod view;

pub use coach::TicTacToeCoach;
pub use parlor_core::{self, Component, Rules};
pub use properties::Properties;
pub use rules::{Event, Grid, Setup, Square};
pub use view::TicTacToe;
