//! Trains one of the fair adviser's networks on one core. The same command goes on with a run that was stopped.

use clap::Parser;
use parlor_klondike::training::{Family, Trainer};
use std::path::PathBuf;
use std::{fs, io};

/// The run is saved after so many games.
const STRETCH: u64 = 32_000;

#[derive(Parser)]
struct Arguments {
    /// Keeps the network while it is trained
    checkpoint: PathBuf,
    /// Where to write it for the adviser
    weights: PathBuf,
    /// How many cards a turn of the stock takes
    #[arg(long, default_value_t = 3)]
    draw: u8,
    /// Train for games with a limit on passes, Vegas among them
    #[arg(long)]
    limited: bool,
    /// The size of a new network's first layer, in blocks of 32 neurons
    #[arg(long, default_value_t = 1)]
    blocks: usize,
    /// How many games to learn from in all
    #[arg(long, default_value_t = 1_000_000)]
    games: u64,
    /// The rate of learning at the first game. It falls to nothing at the last
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
}

fn main() -> io::Result<()> {
    let Arguments { checkpoint, weights, draw, limited, blocks, games, rate } = Arguments::parse();
    let (family, unfinished) = (Family { draw, is_limited: limited }, checkpoint.with_extension("part"));
    let mut trainer = match checkpoint.exists() {
        true => Trainer::resume(&fs::read(&checkpoint)?).ok_or(io::ErrorKind::InvalidData)?,
        false => Trainer::new(blocks),
    };
    while trainer.games < games {
        let won = trainer.train(family, STRETCH, rate * (1.0 - trainer.games as f32 / games as f32));
        eprintln!("{} games, and {:.1}% of the last were won", trainer.games, 100.0 * won);
        fs::write(&unfinished, trainer.checkpoint())?;
        fs::rename(&unfinished, &checkpoint)?;
    }
    fs::write(weights, trainer.weights())
}
