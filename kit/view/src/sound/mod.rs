//! Sound, which a game synthesises and a front end plays.

pub mod board;
#[doc(hidden)]
pub mod synth;

use schemars::JsonSchema;
use serde::Serialize;

/// The samples in a second of a game's sound, which has one channel.
pub const SAMPLE_RATE: u32 = 22_050;

/// One of a game's sounds, to be played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Cue {
    /// Its name among `Info::sounds`.
    pub name: &'static str,
    /// How loud, from 0 to 1.
    pub volume: f32,
}

impl Cue {
    /// A sound at a volume.
    pub fn new(name: &'static str, volume: f32) -> Self {
        Self { name, volume }
    }
}
