//! Reversi as a Parlor game. The tutorial in `docs/writing-a-component.md` goes through it.

mod component;
mod rules;

pub use component::{Properties, Reversi};
pub use rules::{Board, Move};
