//! Counting lines of play in chess and checkers.

use crate::convert::{bad_value, invalid};
use crate::workers::{self, thread_count};
use parlor_checkers::{Draughts, Setup};
use parlor_chess::{Army, Board};
use parlor_core::{Control, Rules};
use pyo3::prelude::*;

/// A position whose lines can be counted.
trait Counted: Sized + Send + Sync {
    /// The depth that takes some hundredths of a second, between which Ctrl-C is heard.
    const AT_ONCE: u32;
    const DEEPEST: u32;

    fn children(&self) -> Vec<Self>;
    fn count(&self, depth: u32) -> u64;
}

impl Counted for Board {
    const AT_ONCE: u32 = 5;
    const DEEPEST: u32 = 40;

    fn children(&self) -> Vec<Self> {
        let after = |mv| Some(self.clone()).and_then(|mut next| next.play(mv).ok().map(|_| next));
        self.legal_moves().into_iter().filter_map(after).collect()
    }

    fn count(&self, depth: u32) -> u64 {
        self.perft(depth as u8).unwrap_or(0)
    }
}

impl Counted for Draughts {
    const AT_ONCE: u32 = 10;
    const DEEPEST: u32 = 28;

    fn children(&self) -> Vec<Self> {
        // Perft knows no draws, so each position starts without a past.
        let after = |mv| Some(self.clone()).and_then(|mut next| next.play(&mv).ok().map(|_| next.position()));
        self.legal_moves().into_iter().filter_map(after).filter_map(|fen| Self::start(&Setup::new(fen)).ok()).collect()
    }

    fn count(&self, depth: u32) -> u64 {
        self.perft(depth)
    }
}

fn count<P: Counted>(position: &P, depth: u32, control: &mut dyn Control) -> u64 {
    match control.check() {
        Err(_) => 0,
        Ok(()) if depth <= P::AT_ONCE => position.count(depth),
        Ok(()) => position.children().iter().map(|child| count(child, depth - 1, control)).sum(),
    }
}

/// The threads share out the positions after each one's first move.
fn perft<P: Counted>(py: Python<'_>, positions: Vec<P>, depth: i64, threads: Option<usize>) -> PyResult<Vec<u64>> {
    let depth = u32::try_from(depth).ok().filter(|&depth| depth <= P::DEEPEST);
    let depth = depth.ok_or_else(|| bad_value(format!("depth: expected a number from 0 to {}", P::DEEPEST)))?;
    let mut totals = vec![u64::from(depth == 0); positions.len()];
    let children = |(index, position): (usize, &P)| position.children().into_iter().map(move |child| (index, child));
    let shares: Vec<_> = positions.iter().enumerate().filter(|_| depth > 0).flat_map(children).collect();
    let counts =
        workers::map(py, thread_count(threads)?, shares.iter(), |(_, child), stop| count(child, depth - 1, stop))?;
    shares.iter().zip(counts).for_each(|(&(index, _), count)| totals[index] += count);
    Ok(totals)
}

#[pyfunction]
pub fn chess_perft(
    py: Python<'_>,
    depth: i64,
    fens: Vec<Option<String>>,
    chess960: bool,
    pieces: &str,
    threads: Option<usize>,
) -> PyResult<Vec<u64>> {
    let army: Army = pieces.parse().map_err(invalid)?;
    let read =
        |fen: &Option<String>| Board::from_fen_with(fen.as_deref().unwrap_or(Board::START), army.clone(), chess960);
    perft(py, fens.iter().map(read).collect::<Result<_, _>>().map_err(invalid)?, depth, threads)
}

#[pyfunction]
pub fn checkers_perft(
    py: Python<'_>,
    depth: i64,
    fens: Vec<Option<String>>,
    threads: Option<usize>,
) -> PyResult<Vec<u64>> {
    let read = |fen: Option<String>| Draughts::start(&fen.map_or_else(Setup::default, Setup::new));
    perft(py, fens.into_iter().map(read).collect::<Result<_, _>>().map_err(invalid)?, depth, threads)
}
