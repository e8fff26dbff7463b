//! The sounds of pieces on a wooden board.

use super::synth::{Note, Wave, effect};

/// The sounds that [`samples`] knows.
pub const NAMES: &[&str] = &["move", "capture", "check", "end"];

/// A low knock under a short rattle, this many seconds in.
fn knock(start: f32, pitch: i32) -> [Note; 2] {
    [
        Note { wave: Wave::Triangle, start, length: 0.07, pitch: (pitch, pitch - 14), level: 0.55 },
        Note { wave: Wave::Noise, start, length: 0.02, pitch: (pitch + 46, pitch + 34), level: 0.2 },
    ]
}

fn chime(start: f32, pitch: i32) -> Note {
    Note { wave: Wave::Triangle, start, length: 0.3, pitch: (pitch, pitch), level: 0.22 }
}

/// Synthesises one of [`NAMES`].
pub fn samples(name: &str) -> Option<Vec<i16>> {
    Some(effect(&match name {
        "move" => knock(0.0, 58).to_vec(),
        "capture" => [knock(0.0, 68), knock(0.055, 56)].concat(),
        "check" => [&knock(0.0, 58)[..], &[chime(0.04, 83)]].concat(),
        "end" => [&knock(0.0, 58)[..], &[chime(0.1, 67), chime(0.22, 72)]].concat(),
        _ => return None,
    }))
}

#[test]
fn every_sound_is_short_and_audible() {
    for name in NAMES {
        let samples = samples(name).unwrap();
        assert!(samples.len() < super::SAMPLE_RATE as usize && samples.iter().any(|&it| it > 8000), "{name}");
    }
}
