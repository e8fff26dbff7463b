//! Property types that check their own range, and the properties that every component has.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use parlor_rules::Bounded;
pub use parlor_view::Color;

/// Whether a property's schema allows this JSON type.
pub fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || schema["type"].as_array().is_some_and(|names| names.iter().any(|known| known == name))
}

/// Reads a property's value as a person types it. What makes no sense stays text, for the property to refuse.
pub fn from_typed(schema: &Value, typed: &str) -> Value {
    match typed.trim().to_ascii_lowercase().as_str() {
        "" | "none" | "null" if has_type(schema, "null") => Value::Null,
        "true" | "on" | "yes" if has_type(schema, "boolean") => true.into(),
        "false" | "off" | "no" if has_type(schema, "boolean") => false.into(),
        _ if let Some(choices) = schema["enum"].as_array() => {
            let wanted = typed.trim().replace(['-', ' '], "_");
            let matches = |choice: &&Value| as_typed(choice).eq_ignore_ascii_case(&wanted);
            choices.iter().find(matches).cloned().unwrap_or_else(|| typed.into())
        }
        _ if has_type(schema, "string") => typed.into(),
        _ => crate::parse_json(typed).unwrap_or_else(|_| typed.into()),
    }
}

/// A property's value as [`from_typed`] reads it.
pub fn as_typed(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::Bool(on) => if *on { "on" } else { "off" }.into(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// The properties of every component.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct CommonProperties {
    /// # Solution pace
    /// Milliseconds between the moves of a shown solution.
    #[schemars(extend("x-steps" = PACES, "x-unit" = "ms"))]
    pub pace: Bounded<0, 10_000>,
    /// # Live outlook
    /// Say after every move whether the game can still be won.
    pub live_outlook: bool,
    /// # Background
    /// The colour behind the board, or none for the theme's own.
    pub back_color: Option<Color>,
    /// # Passive
    /// Report input as events and leave the moves to the embedding program.
    #[schemars(extend("x-embedding" = true))]
    pub passive: bool,
    /// # Real time
    /// Let the wall clock drive a game that moves by itself.
    #[schemars(extend("x-embedding" = true))]
    pub real_time: bool,
    /// # Study by itself
    /// Enter study on opening a record or looking back, and keep a finished game until a new one is asked for.
    #[schemars(extend("x-embedding" = true))]
    pub auto_study: bool,
    /// # Own preferences
    /// Take only the game's options from a save that is opened, and only until the next new game.
    #[schemars(extend("x-embedding" = true))]
    pub own_preferences: bool,
}

/// The paces that "faster" and "slower" go through.
pub(crate) const PACES: [u32; 9] = [0, 10, 30, 60, 125, 250, 500, 1000, 2000];

/// Properties that belong to the embedding program, and so stay out of saves.
pub(crate) const EMBEDDING: [&str; 4] = ["passive", "real_time", "auto_study", "own_preferences"];

impl Default for CommonProperties {
    fn default() -> Self {
        Self {
            pace: Bounded::nearest(500),
            live_outlook: false,
            back_color: None,
            passive: false,
            real_time: false,
            auto_study: false,
            own_preferences: false,
        }
    }
}
