//! esbuild and `wasm-opt`, which npm installs at the versions in `tools/package-lock.json`.

use crate::process::{output_of, succeed};
use anyhow::Context;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const MANIFEST: &str = include_str!("../tools/package.json");
const LOCK: &str = include_str!("../tools/package-lock.json");

/// Contents by path.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn add_files(folder: &Path, files: &Files) -> anyhow::Result<()> {
    for (path, bytes) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(&path, bytes).with_context(|| path.display().to_string())?;
    }
    Ok(())
}

/// The folder that the tools' programs are in.
pub struct Tools(PathBuf);

impl Tools {
    pub fn install(folder: &Path) -> anyhow::Result<Self> {
        let installed = folder.join("installed.json");
        if fs::read_to_string(&installed).ok().as_deref() != Some(LOCK) {
            let manifests = [("package.json", MANIFEST), ("package-lock.json", LOCK)];
            add_files(folder, &manifests.map(|(name, text)| (name.into(), text.into())).into())?;
            let mut npm = Command::new("npm");
            output_of(npm.args(["ci", "--no-audit", "--no-fund"]).current_dir(folder)).context("this needs Node.js")?;
            fs::write(installed, LOCK)?;
        }
        Ok(Self(folder.join("node_modules/.bin")))
    }

    pub fn optimise(&self, module: &Path, optimised: &Path) -> anyhow::Result<()> {
        succeed(
            Command::new(self.0.join("wasm-opt")).args(["-O2", "--strip-producers", "-o"]).args([optimised, module]),
        )
    }

    /// Joins and minifies the modules that these entries import. What they share goes in the top folder, where the
    /// sources that name other files by their address are.
    pub fn bundle(&self, sources: &Files, entries: &[&str]) -> anyhow::Result<Files> {
        let stage = tempfile::tempdir()?;
        add_files(stage.path(), sources)?;
        let mut esbuild = Command::new(self.0.join("esbuild"));
        esbuild.args(entries).args(["--bundle", "--splitting", "--format=esm", "--minify", "--log-level=warning"]);
        esbuild.args(["--loader:.wasm=binary", "--outbase=.", "--outdir=out", "--metafile=made.json"]);
        succeed(esbuild.arg("--target=es2023").current_dir(stage.path()))?;
        let made: Value = serde_json::from_slice(&fs::read(stage.path().join("made.json"))?)?;
        let read = |path: &String| Ok((path.trim_start_matches("out/").into(), fs::read(stage.path().join(path))?));
        made["outputs"].as_object().into_iter().flat_map(|outputs| outputs.keys()).map(read).collect()
    }
}
