//! The reference page. What all of the games share is stated once.

use super::{fields, kind, members};
use parlor_core::property::as_typed;
use parlor_core::{Description, text};
use serde_json::Value;
use std::io::{self, Write};

const HEADINGS: [&str; 4] = [
    "| property | values | default | meaning |\n|---|---|---|---|",
    "| method | result | does |\n|---|---|---|",
    "| event | when |\n|---|---|",
    "| action | keys | does |\n|---|---|---|",
];

/// The rows under each of the headings.
type Tables = [Vec<String>; 4];

fn row(cells: &[&str]) -> String {
    let cells: Vec<_> = cells.iter().map(|cell| cell.replace('\n', " ").replace('|', "\\|")).collect();
    format!("| {} |", cells.join(" | "))
}

fn tables(game: &Description) -> Tables {
    let about = |schema: &Value| schema["description"].as_str().unwrap_or_default().to_owned();
    let property = |(name, schema): (&String, &Value)| {
        let deals = if schema["x-model"] == true { " A change deals a new game." } else { "" };
        let default = text::shorten(&as_typed(&schema["default"]), 40);
        row(&[&format!("`{name}`"), &kind(schema), &default, &(about(schema) + deals)])
    };
    let method = |(name, schema): (&String, &Value)| {
        let result = schema.get("x-result").map(kind).unwrap_or_default();
        row(&[&format!("`{name}({})`", fields(schema)), &result, &about(schema)])
    };
    let event = |(name, schema): (&String, &Value)| row(&[&format!("`{name}({})`", fields(schema)), &about(schema)]);
    let actions = game.actions.iter().map(|action| {
        let keys: Vec<_> = action.keys.iter().map(|key| format!("`{key}`")).collect();
        row(&[&format!("`{}`", action.name), &keys.join(" "), action.label])
    });
    [
        members(&game.properties).map(property).collect(),
        members(&game.methods).map(method).collect(),
        members(&game.events).map(event).collect(),
        actions.collect(),
    ]
}

fn write_tables(output: &mut impl Write, tables: &Tables, is_shown: impl Fn(usize, &String) -> bool) -> io::Result<()> {
    for (index, (heading, rows)) in HEADINGS.iter().zip(tables).enumerate() {
        let rows: Vec<_> = rows.iter().filter(|row| is_shown(index, row)).map(String::as_str).collect();
        if !rows.is_empty() {
            writeln!(output, "\n{heading}\n{}", rows.join("\n"))?;
        }
    }
    Ok(())
}

pub(super) fn write(output: &mut impl Write, games: &[Description]) -> io::Result<()> {
    let all: Vec<_> = games.iter().map(tables).collect();
    // One game may replace a common method with its own.
    let is_common = |index: usize, row: &String| {
        all.len() > 2 && all.iter().filter(|tables| !tables[index].contains(row)).count() <= 1
    };
    writeln!(output, "# Reference\n\nThis page is the output of `parlor describe --markdown`.")?;
    writeln!(output, "A `?` marks a parameter or a field that may be missing.")?;
    if let [first, _, _, ..] = all.as_slice() {
        writeln!(output, "\n## Every component")?;
        write_tables(output, first, is_common)?;
    }
    for (game, tables) in games.iter().zip(&all) {
        let name = game.info.name;
        writeln!(output, "\n## {}\n\n`{name}`, or `<parlor-{}>`", game.info.title, name.replace('_', "-"))?;
        write_tables(output, tables, |index, row| !(is_common(index, row) && all[0][index].contains(row)))?;
    }
    Ok(())
}
