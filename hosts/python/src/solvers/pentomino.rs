//! Counting pentomino tilings.

use crate::convert::invalid;
use crate::workers::{self, thread_count};
use parlor_pentomino::{Picture, Search};
use pyo3::prelude::*;

#[pyfunction]
pub fn pentomino_count(py: Python<'_>, boards: Vec<String>, all: bool, threads: Option<usize>) -> PyResult<Vec<usize>> {
    let read =
        |(index, text): (usize, &String)| Picture::read(text).map_err(|it| invalid(it.at(format!("board {index}"))));
    let (pictures, threads) =
        (boards.iter().enumerate().map(read).collect::<PyResult<Vec<_>>>()?, thread_count(threads)?);
    let count = |Picture { board, fixed, loose, .. }| {
        let search = Search::around(&board, &[fixed, loose].concat());
        let counts = workers::map(py, threads, 0..threads, |_, interrupt| {
            let mut count = 0;
            search.work(threads, interrupt, &mut |_| count += 1).map_or(0, |()| count)
        })?;
        py.check_signals()?;
        Ok(counts.iter().sum::<usize>() * if all { search.symmetries() } else { 1 })
    };
    pictures.into_iter().map(count).collect()
}
