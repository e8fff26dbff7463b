//! A component's properties, the game's own and the common ones, read and changed as JSON.

use crate::json::to_json;
use crate::property::{CommonProperties, EMBEDDING};
use parlor_rules::{Cause, Invalid, from_json};
use parlor_text as text;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

/// The most JSON values in one property, which is copied several times on its way in.
const MAX_VALUES: usize = 100_000;

/// Plain values: every combination of them is valid here, and the game judges the rest.
#[derive(Clone, Default)]
pub(crate) struct Settings<P> {
    pub own: P,
    pub common: CommonProperties,
}

fn count_values(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(count_values).sum(),
        Value::Object(members) => members.values().map(count_values).sum(),
        _ => 1,
    }
}

fn members(properties: &impl Serialize) -> Map<String, Value> {
    match to_json(properties) {
        Value::Object(members) => members,
        _ => Map::new(),
    }
}

impl<P: Serialize + DeserializeOwned> Settings<P> {
    pub fn values(&self) -> Map<String, Value> {
        members(&self.own).into_iter().chain(members(&self.common)).collect()
    }

    /// The values that go into a save.
    pub fn saved(&self) -> Map<String, Value> {
        self.values().into_iter().filter(|(name, _)| !EMBEDDING.contains(&name.as_str())).collect()
    }

    /// The names of the game's own properties that differ in `other`.
    pub fn differences(&self, other: &P) -> Vec<String> {
        let other = members(other);
        members(&self.own).into_iter().filter(|(name, value)| other.get(name) != Some(value)).map(|it| it.0).collect()
    }

    /// These settings with `changes` applied and checked. `game` is for messages.
    pub fn changed(&self, changes: &Map<String, Value>, game: &str) -> Result<Self, Invalid> {
        let mut groups = [members(&self.own), members(&self.common)];
        for (name, value) in changes {
            let Some(slot) = groups.iter_mut().find_map(|group| group.get_mut(name)) else {
                let known: Vec<&str> = groups.iter().flat_map(Map::keys).map(String::as_str).collect();
                let (name, known) = (text::quote(name), known.join(", "));
                return Err(Cause::UNKNOWN_NAME.invalid(format!("{game} has no property {name}; it has {known}")));
            };
            if count_values(value) > MAX_VALUES {
                let words = format!("it is over the limit of {} values", text::grouped(MAX_VALUES));
                return Err(Cause::OVER_LIMIT.invalid(words).at(name));
            }
            *slot = value.clone();
        }
        let [own, common] = groups.map(Value::Object);
        Ok(Self { own: from_json(own)?, common: from_json(common)? })
    }
}
