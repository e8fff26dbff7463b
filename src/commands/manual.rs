//! `parlor completions` and `parlor manual`.

use crate::output::{Outcome, Understood};
use anyhow::Context;
use clap_complete::Shell;
use std::io::{self, Write};
use std::path::Path;

/// A program that adds components of its own has another name.
fn renamed(definition: clap::Command) -> clap::Command {
    let program = std::env::args_os().next().unwrap_or_default();
    let name = Path::new(&program).file_stem().and_then(|name| name.to_str()).unwrap_or("parlor").to_owned();
    definition.name(name)
}

pub fn completions(shell: Shell, definition: clap::Command) -> Outcome {
    let (mut command, mut script) = (renamed(definition), Vec::new());
    let name = command.get_name().to_owned();
    // It would panic on a closed pipe.
    clap_complete::generate(shell, &mut command, name, &mut script);
    io::stdout().write_all(&script)?;
    Ok(Understood::All)
}

pub fn pages(folder: &Path, definition: clap::Command) -> Outcome {
    let written = std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(renamed(definition), folder));
    written.with_context(|| folder.display().to_string())?;
    Ok(Understood::All)
}
