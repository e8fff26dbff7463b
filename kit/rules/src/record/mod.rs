//! The record of a game: a tree of moves, each of which may have a comment, a mark, an evaluation and arrows.
//!
//! A [`Session`](crate::Session) holds one and is the only thing that changes it.

mod annotation;
mod reading;
mod tree;

pub use annotation::{Annotation, glyph};
#[doc(hidden)]
pub use reading::{Reading, Step};
pub use tree::{NodeId, Tree};

/// How deeply side lines may lie within each other.
pub const MAX_NESTING: usize = 200;
