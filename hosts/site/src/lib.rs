//! Builds what `parlor web` serves as files that need no server: a static site, and the elements alone.
//!
//! Each game is a WebAssembly module of its own. Cargo compiles them, `wasm-opt` optimises them, and esbuild joins the
//! JavaScript. This library is for `parlor-site` and Parlor's own build, and may change.
#![doc(hidden)]

mod modules;
pub mod notices;
pub mod process;
mod tools;

use anyhow::Context;
use parlor_web::Transport;
use process::{cargo_in, output_of};
use serde_json::{Value, json};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use tools::Tools;

pub use tools::Files;

/// Some games, compiled and ready to be written out.
pub struct Build {
    /// The games' descriptions.
    pub games: Vec<Value>,
    tools: Tools,
    /// The page's sources, with the WebAssembly and its bindings.
    sources: Files,
    /// What every form of the output has as it is: the worker and the licence notices.
    shared: Files,
}

impl Build {
    /// Compiles the games that the package `program` describes. The package `modules` has a program for each.
    pub fn new(program: &Path, modules: &Path) -> anyhow::Result<Self> {
        let described = output_of(cargo_in(program)?.args(["run", "--", "describe", "--json"]))?;
        let games: Vec<Value> = described.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
        // Its own folder keeps another compiler's build scripts apart from the usual ones.
        let folder = process::target_folder(program)?.join("web");
        let tools = Tools::install(&folder.join("tools"))?;
        let page = parlor_web::files(&games, Transport::Worker).into_iter();
        let mut sources: Files = page.map(|(path, bytes)| (path, bytes.into_owned())).collect();
        sources.extend(modules::build(modules, &names(&games), &folder, &tools)?);
        let mut shared = tools.bundle(&sources, &["worker.js"])?;
        shared.insert("THIRD-PARTY.txt".into(), notices::of(modules, modules::TARGET)?.into());
        Ok(Self { games, tools, sources, shared })
    }

    fn only(&self, is_wanted: impl Fn(&str) -> bool) -> Files {
        self.sources
            .iter()
            .filter(|(path, _)| is_wanted(path))
            .map(|(path, bytes)| (path.clone(), bytes.clone()))
            .collect()
    }

    /// A module that defines one element, for each game. What they share is in a file of its own.
    fn single_games(&self, sources: &Files) -> anyhow::Result<Files> {
        let entries: Vec<_> = names(&self.games).iter().map(|name| format!("parlor-{name}.js")).collect();
        self.tools.bundle(sources, &entries.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// Writes the arcade, the elements and the examples.
    pub fn write_site(&self, folder: &Path) -> anyhow::Result<()> {
        let is_for_these_games = |path: &str| {
            let page = String::from_utf8_lossy(&self.sources[path]);
            names(&self.games).iter().any(|name| page.contains(&format!("<parlor-{name}")))
        };
        let mut site = self.only(|path| match path.starts_with("examples/") {
            true => is_for_these_games(path),
            // A room's page comes from the server that has the room.
            false => !path.ends_with(".js") && !path.starts_with("room/"),
        });
        site.extend(self.tools.bundle(&self.sources, &["parlor.js", "arcade/main.js", "arcade/arcade.css"])?);
        site.extend(self.single_games(&self.sources)?);
        site.extend(self.shared.clone());
        let service_worker = [release(&site).as_bytes(), &self.sources["offline.js"]].concat();
        site.insert("offline.js".into(), service_worker);
        write(folder, &site)
    }

    /// The elements, which find their worker and their WebAssembly beside them.
    pub fn elements(&self) -> anyhow::Result<Files> {
        let mut files = self.only(|path| path.ends_with(".wasm"));
        files.extend(self.tools.bundle(&self.sources, &["parlor.js"])?);
        files.extend(self.single_games(&self.sources)?);
        files.extend(self.shared.clone());
        Ok(files)
    }

    /// The same with the worker and the WebAssembly inside JavaScript, for bundlers that follow only imports.
    pub fn inline_elements(&self) -> anyhow::Result<Files> {
        let mut sources = self.sources.clone();
        let worker = json!(String::from_utf8_lossy(&self.shared["worker.js"]));
        let address =
            format!("export default URL.createObjectURL(new Blob([{worker}], {{ type: \"text/javascript\" }}));");
        sources.insert("worker-address.js".into(), address.into());
        let mut entries = vec!["parlor.js".to_owned()];
        for name in names(&self.games) {
            let code = format!("export default async () => (await import(\"./wasm/{name}.wasm\")).default;");
            sources.insert(format!("code-{name}.js"), code.into());
            entries.push(format!("parlor-{name}.js"));
        }
        self.tools.bundle(&sources, &entries.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

/// The names of the games that these descriptions are of.
pub fn names(games: &[Value]) -> Vec<&str> {
    games.iter().filter_map(|game| game["name"].as_str()).collect()
}

/// The first line of the service worker. Any change to a file changes it, so browsers update.
fn release(site: &Files) -> String {
    let mut hasher = DefaultHasher::new();
    site.hash(&mut hasher);
    let files: Vec<_> = site.keys().filter(|path| !path.ends_with(".txt")).collect();
    format!("const RELEASE = {};\n", json!({ "version": format!("{:x}", hasher.finish()), "files": files }))
}

/// Makes these the only files in a folder.
pub fn write(folder: &Path, files: &Files) -> anyhow::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| folder.display().to_string())?;
    }
    tools::add_files(folder, files)?;
    println!("{}: {} files", folder.display(), files.len());
    Ok(())
}
