//! The release archive: the program for this platform, with the static site, its manual pages, completions, docs and licences.

use crate::{cargo, host_triple, output_of, succeed, target_folder, workspace};
use anyhow::Context;
use std::fs;
use std::path::Path;
use std::process::Command;

const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "parlor.bash"),
    ("zsh", "_parlor"),
    ("fish", "parlor.fish"),
    ("elvish", "parlor.elv"),
    ("powershell", "_parlor.ps1"),
];

pub fn run() -> anyhow::Result<()> {
    succeed(cargo().args(["build", "--release", "--locked", "--package", "parlor"]))?;
    crate::web::run()?;
    let (triple, file) = (host_triple()?, format!("parlor{}", std::env::consts::EXE_SUFFIX));
    let (name, stage) = (format!("parlor-{}-{triple}", env!("CARGO_PKG_VERSION")), tempfile::tempdir()?);
    let (folder, program) = (stage.path().join(&name), target_folder().join("release").join(&file));

    fs::create_dir_all(folder.join("completions"))?;
    copy(&program, &folder.join(file))?;
    for path in ["README.md", "LICENSE-MIT", "LICENSE-APACHE", "docs"] {
        copy(&workspace().join(path), &folder.join(path))?;
    }
    copy(&workspace().join("dist/site"), &folder.join("site"))?;
    fs::write(folder.join("THIRD-PARTY.txt"), parlor_site::notices::of(workspace(), &triple)?)?;
    succeed(Command::new(&program).arg("manual").arg(folder.join("man/man1")))?;
    for (shell, file) in COMPLETIONS {
        fs::write(
            folder.join("completions").join(file),
            output_of(Command::new(&program).args(["completions", shell]))?,
        )?;
    }

    fs::create_dir_all(workspace().join("dist"))?;
    let archive = workspace().join(format!("dist/{name}.tar.gz"));
    succeed(Command::new("tar").arg("-czf").arg(&archive).arg("-C").arg(stage.path()).arg(name))?;
    println!("{}", archive.display());
    Ok(())
}

fn copy(from: &Path, to: &Path) -> anyhow::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop).with_context(|| from.display().to_string());
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.flatten().try_for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())))
}
