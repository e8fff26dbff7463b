//! Pentominoes: fill a board of sixty squares with the twelve pieces of five.
//!
//! ```
//! use parlor_pentomino::{Component, Pentomino, Rules};
//!
//! let mut game = Component::<Pentomino>::new(Default::default(), 0)?;
//! game.play_text("I0 a1")?;
//! assert!(game.play_text("X0 a2").is_err());
//! assert!(game.rules().position().starts_with("IIIII#######/"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod challenge;
mod coach;
mod component;
mod controller;
mod learning;
mod notation;
mod piece;
mod presets;
mod properties;
mod puzzle;
mod rules;
mod scene;
mod solver;
#[cfg(feature = "terminal")]
mod terminal;
mod view;
mod words;

pub use board::{Board, Square};
pub use challenge::Challenge;
pub use coach::PentominoCoach;
pub use notation::Picture;
pub use parlor_core::{self, Component, Rules};
pub use piece::{Piece, Placement};
pub use presets::Preset;
pub use properties::{DrawMode, Properties};
pub use puzzle::{Event, Move, Puzzle, Trail};
pub use rules::Setup;
pub use solver::{Search, Tiling};
pub use view::Pentomino;
