//! The files of Parlor's custom elements and arcade page, and those that are made from a catalogue.

mod declarations;

pub use declarations::declarations;

use rust_embed::Embed;
use serde_json::{Map, Value, json};
use std::borrow::Cow;

#[derive(Embed)]
#[folder = "src"]
struct Sources;

#[derive(Embed)]
#[folder = "examples"]
#[prefix = "examples/"]
struct Examples;

/// How a page reaches its host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transport {
    /// A WebSocket to the server that the files came from.
    Socket,
    /// WebAssembly in a Web Worker.
    Worker,
}

/// Every file of the site, by its path. `games` are descriptions, as the protocol gives them.
pub fn files(games: &[Value], transport: Transport) -> Vec<(String, Cow<'static, [u8]>)> {
    let paths =
        Sources::iter().chain(Examples::iter()).filter(|path| !path.ends_with(".ts") && !path.ends_with(".json"));
    let embedded =
        paths.filter_map(|path| Some((path.to_string(), Sources::get(&path).or_else(|| Examples::get(&path))?.data)));
    embedded.chain(made(games, transport).into_iter().map(|(path, code)| (path, code.into_bytes().into()))).collect()
}

/// The modules that depend on the games and the transport. Each game has its own, so that a bundle can leave it out.
fn made(games: &[Value], transport: Transport) -> Vec<(String, String)> {
    let (mut modules, mut imports, mut bare, mut whole) = (Vec::new(), String::new(), String::new(), String::new());
    for (index, game) in games.iter().enumerate() {
        let name = game["name"].as_str().unwrap_or_default();
        let code = match transport {
            Transport::Socket => "export default undefined;\n".into(),
            Transport::Worker => format!(
                "import {{ download }} from \"./transport/download.js\";\n\
                 export default () => download(new URL(\"./wasm/{name}.wasm\", import.meta.url));\n"
            ),
        };
        let described =
            format!("import code from \"./code-{name}.js\";\nexport default {{ ...{}, code }};\n", for_elements(game));
        let defined = format!(
            "import game from \"./game-{name}.js\";\nimport {{ defineElement }} from \"./element/element.js\";\n\
             defineElement(game);\n"
        );
        let kinds = [("code", code), ("game", described), ("parlor", defined)];
        modules.extend(kinds.map(|(kind, source)| (format!("{kind}-{name}.js"), source)));
        imports += &format!("import game{index} from \"./game-{name}.js\";\n");
        bare += &format!("game{index}, ");
        whole += &format!("{{ ...game{index}, ...{} }}, ", for_the_arcade(game));
    }
    let channel = if transport == Transport::Socket { "socket" } else { "worker" };
    for (path, list) in [("elements.js", bare), ("catalogue.js", whole)] {
        modules.push((path.into(), format!("{imports}export const games = [{list}];\n")));
    }
    modules.push(("transport.js".into(), format!("export * from \"./transport/{channel}.js\";\n")));
    modules
}

/// What an element reads of a description. It shows no rules and no form, and calls a method by its parameters' names.
fn for_elements(game: &Value) -> Value {
    let mut game = game.clone();
    if let Some(members) = game.as_object_mut() {
        members.retain(|name, _| !["events", "typing", "tagline", "rules", "race_choices"].contains(&name.as_str()));
    }
    for property in game["properties"]["properties"].as_object_mut().into_iter().flat_map(Map::values_mut) {
        if let Some(members) = property.as_object_mut() {
            members.retain(|name, _| ["type", "enum", "default"].contains(&name.as_str()));
        }
    }
    for method in game["methods"]["properties"].as_object_mut().into_iter().flat_map(Map::values_mut) {
        let names = method["properties"].as_object().into_iter().flat_map(Map::keys);
        *method = json!({ "properties": Map::from_iter(names.map(|name| (name.clone(), json!({})))) });
    }
    game
}

/// What the arcade reads beside that.
fn for_the_arcade(game: &Value) -> Value {
    let races = game["race_choices"].as_array().cloned().unwrap_or_default();
    json!({ "tagline": game["tagline"], "rules": game["rules"], "properties": game["properties"], "race_choices": races })
}

/// The media type of one of the site's files.
pub fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("json") => "application/json",
        Some("txt") => "text/plain; charset=utf-8",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
