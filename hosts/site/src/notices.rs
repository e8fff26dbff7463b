//! The licence notices of the crates in a build. cargo-deny checks the licences, but gathers no texts.

use crate::process::{cargo_in, metadata, output_of};
use anyhow::Context;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

struct Crate {
    name: String,
    licence: String,
    folder: PathBuf,
}

/// The outside crates in a package, for a target.
fn shipped(package: &Path, target: &str) -> anyhow::Result<Vec<Crate>> {
    let metadata = metadata(package)?;
    let name = metadata["resolve"]["root"].as_str().context("the folder is no package's")?;
    let tree = ["tree", "--edges", "normal", "--prefix", "none", "--package", name, "--target", target];
    let tree = output_of(cargo_in(package)?.args(tree))?;
    let used: BTreeSet<_> = tree.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect();
    let outside = metadata["packages"].as_array().into_iter().flatten().filter(|package| !package["source"].is_null());
    let described = outside.map(|package| {
        let text = |field: &str| package[field].as_str().unwrap_or_default();
        let name = format!("{} v{}", text("name"), text("version"));
        Crate { name, licence: text("license").into(), folder: Path::new(text("manifest_path")).with_file_name("") }
    });
    Ok(described.filter(|it| used.contains(&it.name)).collect())
}

/// Each crate's licence, and then each of their licence texts once.
pub fn of(package: &Path, target: &str) -> anyhow::Result<String> {
    let (mut notices, mut texts) = ("This build of Parlor includes these crates.\n\n".to_owned(), BTreeMap::new());
    for Crate { name, licence, folder } in shipped(package, target)? {
        notices += &format!("{name}: {licence}\n");
        // A font or a C library has its licence in a folder of its own.
        let top: Vec<_> = fs::read_dir(&folder).with_context(|| name.clone())?.flatten().collect();
        let inner: Vec<_> = top.iter().flat_map(|entry| fs::read_dir(entry.path())).flatten().flatten().collect();
        for file in top.iter().chain(&inner) {
            let title = file.file_name().to_string_lossy().to_ascii_uppercase();
            if ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|word| title.starts_with(word))
                && !title.ends_with(".RS")
                && let Ok(text) = fs::read_to_string(file.path())
            {
                texts.entry(text).or_insert_with(Vec::new).push(name.clone());
            }
        }
    }
    let sections =
        texts.iter().map(|(text, crates)| format!("\n{:=<80}\n{}\n\n{}\n", "", crates.join(", "), text.trim()));
    Ok(notices + &sections.collect::<String>())
}
