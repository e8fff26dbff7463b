//! A falling-block game under modern rules, with battles and a bot.
//!
//! A [`Well`] is one player's game and knows no opponent. A [`Match`] gives one or two wells a goal, and [`Blocks`]
//! makes a component of that.
//!
//! ```
//! use parlor_blocks::parlor_core::solver::Unlimited;
//! use parlor_blocks::{Bot, Physics, Start, Well};
//!
//! let mut well = Well::new(Physics::new(7), &Start::default())?;
//! for _ in 0..30 {
//!     let plan = Bot::new(20, 5).plan(&well, &mut Unlimited)?;
//!     well.place(plan.landings[0], &mut |event| println!("{event:?}"));
//! }
//! assert!(well.lines() > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actions;
mod coach;
mod component;
mod controller;
mod effects;
mod field;
mod finesse;
mod learning;
mod look;
mod moves;
mod notation;
mod piece;
mod pilot;
mod properties;
mod randomizer;
mod reach;
mod repeat;
mod replay;
mod rules;
mod scene;
mod scoring;
mod solver;
mod sound;
mod step;
mod tbp;
#[cfg(feature = "terminal")]
mod terminal;
mod view;
mod well;

pub use coach::BlocksCoach;
pub use field::{Cell, Field, HEIGHT, VISIBLE, WIDTH};
pub use moves::{Deed, Move};
pub use parlor_core::{self, Component, Rules};
pub use piece::{Facing, Landing, Piece, Place, Spin};
pub use properties::Properties;
pub use randomizer::Dealing;
pub use rules::{Event, Match, Mode, Setup};
pub use scoring::Clear;
pub use solver::{Bot, Plan};
pub use step::Step;
pub use tbp::TbpBot;
pub use view::Blocks;
pub use well::{Physics, Start, TICKS_A_SECOND, TopOut, Well, WellEvent};

use scoring::Chain;

#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use solver::tuning::tune;

#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use tbp::duel::duel;
