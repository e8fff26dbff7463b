//! What a guest can ask, as JSON-RPC.

use parlor_core::record::NodeId;
use parlor_core::{Cause, Input, Refusal, from_json, parse_json, text};
use parlor_host::wire::{not_a_request, not_json, reply};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// The longest message from a guest, in bytes.
pub const MAX_MESSAGE: usize = 64 << 10;

/// What may change the room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Deed {
    Play {
        #[serde(rename = "move")]
        mv: String,
        ply: usize,
        epoch: Option<usize>,
    },
    Advance {
        moves: Vec<String>,
        ply: usize,
        epoch: Option<usize>,
    },
    Resign {},
    Draw {},
    TakeBack {},
    Rematch {},
    Decline {},
    Start {},
    Rename {
        name: String,
    },
}

/// What concerns one guest's connection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Query {
    Create {
        game: String,
        properties: Option<Map<String, Value>>,
        name: Option<String>,
        seat: Option<usize>,
        token: Option<String>,
    },
    Join {
        name: Option<String>,
        token: Option<String>,
        watch: Option<bool>,
    },
    State {},
    Follow {
        scenes: Option<bool>,
    },
    Record {},
    Scene {},
    Input {
        input: Input,
    },
    Command {
        line: String,
    },
    Look {
        node: NodeId,
    },
    Qr {
        link: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Request {
    Deed(Deed),
    Query(Query),
}

/// A request, and the id that its reply must have. A notification has none, and gets no reply.
#[derive(Debug)]
pub struct Call {
    pub id: Option<String>,
    pub request: Result<Request, Refusal>,
}

impl Call {
    /// Reads a message, or gives the reply to one that is no request.
    pub fn read(message: &str) -> Result<Self, String> {
        let Value::Object(mut members) = parse_json(message).map_err(not_json)? else {
            return Err(not_a_request("null", "a room takes one request, as an object, in each message"));
        };
        let id = members.shift_remove("id").map(|id| id.to_string());
        let Some(Value::String(method)) = members.shift_remove("method") else {
            return Err(not_a_request(id.as_deref().unwrap_or("null"), "a request names its method"));
        };
        let request = match members.shift_remove("params").unwrap_or_default() {
            params @ Value::Object(_) => Request::named(&method, params),
            params if params.is_null() || params == json!([]) => Request::named(&method, json!({})),
            _ => Err(Cause::BAD_VALUE.invalid("params: expected an object of named parameters").into()),
        };
        Ok(Self { id, request })
    }

    /// The reply to a request that is refused without a look at the room.
    pub fn refuse(&self, refusal: Refusal) -> Option<String> {
        self.id.as_deref().map(|id| reply(id, Err(refusal.into())))
    }
}

impl Request {
    pub fn named(method: &str, params: Value) -> Result<Self, Refusal> {
        let tagged = json!({ method: params });
        let is_unknown = |fault: &parlor_core::Invalid| fault.to_string().starts_with("unknown variant");
        match from_json(&tagged).map(Self::Deed) {
            Err(fault) if is_unknown(&fault) => match from_json(&tagged).map(Self::Query) {
                Err(fault) if is_unknown(&fault) => Err(Refusal::UnknownMethod(text::quote(method))),
                query => Ok(query?),
            },
            deed => Ok(deed?),
        }
    }

    /// The message that asks this.
    pub fn to_message(&self, id: u64) -> String {
        let tagged = json!(self);
        let (method, params) = tagged.as_object().and_then(|tagged| tagged.iter().next()).unzip();
        json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string()
    }
}
