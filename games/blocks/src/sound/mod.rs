//! The music and the sound effects.

use parlor_core::sound::synth::{Note, Wave, effect, render};

pub(crate) const NAMES: &[&str] =
    &["music", "shift", "turn", "hold", "lock", "clear", "feat", "garbage", "level", "count", "go", "win", "lose"];

/// Seconds, at 126 beats a minute.
const QUAVER: f32 = 30.0 / 126.0;

/// A bar a line: its chord's root as a MIDI number and whether it is major, then eight quavers of the tune.
/// `-` holds the note before, and `.` is a rest.
const SCORE: [(i32, bool, &str); 16] = [
    (40, false, "E5 - B4 E5 G5 - F#5 E5"),
    (36, true, "G5 - E5 C5 E5 - . G4"),
    (43, true, "B4 - D5 G5 B5 - A5 G5"),
    (38, true, "F#5 - D5 A4 D5 - - ."),
    (40, false, "E5 - B4 E5 G5 - A5 B5"),
    (36, true, "C6 - G5 E5 G5 - E5 C5"),
    (38, true, "D5 F#5 A5 - G5 F#5 E5 D5"),
    (35, true, "D#5 - F#5 - B4 - - ."),
    (36, true, ". E5 E5 G5 . E5 C5 -"),
    (38, true, ". F#5 F#5 A5 . F#5 D5 -"),
    (40, false, "G5 F#5 G5 B5 - G5 E5 -"),
    (40, false, "B4 - - D5 E5 - - ."),
    (45, false, ". C5 E5 A5 . G5 E5 -"),
    (38, true, ". D5 F#5 A5 . C6 B5 A5"),
    (35, true, "B5 - F#5 - D#5 - F#5 A5"),
    (35, true, "G5 - F#5 - D#5 - B4 ."),
];

fn pitch(name: &str) -> Option<i32> {
    let step = "C D EF G A B".find(name.get(..1)?)? as i32 + i32::from(name.contains('#'));
    Some(12 * (name.chars().last()?.to_digit(10)? as i32 + 1) + step)
}

fn note(wave: Wave, start: f32, length: f32, pitch: i32, level: f32) -> Note {
    Note { wave, start, length, pitch: (pitch, pitch), level }
}

fn slide(wave: Wave, length: f32, pitch: (i32, i32), level: f32) -> Note {
    Note { wave, start: 0.0, length, pitch, level }
}

fn music() -> Vec<i16> {
    let mut notes = Vec::new();
    for (bar, (root, is_major, tune)) in SCORE.into_iter().enumerate() {
        let tune: Vec<_> = tune.split(' ').collect();
        for (beat, name) in tune.iter().enumerate() {
            let start = (8 * bar + beat) as f32 * QUAVER;
            if let Some(pitch) = pitch(name) {
                let length = (1.3 + tune[beat + 1..].iter().take_while(|&&next| next == "-").count() as f32) * QUAVER;
                notes.push(note(Wave::Reed, start, length, pitch, 0.16));
                notes.push(note(Wave::Triangle, start + 1.5 * QUAVER, length, pitch, 0.05));
            }
            notes.push(note(Wave::Triangle, start, QUAVER, root + [0, 12, 0, 12, 7, 12, 0, 12][beat], 0.28));
            let chord = [0, 3 + i32::from(is_major), 7, 12];
            notes.push(note(Wave::Triangle, start + QUAVER / 2.0, QUAVER, root + 24 + chord[beat % 4], 0.06));
            let drum = match beat % 4 {
                0 => slide(Wave::Triangle, 0.1, (50, 24), 0.25),
                2 => slide(Wave::Noise, 0.09, (110, 100), 0.09),
                _ => slide(Wave::Noise, 0.025, (124, 124), 0.04),
            };
            notes.push(Note { start, ..drum });
        }
    }
    render((8 * SCORE.len()) as f32 * QUAVER, &notes)
}

/// Notes this many seconds apart, each ringing on under the next.
fn run(wave: Wave, spacing: f32, pitches: &[i32]) -> Vec<Note> {
    pitches
        .iter()
        .enumerate()
        .map(|(index, &pitch)| note(wave, index as f32 * spacing, 3.0 * spacing, pitch, 0.3))
        .collect()
}

pub(crate) fn samples(name: &str) -> Option<Vec<i16>> {
    let notes = match name {
        "music" => return Some(music()),
        "shift" => vec![slide(Wave::Triangle, 0.03, (71, 69), 0.25)],
        "turn" => vec![slide(Wave::Triangle, 0.06, (74, 83), 0.3)],
        "hold" => run(Wave::Triangle, 0.035, &[76, 69]),
        "lock" => vec![slide(Wave::Triangle, 0.11, (52, 31), 0.6), slide(Wave::Noise, 0.04, (100, 84), 0.15)],
        "clear" => run(Wave::Triangle, 0.05, &[76, 79, 83]),
        "feat" => run(Wave::Reed, 0.05, &[71, 76, 79, 83, 88, 91]),
        "garbage" => vec![slide(Wave::Noise, 0.25, (60, 76), 0.3), slide(Wave::Reed, 0.2, (33, 40), 0.35)],
        "level" => run(Wave::Reed, 0.09, &[74, 78, 81, 86]),
        "count" => run(Wave::Reed, 0.05, &[71]),
        "go" => run(Wave::Reed, 0.12, &[83]),
        "win" => run(Wave::Reed, 0.14, &[64, 68, 71, 76, 71, 76, 80, 88]),
        "lose" => run(Wave::Reed, 0.18, &[71, 67, 64, 63, 52]),
        _ => return None,
    };
    Some(effect(&notes))
}
