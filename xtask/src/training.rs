//! Runs a game's training tool, built for the processor at hand.

use crate::{cargo, target_folder};
use parlor_site::process::succeed;

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Arguments {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    task: Vec<String>,
}

pub fn run(game: &str, arguments: &Arguments) -> anyhow::Result<()> {
    let mut tool = cargo();
    tool.args(["run", "--quiet", "--release", "--features=tuning"]);
    tool.args([format!("--package=parlor-{game}"), format!("--example=train_{game}")]);
    // A folder of its own keeps these flags from rebuilding everything else.
    tool.env("RUSTFLAGS", "-Ctarget-cpu=native").arg("--target-dir").arg(target_folder().join("training"));
    succeed(tool.arg("--").args(&arguments.task))
}
