//! The eight levels of play.
//!
//! A weak level does not play random moves. Like a weak player, it looks only a little way ahead, misjudges
//! positions, and at the very bottom overlooks that a piece can be taken.

use crate::board::square::several;
use crate::board::{Color, Position, mix_bits};

/// How a level falls short of full strength.
#[derive(Clone, Copy)]
pub struct Handicap {
    pub depth: i32,
    pub nodes: u64,
    /// The most by which a position is misjudged, in hundredths of a pawn.
    blur: u64,
    /// How many positions in a hundred are judged without a look at their captures.
    blindness: u64,
    seed: u64,
}

impl Handicap {
    pub fn new(level: u8, seed: u64) -> Self {
        let (depth, nodes, blur, blindness) = match level {
            ..=1 => (1, u64::MAX, 220, 50),
            2 => (1, u64::MAX, 130, 4),
            3 => (2, 2_000, 110, 0),
            4 => (4, 600, 90, 0),
            5 => (6, 1_850, 50, 0),
            6 => (i32::MAX, 6_700, 25, 0),
            7 => (i32::MAX, 32_000, 10, 0),
            _ => (i32::MAX, u64::MAX, 0, 0),
        };
        Self { depth, nodes, blur, blindness, seed }
    }

    pub fn is_none(&self) -> bool {
        self.blur == 0
    }

    /// An error that is more often small than large. There is none against a bare king, or the game would never end.
    #[inline]
    pub fn misjudgement(&self, position: &Position, key: u64) -> i32 {
        if self.is_none() || !Color::BOTH.iter().all(|&color| several(position.side(color))) {
            return 0;
        }
        // Even a weak player knows how a game begins.
        let unmoved = u64::from((position.occupied() & 0xffff_0000_0000_ffff).count_ones());
        let blur = (self.blur * (35 - unmoved).min(12) / 12).max(self.blur.min(25));
        let random = mix_bits(key ^ self.seed);
        let part = |bits: u64| (((bits & 0xffff) * blur) >> 16) as i32;
        part(random) - part(random >> 16)
    }

    #[inline]
    pub fn overlooks_captures(&self, key: u64) -> bool {
        self.blindness > 0 && mix_bits(!key ^ self.seed) % 100 < self.blindness
    }
}
