//! `parlor sudoku count` and `parlor sudoku link`.

use super::reading;
use crate::output::Outcome;
use parlor_core::Control;
use parlor_sudoku::{Board, Site, Solutions};
use serde_json::json;

#[derive(clap::Args)]
#[group(id = "count")]
pub struct Count {
    /// Stop at this many solutions, and print N+
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    #[command(flatten)]
    reading: reading::Arguments,
}

#[derive(clap::Args)]
#[group(id = "link")]
pub struct Link {
    /// The site that the links open. With --json, each puzzle is printed as f-puzzles' JSON instead
    #[arg(long, default_value = "sudokupad", value_parser = ["sudokupad", "f-puzzles"])]
    site: String,
    #[command(flatten)]
    reading: reading::Arguments,
}

pub fn count(Count { limit, reading }: &Count) -> Outcome {
    let search = |board: &Board, control: &mut dyn Control| Ok(Solutions::One(board.count(*limit, control)));
    reading.each(&search, "\n", &|line, _, count| match reading.batch.json {
        true => json!({ "line": line, "result": "counted", "solutions": count.found, "complete": count.is_complete })
            .to_string(),
        false => count.to_string(),
    })
}

pub fn link(Link { site, reading }: &Link) -> Outcome {
    let site = if site == "f-puzzles" { Site::FPuzzles } else { Site::SudokuPad };
    let write = |_, board: &Board, (): &()| if reading.batch.json { board.to_fpuzzles() } else { board.to_link(site) };
    reading.each(&|_, _| Ok(Solutions::One(())), "\n", &write)
}
