//! Chess and Chess960, with pieces of your own and an engine that can play them.
//!
//! - [`Board`] is a position and the rules of movement. [`Contest`] adds clocks, offers and the result.
//! - [`Shape`] and [`AddedPiece`] define new pieces, in Rust or in Betza notation.
//! - [`Pgn`], [`Epd`] and [`Reader`] read and write files.
//! - [`Engine`] searches.
//! - [`Chess`] is the component, with its displays and its coach.
//!
//! ```
//! use parlor_chess::{Chess, Component, Rules};
//!
//! let mut game = Component::<Chess>::new(Default::default(), 0)?;
//! game.play_text("e4")?;
//! assert!(game.play_text("Bc5").unwrap_err().to_string().starts_with("Path blocked"));
//! assert_eq!(game.rules().position(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotating;
mod board;
mod clock;
mod coach;
mod component;
mod controller;
mod editor;
mod files;
mod learning;
mod look;
mod methods;
mod notation;
mod opening;
mod properties;
mod rules;
mod scene;
mod solver;
#[cfg(feature = "terminal")]
mod terminal;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub mod training;
mod view;

pub use board::added::{AddedPiece, Army, Shape};
pub use board::{Board, Color, Ending, Move, Piece, Square};
pub use coach::ChessCoach;
pub use notation::epd::Epd;
pub use notation::language::Language;
pub use notation::pgn::Pgn;
pub use notation::reader::{Entry, Reader};
pub use opening::Opening;
pub use parlor_core::{self, Component, Rules};
pub use properties::Properties;
pub use rules::{Act, Contest, Deed, Event, Setup};
pub use solver::{Analysis, Chances, Engine, Evaluation, Limits};
pub use view::Chess;
