//! Running other programs, with errors that name the command.

use anyhow::{Context, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Cargo, at work in a package's folder.
pub fn cargo_in(package: &Path) -> anyhow::Result<Command> {
    ensure!(package.join("Cargo.toml").is_file(), "{} has no Cargo.toml", package.display());
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(package);
    Ok(command)
}

pub(crate) fn metadata(package: &Path) -> anyhow::Result<Value> {
    Ok(serde_json::from_str(&output_of(cargo_in(package)?.args(["metadata", "--format-version", "1"]))?)?)
}

pub(crate) fn target_folder(package: &Path) -> anyhow::Result<PathBuf> {
    Ok(metadata(package)?["target_directory"].as_str().context("cargo named no target folder")?.into())
}

/// Runs a command that must not fail.
pub fn succeed(command: &mut Command) -> anyhow::Result<()> {
    let status = command.status().with_context(|| format!("{command:?} could not be started"))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}

/// The standard output of a command that must not fail.
pub fn output_of(command: &mut Command) -> anyhow::Result<String> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("{command:?} could not be started"))?;
    ensure!(output.status.success(), "{command:?} ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
