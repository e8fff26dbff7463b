//! The `parlor-site` program.

use clap::Parser;
use std::path::PathBuf;

/// Builds a static site for the games of a program that calls `parlor::run`. Needs Node.js.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The folder of the program's Cargo.toml. The site goes into dist/site there.
    #[arg(default_value = ".")]
    package: PathBuf,
}

fn main() -> anyhow::Result<()> {
    let package = Arguments::parse().package;
    parlor_site::Build::new(&package, &package)?.write_site(&package.join("dist/site"))
}
