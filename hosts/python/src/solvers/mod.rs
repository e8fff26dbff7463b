//! The batch solvers, which the modules named after the games wrap.

mod klondike;
mod pentomino;
mod perft;
mod pgn;
mod sudoku;

use crate::convert::bad_value;
use pyo3::prelude::*;
use std::time::Duration;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(sudoku::sudoku_solve, module)?)?;
    module.add_function(wrap_pyfunction!(sudoku::sudoku_rate, module)?)?;
    module.add_function(wrap_pyfunction!(sudoku::sudoku_generate, module)?)?;
    module.add_function(wrap_pyfunction!(klondike::klondike_solve, module)?)?;
    module.add_function(wrap_pyfunction!(pentomino::pentomino_count, module)?)?;
    module.add_function(wrap_pyfunction!(perft::chess_perft, module)?)?;
    module.add_function(wrap_pyfunction!(perft::checkers_perft, module)?)?;
    module.add_class::<pgn::PgnReader>()
}

fn time_limit(seconds: Option<f64>) -> PyResult<Duration> {
    let limit =
        seconds.map_or(Some(Duration::MAX), |it| Duration::try_from_secs_f64(it).ok().filter(|it| !it.is_zero()));
    limit.ok_or_else(|| bad_value("timeout: expected a number of seconds above 0"))
}
