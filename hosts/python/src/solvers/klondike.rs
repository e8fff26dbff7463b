//! Klondike's verdicts.

use super::time_limit;
use crate::convert::bad_value;
use crate::workers::{self, thread_count};
use parlor_core::solver::Within;
use parlor_core::{Rules, Solver, Unsolved};
use parlor_klondike::{KlondikeCoach, Layout, Setup, Table};
use pyo3::prelude::*;

/// What one search may take, as in `parlor klondike solve`.
const MEMORY: usize = 1_000_000_000;

#[derive(FromPyObject)]
pub enum Deal {
    Written(String),
    Numbered(i64),
}

impl Deal {
    fn layout(&self) -> Option<Layout> {
        match self {
            Self::Written(text) => text.parse().ok(),
            Self::Numbered(number) => {
                u32::try_from(*number).ok().filter(|it| (1..=Layout::LAST_NUMBER).contains(it)).map(Layout::numbered)
            }
        }
    }
}

#[pyfunction]
pub fn klondike_solve(
    py: Python<'_>,
    deals: Vec<Deal>,
    draw: i64,
    passes: Option<u32>,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Vec<(&'static str, Vec<String>)>> {
    if ![1, 3].contains(&draw) || passes == Some(0) {
        return Err(bad_value(if passes == Some(0) {
            "passes: expected a number from 1"
        } else {
            "draw: expected 1 or 3"
        }));
    }
    let limit = time_limit(timeout)?;
    workers::map(py, thread_count(threads)?, deals.iter(), |deal, interrupt| {
        let table = deal.layout().map(Setup::new).and_then(|mut setup| {
            (setup.draw, setup.passes) = (draw as u8, passes);
            Table::start(&setup).ok()
        });
        match table.map(|table| KlondikeCoach::with_memory(MEMORY).solve(&table, &mut Within::new(interrupt, limit))) {
            Some(Ok(line)) => ("win", line.moves.iter().map(ToString::to_string).collect()),
            Some(Err(Unsolved::Impossible)) => ("loss", Vec::new()),
            Some(Err(_)) => ("unknown", Vec::new()),
            None => ("invalid", Vec::new()),
        }
    })
}
