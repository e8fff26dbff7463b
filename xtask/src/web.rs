//! Builds the static site and the npm package of Parlor's own games.

use crate::workspace;
use anyhow::Context;
use parlor_site::Build;
use serde_json::{Map, Value, json};
use std::fs;

pub fn run() -> anyhow::Result<()> {
    let build = Build::new(workspace(), &workspace().join("web/games"))?;
    build.write_site(&workspace().join("dist/site"))?;

    let mut package = build.elements()?;
    package.extend(build.inline_elements()?.into_iter().map(|(path, bytes)| (format!("inline/{path}"), bytes)));
    package.insert("parlor.d.ts".into(), parlor_web::declarations(&build.games).into());
    package.insert("package.json".into(), serde_json::to_vec_pretty(&manifest(&parlor_site::names(&build.games)))?);
    for (name, source) in
        [("README.md", "web/README.md"), ("LICENSE-MIT", "LICENSE-MIT"), ("LICENSE-APACHE", "LICENSE-APACHE")]
    {
        package.insert(name.into(), fs::read(workspace().join(source)).with_context(|| source)?);
    }
    parlor_site::write(&workspace().join("dist/npm"), &package)
}

/// Vite and webpack set the named conditions, and carry along the files that a module names by their address. Other
/// bundlers get those files inside JavaScript.
fn export(file: &str) -> Value {
    let (plain, inline) = (format!("./{file}"), format!("./inline/{file}"));
    json!({ "types": "./parlor.d.ts", "webpack": plain, "development": plain, "production": plain, "default": inline })
}

fn manifest(games: &[&str]) -> Value {
    let singles = games.iter().map(|name| (format!("./{name}"), export(&format!("parlor-{name}.js"))));
    let exports: Map<_, _> = [(".".into(), export("parlor.js"))].into_iter().chain(singles).collect();
    json!({
        "name": "parlor-elements",
        "version": env!("CARGO_PKG_VERSION"),
        "description": "Classic games as custom elements, each with a solver and a coach",
        "license": env!("CARGO_PKG_LICENSE"),
        "type": "module",
        "main": "parlor.js",
        "types": "parlor.d.ts",
        "exports": exports,
    })
}
