//! Parlor's build and measuring tasks: `cargo xtask --help`.

mod bench;
mod dist;
mod fuzz;
mod latency;
mod rooms;
mod training;
mod web;
mod wheel;

use clap::Parser;
use parlor_site::process::{output_of, succeed};
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time Parlor in turn with other programs
    Bench(bench::Arguments),
    /// Generate games, train the chess engine on them, and test it
    Chess(training::Arguments),
    /// Build the release archive for this platform in dist/
    Dist,
    /// Fuzz the parsers, which needs a C++ compiler
    Fuzz(fuzz::Arguments),
    /// Train a network of Klondike's fair adviser
    Klondike(training::Arguments),
    /// Time keys to frames in the terminal's falling-block game, with the release build
    Latency,
    /// Time moves to opponents while a server holds many games
    Rooms(rooms::Arguments),
    /// Build the static site and the npm package in dist/
    Web,
    /// Build the Python wheel for this platform in dist/, which needs pip
    Wheel,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(arguments) => bench::run(&arguments),
        Task::Chess(arguments) => training::run("chess", &arguments),
        Task::Dist => dist::run(),
        Task::Fuzz(arguments) => fuzz::run(&arguments),
        Task::Klondike(arguments) => training::run("klondike", &arguments),
        Task::Latency => latency::run(),
        Task::Rooms(arguments) => rooms::run(&arguments),
        Task::Web => web::run(),
        Task::Wheel => wheel::run(),
    }
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."))
}

fn target_folder() -> PathBuf {
    std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| workspace().join("target"), PathBuf::from)
}

fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(workspace());
    command
}

fn host_triple() -> anyhow::Result<String> {
    Ok(output_of(Command::new("rustc").args(["--print", "host-tuple"]))?.trim().into())
}
