//! What a room's log holds. Times are milliseconds of the servers' shared clock, which stands while none of them runs.

use crate::{Deal, Terms};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "entry", rename_all = "snake_case", deny_unknown_fields)]
pub enum Entry {
    /// The first entry, and the only one that is.
    Opened {
        terms: Box<Terms>,
        deal: Deal,
        seat: usize,
        name: String,
        key: String,
    },
    Seated {
        seat: usize,
        name: String,
        key: String,
        at: u64,
    },
    Renamed {
        seat: usize,
        name: String,
    },
    /// A rematch.
    Dealt {
        deal: Deal,
    },
    Moved {
        #[serde(rename = "move")]
        mv: String,
        at: u64,
    },
    Offered {
        seat: usize,
        offer: Offer,
    },
    Declined,
    /// The game goes back to this many moves.
    TookBack {
        ply: usize,
        at: u64,
    },
    Ended {
        ending: Ending,
        at: u64,
    },
    /// A race will start then.
    Counting {
        until: u64,
    },
    Started {
        at: u64,
    },
    /// A racer kept this many moves, and made these after them.
    Advanced {
        seat: usize,
        ply: usize,
        moves: Vec<String>,
        at: u64,
    },
    GaveUp {
        seat: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Offer {
    Draw,
    TakeBack,
    Rematch,
}

/// An end that the position does not show. The number is the loser's seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Resigned(usize),
    OutOfTime(usize),
    Agreed,
}
