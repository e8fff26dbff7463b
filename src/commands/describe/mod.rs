//! `parlor describe`.

mod markdown;

use crate::output::{Outcome, Understood, stdout, usage};
use parlor_core::Description;
use parlor_core::property::as_typed;
use parlor_host::Catalogue;
use serde_json::{Value, json};
use std::io::{self, Write};

#[derive(clap::Args)]
#[group(id = "describe")]
pub struct Arguments {
    /// The game's name [default: every game]
    game: Option<String>,
    /// Print JSON Schemas, a game a line
    #[arg(long)]
    json: bool,
    /// Print a reference page in Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

pub fn run(arguments: &Arguments, catalogue: &Catalogue) -> Outcome {
    let entries = match &arguments.game {
        Some(game) => std::slice::from_ref(catalogue.find(game).map_err(usage)?),
        None => catalogue.entries(),
    };
    let (mut output, descriptions) = (stdout(), entries.iter().map(|entry| entry.describe()).collect::<Vec<_>>());
    match arguments {
        Arguments { markdown: true, .. } => markdown::write(&mut output, &descriptions)?,
        Arguments { json: true, .. } => descriptions.iter().try_for_each(|it| writeln!(output, "{}", json!(it)))?,
        _ => descriptions.iter().try_for_each(|description| write_words(&mut output, description))?,
    }
    output.flush()?;
    Ok(Understood::All)
}

fn members(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn write_words(output: &mut impl Write, description: &Description) -> io::Result<()> {
    let mut entry = |heading: String, schema: &Value| match schema["description"].as_str() {
        Some(about) => writeln!(output, "  {heading}\n      {}", about.replace('\n', " ")),
        None => writeln!(output, "{heading}"),
    };
    let info = description.info;
    entry(format!("{} ({}): {}\n\nProperties", info.title, info.name, info.tagline), &Value::Null)?;
    for (name, schema) in members(&description.properties) {
        let deals = if schema["x-model"] == true { "; a change deals a new game" } else { "" };
        entry(format!("{name}: {} (default {}{deals})", kind(schema), schema["default"]), schema)?;
    }
    for (title, group) in [("Methods", &description.methods), ("Events", &description.events)] {
        entry(format!("\n{title}"), &Value::Null)?;
        for (name, schema) in members(group) {
            let result = schema.get("x-result").map_or(String::new(), |result| format!(" -> {}", kind(result)));
            entry(format!("{name}({}){result}", fields(schema)), schema)?;
        }
    }
    entry(String::new(), &Value::Null)
}

/// An object's fields, with `?` after those that may be missing.
fn fields(schema: &Value) -> String {
    let is_required =
        |name: &str| schema["required"].as_array().is_some_and(|names| names.iter().any(|known| known == name));
    members(schema)
        .map(|(name, _)| format!("{name}{}", if is_required(name) { "" } else { "?" }))
        .collect::<Vec<_>>()
        .join(", ")
}

/// A schema in a few words.
fn kind(schema: &Value) -> String {
    let either = |choices: &[Value]| {
        choices.iter().map(|it| if it.is_null() { "null".into() } else { as_typed(it) }).collect::<Vec<_>>().join(" | ")
    };
    match (&schema["enum"], &schema["type"]) {
        (Value::Array(choices), _) | (_, Value::Array(choices)) => either(choices),
        _ if schema.get("maximum").is_some() => format!("{} to {}", schema["minimum"], schema["maximum"]),
        _ if schema.get("items").is_some() => format!("list of {}", kind(&schema["items"])),
        _ if schema.get("properties").is_some() => format!("{{{}}}", fields(schema)),
        (_, Value::String(name)) => name.clone(),
        _ => "any".into(),
    }
}
