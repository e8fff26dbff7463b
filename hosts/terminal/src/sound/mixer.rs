//! Adds up the music and the effects that are sounding.

use std::sync::Arc;

/// More effects than this at once are only noise, so the oldest gives way.
const MAX_VOICES: usize = 8;

#[derive(Default)]
struct Voice {
    samples: Arc<[i16]>,
    volume: f32,
    played: usize,
}

impl Voice {
    fn next(&mut self) -> f32 {
        self.played += 1;
        self.samples.get(self.played - 1).map_or(0.0, |&sample| f32::from(sample) * self.volume)
    }
}

#[derive(Default)]
pub(super) struct Mixer {
    effects: Vec<Voice>,
    /// It keeps its place through a pause.
    music: Voice,
    has_music: bool,
}

impl Mixer {
    pub fn add(&mut self, samples: Arc<[i16]>, volume: f32) {
        self.effects.drain(..self.effects.len().saturating_sub(MAX_VOICES - 1));
        self.effects.push(Voice { samples, volume, played: 0 });
    }

    pub fn set_music(&mut self, music: Option<(Arc<[i16]>, f32)>) {
        self.has_music = music.is_some();
        if let Some((samples, volume)) = music {
            self.music = Voice { samples, volume, played: self.music.played };
        }
    }

    pub fn fill(&mut self, buffer: &mut [i16]) {
        for sample in buffer {
            self.music.played %= self.music.samples.len().max(1);
            let music = if self.has_music { self.music.next() } else { 0.0 };
            *sample = (music + self.effects.iter_mut().map(Voice::next).sum::<f32>()) as i16;
        }
        self.effects.retain(|voice| voice.played < voice.samples.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn music_loops_under_effects_and_keeps_its_place_through_a_pause() {
        let (mut mixer, tune): (_, Arc<[i16]>) = (Mixer::default(), [10, 20, 30].into());
        let hear = |mixer: &mut Mixer| {
            let mut buffer = [1; 4];
            mixer.fill(&mut buffer);
            buffer
        };
        mixer.set_music(Some((tune.clone(), 0.5)));
        mixer.add([100, i16::MAX].into(), 1.0);
        assert_eq!(hear(&mut mixer), [105, i16::MAX, 15, 5]);
        mixer.set_music(None);
        assert_eq!(hear(&mut mixer), [0; 4]);
        mixer.set_music(Some((tune, 1.0)));
        assert_eq!(hear(&mut mixer), [20, 30, 10, 20]);
    }
}
