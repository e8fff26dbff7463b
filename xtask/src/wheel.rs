//! The wheel, with the licence notices of the crates that are compiled into it.

use crate::{host_triple, succeed, workspace};
use std::fs;
use std::process::Command;

pub fn run() -> anyhow::Result<()> {
    let notices = parlor_site::notices::of(&workspace().join("hosts/python"), &host_triple()?)?;
    // pyproject.toml takes every file of such a name. This one is deleted when it is dropped.
    let file = tempfile::Builder::new().prefix("LICENSE-THIRD-PARTY").rand_bytes(0).tempfile_in(workspace())?;
    fs::write(&file, notices)?;
    succeed(Command::new("pip").args(["wheel", "--no-deps", "--wheel-dir", "dist", "."]).current_dir(workspace()))
}
