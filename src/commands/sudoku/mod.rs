//! `parlor sudoku`.

mod book;
mod explain;
mod generate;
mod library;
mod pictures;
mod print;
mod reading;
mod setting;
mod solve;

use crate::output::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a line a puzzle: its solution, or multiple, none or invalid
    Solve(solve::Arguments),
    /// Print a line a puzzle: its rating on Sudoku Explainer's scale, and its hardest technique
    Rate(reading::Arguments),
    /// Print the steps by which a person can solve each puzzle
    Explain(reading::Arguments),
    /// Print a line a puzzle: its number of solutions
    Count(setting::Count),
    /// Print a line a puzzle: a link that opens it in SudokuPad or f-puzzles
    Link(setting::Link),
    /// Print new puzzles, one a line
    Generate(generate::Arguments),
    /// Make PDF sheets of a file's puzzles, with the solutions at the end
    Print(print::Arguments),
    /// Make a PDF book of new puzzles, with a section for each level and the solutions at the end
    Book(book::Arguments),
    /// Keep puzzles to play later
    #[command(subcommand)]
    Library(library::Command),
}

pub fn run(command: Command) -> Outcome {
    match command {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Rate(arguments) => explain::rate(&arguments),
        Command::Explain(arguments) => explain::explain(&arguments),
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Print(arguments) => print::run(&arguments),
        Command::Count(arguments) => setting::count(&arguments),
        Command::Link(arguments) => setting::link(&arguments),
        Command::Book(arguments) => book::run(&arguments),
        Command::Library(command) => library::run(command),
    }
}
