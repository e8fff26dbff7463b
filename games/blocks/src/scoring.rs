//! What a locked piece is worth, in points and in garbage.

use crate::Spin;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What earlier pieces leave for the next clear to build on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Chain {
    /// How many pieces in a row have cleared lines.
    pub combo: u8,
    /// Whether the last clear was four lines or a spin.
    pub back_to_back: bool,
}

/// What locking a piece did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Clear {
    /// The lines cleared, which may be none.
    pub lines: u8,
    /// The spin that it locked with.
    pub spin: Spin,
    /// How many clearing pieces came directly before a clearing one.
    pub combo: u8,
    /// Whether it and the clear before were both four lines or spins.
    pub back_to_back: bool,
    /// Whether it emptied the well.
    pub perfect: bool,
}

impl Chain {
    /// Judges a locked piece, and moves the chain on.
    pub(crate) fn extend(&mut self, lines: u8, spin: Spin, perfect: bool) -> Clear {
        if lines == 0 {
            self.combo = 0;
            return Clear { lines, spin, combo: 0, back_to_back: false, perfect: false };
        }
        let difficult = lines >= 4 || spin != Spin::None;
        let clear = Clear { lines, spin, combo: self.combo, back_to_back: difficult && self.back_to_back, perfect };
        *self = Self { combo: self.combo.saturating_add(1), back_to_back: difficult };
        clear
    }
}

impl Clear {
    /// The points at level 1.
    pub fn points(self) -> u32 {
        let lines = usize::from(self.lines.min(4));
        let base = match self.spin {
            Spin::None => [0, 100, 300, 500, 800][lines],
            Spin::Mini if lines <= 2 => 100 << lines,
            _ => 400 * (lines as u32 + 1),
        };
        let perfect = if self.back_to_back && lines == 4 { 3200 } else { [0, 800, 1200, 1800, 2000][lines] };
        base * (2 + u32::from(self.back_to_back)) / 2 + 50 * u32::from(self.combo) + perfect * u32::from(self.perfect)
    }

    /// The rows of garbage that it sends.
    pub fn attack(self) -> u8 {
        const COMBO: [u8; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
        let lines = self.lines.min(4);
        let base = if self.spin == Spin::Full { 2 * lines } else { [0, 0, 1, 2, 4][usize::from(lines)] };
        if self.perfect { 10 } else { base + u8::from(self.back_to_back) + COMBO[usize::from(self.combo.min(11))] }
    }

    /// Its name, such as "T-spin double", if it has one.
    pub(crate) fn name(self) -> Option<String> {
        let lines = ["", "single", "double", "triple", "quad"][usize::from(self.lines.min(4))];
        let name = match self.spin {
            _ if self.perfect => "Perfect clear".into(),
            Spin::Full => format!("T-spin {lines}"),
            Spin::Mini => format!("Mini T-spin {lines}"),
            Spin::None => lines.get(..1)?.to_ascii_uppercase() + &lines[1..],
        };
        Some(name.trim_end().into())
    }
}

/// One row, in the units of [`gravity`].
pub(crate) const ROW: u32 = 1 << 16;

/// How far a piece falls in a tick at this level.
pub(crate) fn gravity(level: u32) -> u32 {
    let steps = level.clamp(1, 20) - 1;
    // Repeated multiplication is exact on every platform, and `powi` is not.
    let seconds_a_row = (0..steps).fold(1.0, |seconds, _| seconds * (0.8 - 0.007 * f64::from(steps)));
    ((f64::from(ROW) / (60.0 * seconds_a_row)).ceil() as u32).min(20 * ROW)
}
