//! Parlor, with the simulator beside its games.

use parlor::{Catalogue, Entry};

fn main() -> std::process::ExitCode {
    parlor::run(Catalogue::standard().with(Entry::new::<circuit::Simulator>()))
}
