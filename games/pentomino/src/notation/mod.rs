//! Boards and moves as text.

mod moves;
mod picture;

pub(crate) use moves::read_move;
pub use picture::Picture;
pub(crate) use picture::rows;
