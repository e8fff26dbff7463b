//! What the display remembers between inputs. It is not saved.

use crate::finesse::Finesse;
use crate::{Match, repeat};

/// The falling-block game as a component.
#[derive(Clone, Debug, Default)]
pub struct Blocks {
    pub(crate) stage: Stage,
    pub(crate) held: [repeat::Held; 2],
    pub(crate) heard: Heard,
    /// The first player's.
    pub(crate) finesse: Finesse,
    pub(crate) replay: Option<Replay>,
}

/// Whether the clock runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Nobody has pressed a key yet.
    #[default]
    Waiting,
    /// This many ticks of the countdown are left.
    Counting(u32),
    Running,
}

pub(crate) const COUNTDOWN: Stage = Stage::Counting(3 * BEAT);

/// The pieces, the level and the risen garbage of each well, when last looked at.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heard(pub [[u32; 3]; 2]);

#[derive(Clone, Debug)]
pub(crate) struct Replay {
    pub position: Match,
    pub speed: u32,
    /// The index of the next move, and the ticks that have been spent on it.
    pub(crate) next: usize,
    pub(crate) spent: u32,
}

/// The ticks of each number of the countdown.
pub(crate) const BEAT: u32 = 30;
