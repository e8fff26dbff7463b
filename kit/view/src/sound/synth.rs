//! A small synthesiser: three waveforms and noise, each note with a quick rise and a fade.

use super::SAMPLE_RATE;

const RATE: f32 = SAMPLE_RATE as f32;
/// Seconds. A note that starts at full strength clicks.
const RISE: f32 = 0.004;

#[derive(Clone, Copy)]
pub enum Wave {
    Triangle,
    /// A square with sloping sides, which is less harsh and hardly aliases.
    Reed,
    Noise,
}

/// One note. Its pitch slides from the first MIDI number to the second.
#[derive(Clone, Copy)]
pub struct Note {
    pub wave: Wave,
    pub start: f32,
    pub length: f32,
    pub pitch: (i32, i32),
    pub level: f32,
}

fn hertz(pitch: i32) -> f32 {
    const SEMITONE: f32 = 1.059_463_1;
    (0..pitch).fold(8.175_799, |hertz, _| hertz * SEMITONE)
}

/// Mixes notes into this many seconds. A note that runs over the end goes on at the start, so that loops are smooth.
pub fn render(seconds: f32, notes: &[Note]) -> Vec<i16> {
    let (mut mix, mut noise) = (vec![0.0_f32; (seconds * RATE).ceil() as usize], 1_u32);
    let total = mix.len();
    for note in notes {
        let (first, count) = ((note.start * RATE) as usize, (note.length * RATE) as usize);
        let (from, to, mut phase) = (hertz(note.pitch.0), hertz(note.pitch.1), 0.25_f32);
        let mut hiss = 0.0;
        for index in 0..count {
            let progress = index as f32 / count as f32;
            phase += (from + (to - from) * progress) / RATE;
            // Noise takes a new value once a cycle, which gives it a pitch.
            if phase >= 1.0 {
                noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                (phase, hiss) = (phase - 1.0, (noise >> 16) as f32 / 32768.0 - 1.0);
            }
            let triangle = 4.0 * (phase - 0.5).abs() - 1.0;
            let value = match note.wave {
                Wave::Triangle => triangle,
                Wave::Reed => (2.5 * triangle).clamp(-1.0, 1.0),
                Wave::Noise => hiss,
            };
            let envelope = (index as f32 / (RISE * RATE)).min(1.0) * (1.0 - progress) * (1.0 - 0.4 * progress);
            mix[(first + index) % total] += value * envelope * note.level;
        }
    }
    mix.into_iter().map(|value| (value * f32::from(i16::MAX)) as i16).collect()
}

/// Mixes notes into a sound that ends with the last of them.
pub fn effect(notes: &[Note]) -> Vec<i16> {
    render(notes.iter().fold(0.0, |end, note| f32::max(end, note.start + note.length)), notes)
}
