//! What a reader gives: a puzzle, or why one could not be read.

use crate::{Board, Puzzle};
use parlor_core::Invalid;
use std::io::{self};

/// Why a puzzle could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// This puzzle is at fault, and reading goes on after it.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Unreadable {
        /// Where, counted from 1.
        line: u64,
        /// What is wrong.
        cause: Invalid,
    },
    /// The source failed, and nothing more is read.
    #[error(transparent)]
    Io(io::Error),
}

/// A puzzle of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// One for the [`FastSolver`](crate::FastSolver). Its givens may clash.
    Classic(Puzzle),
    /// One in any layout.
    Other(Box<Board>),
}

impl Entry {
    /// The puzzle ready to be played or explained, unless its givens clash.
    pub fn board(&self) -> Result<Board, Invalid> {
        match self {
            Self::Classic(puzzle) => Board::try_from(puzzle),
            Self::Other(board) => Ok(Board::clone(board)),
        }
    }
}

pub(super) type Item = Result<(u64, Entry), ReadError>;
