//! What a display reports, and what a game's controller makes of it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::{Map, Value};

/// Something that the player did, in terms of a scene's targets and a game's actions.
///
/// An input never changes the model by itself. With the `passive` property set, it only raises events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields, remote = "Self")]
#[non_exhaustive]
pub enum Input {
    /// A click or tap.
    Click {
        /// None outside every target.
        target: Option<String>,
    },
    /// The second click of a quick pair, reported after its `Click`.
    DoubleClick {
        /// What was clicked.
        target: String,
    },
    /// The start of a drag.
    Grab {
        /// What is picked up.
        target: String,
    },
    /// The end of a drag.
    Drop {
        /// What was picked up.
        from: String,
        /// Where it was let go.
        to: String,
    },
    /// A drag over targets that can be swept, reported whole each time that it reaches another.
    Sweep {
        /// The targets so far, in order.
        targets: Vec<String>,
        /// Whether Shift or Ctrl is held, to add them to the ones that were selected before.
        #[serde(default)]
        adds: bool,
    },
    /// The pointer moved.
    Hover {
        /// None outside every target.
        target: Option<String>,
    },
    /// The keyboard cursor was put on a target.
    Focus {
        /// Where it now is.
        target: String,
    },
    /// A key of a move that is being typed, in a game with `move_starts`.
    Type {
        /// A character, `Backspace` or `Enter`.
        key: String,
    },
    /// The key or button of an action went down.
    Action {
        /// The action's name.
        action: String,
    },
    /// The key or button of a held action came up.
    Release {
        /// The action's name.
        action: String,
    },
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// A client with one struct for all inputs sends the fields that it does not use as null.
impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut fields = Map::deserialize(deserializer)?;
        fields.retain(|_, value| !value.is_null());
        Self::deserialize(Value::Object(fields)).map_err(D::Error::custom)
    }
}

impl Input {
    /// The input for the action of this name.
    pub fn action(name: &str) -> Self {
        Self::Action { action: name.into() }
    }
}

/// What a game's controller is asked to act on. Dragging, tap-then-tap and the keyboard all arrive as `Drop`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gesture<'a> {
    /// A click on a target that cannot be picked up.
    Click(&'a str),
    /// A double click on any target.
    DoubleClick(&'a str),
    /// The first target was put on the second.
    Drop(&'a str, &'a str),
    /// A drag has passed over these targets, and whether they add to an earlier selection.
    Sweep(&'a [String], bool),
    /// One of the game's own actions.
    Action(&'a str),
    /// The end of one of the game's held actions.
    Release(&'a str),
}

#[test]
fn an_input_has_exactly_its_own_fields() {
    use serde_json::json;
    let drop = Input::Drop { from: "a".into(), to: "b".into() };
    for input in [drop, Input::Click { target: None }, Input::action("undo"), Input::Grab { target: "a".into() }] {
        assert_eq!(parlor_rules::from_json(json!(input)), Ok(input));
    }
    let padded = json!({ "type": "action", "action": "undo", "target": null });
    assert_eq!(parlor_rules::from_json(padded), Ok(Input::action("undo")));
    for bad in [json!({ "type": "drop", "from": "a" }), json!({ "type": "click", "to": "a" }), json!({ "type": "x" })] {
        assert!(parlor_rules::from_json::<Input>(bad).is_err());
    }
}
