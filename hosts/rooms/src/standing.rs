//! A room as one guest sees it. Front ends show these words and choices, and need to know no more of rooms.

use parlor_core::two_players::Side;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// For a second player, or for someone to start the race.
    #[default]
    Waiting,
    /// The race is about to start.
    Counting,
    Playing,
    Over,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    pub game: String,
    pub is_race: bool,
    pub phase: Phase,
    /// How many games came before this one.
    pub round: u32,
    /// The guest's seat, unless the guest only watches.
    pub seat: Option<usize>,
    /// Whether the guest has a seat in a game that is theirs to go on with.
    pub may_play: bool,
    pub players: Vec<Player>,
    pub watchers: usize,
    /// The clocks or the kind of race, in words.
    pub terms: String,
    /// What is happening, in a sentence or two.
    pub notice: String,
    /// What the guest can do beside moving.
    pub choices: Vec<Choice>,
    /// Whether `record` has a finished game for the guest.
    pub has_record: bool,
    /// The time since a race started, which is below 0 while it is counted down.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race_ms: Option<i64>,
    /// What `play` and `advance` name, so that a late copy of one is not played again.
    pub epoch: usize,
    /// The save that the game starts from. A race keeps it back until it starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deal: Option<Value>,
    /// The game's moves, or in a race the guest's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<String>>,
}

impl Standing {
    /// Whether the guest's own seat is to move, in a game for two.
    pub fn is_own_turn(&self) -> bool {
        self.players.iter().any(|player| player.is_to_move && Some(player.seat) == self.seat)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Player {
    pub seat: usize,
    pub name: String,
    pub is_connected: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    pub is_to_move: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock_ms: Option<u64>,
    pub is_clock_running: bool,
    /// The share of a race that is done, if its game can tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<f32>,
    /// A racer's time, once the server has confirmed the finish.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_ms: Option<u64>,
    /// The side and the points from earlier games, or how a race is going.
    pub note: String,
}

/// A method with no parameters, as a button.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choice {
    pub method: String,
    pub label: String,
    /// What to ask first, if it cannot be taken back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// Whether someone is waiting for it.
    pub is_urgent: bool,
}

impl Choice {
    pub(crate) fn new(method: &str, label: &str) -> Self {
        Self { method: method.into(), label: label.into(), question: None, is_urgent: false }
    }

    pub(crate) fn asking(self, question: &str) -> Self {
        Self { question: Some(question.into()), ..self }
    }

    pub(crate) fn urgent(self) -> Self {
        Self { is_urgent: true, ..self }
    }
}

/// What a guest has been told of the deal and the moves, which need not be told again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Known {
    pub(crate) round: Option<u32>,
    /// The epoch, and the number of moves.
    pub(crate) line: Option<(usize, usize)>,
}
