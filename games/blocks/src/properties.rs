//! The options.

use crate::{Dealing, Mode, TICKS_A_SECOND};
use parlor_core::property::Bounded;
use parlor_core::two_players::{Level, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The falling-block game's own properties.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Properties {
    /// # Mode
    /// Marathon is 150 lines, sprint 40 against the clock, and ultra two minutes. Dig clears ten rows of garbage.
    /// Practice has undo and no gravity.
    pub mode: Mode,
    /// # Opponent
    /// Who has the second well of a battle.
    pub opponent: Seat,
    /// # Bot's skill
    /// From 1, which slips often, to 8.
    pub bot_level: Level,
    /// # Bot's pace
    /// Pieces a minute.
    #[schemars(extend("x-steps" = [20, 30, 45, 60, 80, 100, 130, 180, 240, 300]))]
    pub bot_pace: Bounded<20, 300>,
    /// # Rounds to win
    /// The battles that win a match.
    pub rounds: Bounded<1, 9>,
    /// # First level
    /// How fast pieces fall at the start.
    pub start_level: Bounded<1, 20>,
    /// # Randomizer
    /// How pieces are chosen: in bags of seven, with equal chances, or as on the NES or in TGM.
    pub randomizer: Dealing,
    /// # Next pieces
    /// How many are shown.
    pub previews: Bounded<1, 5>,
    /// # Hold
    /// Lets a piece be put aside for later.
    pub hold: bool,
    /// # Ghost
    /// Shows where the piece would land.
    pub ghost: bool,
    /// # Repeat delay
    /// How long left or right is held before it repeats (DAS).
    #[schemars(extend("x-steps" = DELAYS, "x-unit" = "ms"))]
    pub repeat_delay: Bounded<0, 500>,
    /// # Repeat interval
    /// The time between repeats (ARR). With 0 the piece goes straight to the wall.
    #[schemars(extend("x-steps" = INTERVALS, "x-unit" = "ms"))]
    pub repeat_interval: Bounded<0, 200>,
    /// # Soft drop
    /// How many times faster than gravity a piece falls while down is held.
    #[schemars(extend("x-steps" = SOFT_DROPS, "x-unit" = "×"))]
    pub soft_drop: Bounded<2, 1200>,
    /// # Player 2's repeat delay
    /// The same for the second person in a battle.
    #[schemars(extend("x-steps" = DELAYS, "x-unit" = "ms"))]
    pub repeat_delay_2: Bounded<0, 500>,
    /// # Player 2's repeat interval
    /// The same for the second person in a battle.
    #[schemars(extend("x-steps" = INTERVALS, "x-unit" = "ms"))]
    pub repeat_interval_2: Bounded<0, 200>,
    /// # Player 2's soft drop
    /// The same for the second person in a battle.
    #[schemars(extend("x-steps" = SOFT_DROPS, "x-unit" = "×"))]
    pub soft_drop_2: Bounded<2, 1200>,
    /// # Volume
    /// Of the music and the effects.
    #[schemars(extend("x-steps" = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100], "x-unit" = "%"))]
    pub volume: Bounded<0, 100>,
    /// # Music
    /// Plays a tune during the game.
    pub music: bool,
    /// # Mute
    /// Silences everything.
    pub muted: bool,
}

const DELAYS: [u32; 11] = [50, 67, 83, 100, 117, 133, 150, 167, 200, 267, 333];
const INTERVALS: [u32; 8] = [0, 8, 17, 33, 50, 67, 83, 100];
const SOFT_DROPS: [u32; 7] = [6, 10, 20, 30, 40, 60, 1200];

pub(crate) const MODEL: &[&str] =
    &["mode", "opponent", "bot_level", "bot_pace", "rounds", "start_level", "randomizer", "previews", "hold"];

impl Default for Properties {
    fn default() -> Self {
        Self {
            mode: Mode::Marathon,
            opponent: Seat::Person,
            bot_level: Level::default(),
            bot_pace: Bounded::nearest(45),
            rounds: Bounded::nearest(3),
            start_level: Bounded::nearest(1),
            randomizer: Dealing::Bag,
            previews: Bounded::nearest(5),
            hold: true,
            ghost: true,
            repeat_delay: Bounded::nearest(167),
            repeat_interval: Bounded::nearest(33),
            soft_drop: Bounded::nearest(20),
            repeat_delay_2: Bounded::nearest(167),
            repeat_interval_2: Bounded::nearest(33),
            soft_drop_2: Bounded::nearest(20),
            volume: Bounded::nearest(50),
            music: true,
            muted: false,
        }
    }
}

/// How one player's held keys repeat.
#[derive(Clone, Copy)]
pub(crate) struct Handling {
    pub delay_ticks: u32,
    pub interval_ms: u32,
    pub soft_drop: u32,
}

impl Properties {
    pub(crate) fn has_bot(&self) -> bool {
        self.mode == Mode::Battle && self.opponent == Seat::Computer
    }

    /// The ticks that the bot spends on a piece.
    pub(crate) fn bot_ticks(&self) -> u32 {
        60 * TICKS_A_SECOND / self.bot_pace.get()
    }

    pub(crate) fn handling(&self, player: usize) -> Handling {
        let (delay, interval, soft_drop) = [
            (self.repeat_delay, self.repeat_interval, self.soft_drop),
            (self.repeat_delay_2, self.repeat_interval_2, self.soft_drop_2),
        ][player];
        let delay_ticks = (delay.get() * TICKS_A_SECOND + 500) / 1000;
        Handling { delay_ticks, interval_ms: interval.get(), soft_drop: soft_drop.get() }
    }

    /// From 0 to 1, or none for silence.
    pub(crate) fn loudness(&self) -> Option<f32> {
        (!self.muted && self.volume.get() > 0).then(|| self.volume.get() as f32 / 100.0)
    }
}
