//! What a game is shown with, and what a display reports back: [scenes](scene) for pages and pictures, a canvas for
//! terminals, colours, sounds, actions and inputs. A [`GridView`](grid::GridView) draws a board of squares in all of
//! them.
//!
//! `parlor-core` re-exports all of it.

pub mod action;
mod color;
pub mod grid;
mod input;
pub mod scene;
pub mod sound;
pub mod style;
#[cfg(feature = "terminal")]
pub mod terminal;

pub use color::Color;
pub use input::{Gesture, Input};
pub use scene::Scene;
