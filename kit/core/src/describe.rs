//! A component's description: all that a front end or a program needs in order to use it.

use crate::component::CommonMethod;
use crate::event::CommonEvent;
use crate::json::schema;
use crate::property::CommonProperties;
use crate::{Game, Info};
use parlor_rules::Rules;
use parlor_view::action::Action;
use parlor_view::grid;
use parlor_view::style::{BASE_SHEET, Swatch, Symbol};
use serde::Serialize;
use serde_json::{Map, Value, json};

/// A game's properties, methods and events as JSON Schemas, with its keys, help and style.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Description {
    /// The names and the help.
    #[serde(flatten)]
    pub info: &'static Info,
    /// The schema of an object with a member for each property.
    pub properties: Value,
    /// The same for each method's parameters. `x-result` is the schema of what a method returns.
    pub methods: Value,
    /// The same for each event's fields.
    pub events: Value,
    /// The game's own actions, then the common ones.
    pub actions: Vec<Action>,
    /// The colours that the style sheet uses.
    pub palette: Vec<Swatch>,
    /// CSS for the scene.
    pub sheet: String,
    /// The drawings that the scene uses by name.
    pub symbols: Vec<Symbol>,
}

/// Describes a game.
pub fn describe<G: Game>() -> Description {
    assemble(
        G::INFO,
        schema::<G::Properties>(),
        schema::<G::Method>(),
        [schema::<<G::Rules as Rules>::Event>(), schema::<G::Event>()],
        G::symbols(),
    )
}

fn assemble(info: &'static Info, own: Value, methods: Value, events: [Value; 2], symbols: Vec<Symbol>) -> Description {
    let mut properties = members(&own);
    properties.extend(members(&schema::<CommonProperties>()));
    properties.values_mut().for_each(list_choices);
    for name in info.model_properties {
        if let Some(property) = properties.get_mut(*name) {
            property["x-model"] = true.into();
        }
    }
    if !info.coached {
        for name in ["pace", "live_outlook"] {
            properties[name]["x-embedding"] = true.into();
        }
    }
    let mut methods: Map<_, _> = variants(&methods).filter_map(method).collect();
    for (name, common) in variants(&schema::<CommonMethod>()).filter_map(method) {
        methods.entry(name).or_insert(common);
    }
    let events = events.iter().chain([&schema::<CommonEvent>()]).flat_map(variants).filter_map(event).collect();
    let object = |members: Map<_, _>| json!({ "type": "object", "properties": members, "additionalProperties": false });
    let grid_sheet = if info.grid { grid::sheet(info.all_swatches()) } else { String::new() };
    Description {
        info,
        properties: object(properties),
        methods: object(methods),
        events: object(events),
        actions: info.all_actions().copied().collect(),
        palette: info.all_swatches().copied().collect(),
        sheet: format!("{BASE_SHEET}{grid_sheet}{}", info.sheet),
        symbols,
    }
}

/// Gives a property whose values are documented one by one a plain `enum` as well, for front ends to read.
fn list_choices(property: &mut Value) {
    let values =
        |variant: &Value| variant["enum"].as_array().cloned().unwrap_or_else(|| vec![variant["const"].clone()]);
    let choices: Vec<Value> = variants(property).flat_map(values).collect();
    if !choices.is_empty() && choices.iter().all(Value::is_string) {
        property["type"] = "string".into();
        property["enum"] = choices.into();
    }
}

fn members(object: &Value) -> Map<String, Value> {
    object["properties"].as_object().cloned().unwrap_or_default()
}

fn variants(schema: &Value) -> impl Iterator<Item = &Value> {
    schema["oneOf"].as_array().into_iter().flatten()
}

/// A method's variant is `{name: params}`.
fn method(variant: &Value) -> Option<(String, Value)> {
    let (name, mut params) = members(variant).into_iter().next()?;
    for key in ["description", "x-result"] {
        if let Some(value) = variant.get(key) {
            params[key] = value.clone();
        }
    }
    Some((name, params))
}

/// An event's variant has its name in the field `event`.
fn event(variant: &Value) -> Option<(String, Value)> {
    let mut fields = variant.clone();
    let tag = fields.get_mut("properties")?.as_object_mut()?.shift_remove("event")?;
    if let Some(required) = fields.get_mut("required").and_then(Value::as_array_mut) {
        required.retain(|name| name != "event");
    }
    Some((tag["const"].as_str()?.to_owned(), fields))
}
