//! Klondike solitaire, with a solver that proves whether a position can still be won, and an [`Adviser`] that plays
//! without seeing the hidden cards.
//!
//! ```
//! use parlor_klondike::parlor_core::{Solver, State, solver::Unlimited};
//! use parlor_klondike::{KlondikeCoach, Layout, Rules, Setup, Table};
//!
//! let mut table = Table::start(&Setup::new(Layout::numbered(2)))?;
//! for mv in KlondikeCoach::default().solve(&table, &mut Unlimited)?.moves {
//!     table.play(&mv)?;
//! }
//! assert_eq!(table.status().state, State::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod art;
mod autoplay;
mod card;
mod coach;
mod component;
mod controller;
mod dealing;
mod grade;
mod layout;
mod learning;
mod moves;
mod notation;
mod plain;
mod properties;
mod rules;
mod scene;
mod score;
mod seen;
mod solver;
mod spot;
mod table;
#[cfg(feature = "terminal")]
mod terminal;
mod view;
mod words;

pub use card::{Card, Suit};
pub use grade::Grade;
pub use layout::{Column, Layout};
pub use moves::{Move, Pile};
pub use notation::{Entry, Reader};
pub use parlor_core::{self, Component, Rules};
pub use properties::{Difficulty, Draw, Passes, Properties, Sight};
pub use score::Scoring;
pub use seen::Seen;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use solver::training;
pub use solver::{Advice, Adviser, KlondikeCoach, Odds};
pub use table::{Event, Setup, Table};
pub use view::Klondike;
