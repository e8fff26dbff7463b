//! The keys that one player holds down, and the steps that they repeat.

use crate::properties::Handling;
use crate::scoring::{ROW, gravity};
use crate::{HEIGHT, Step, TICKS_A_SECOND, WIDTH};

#[derive(Clone, Debug, Default)]
pub(crate) struct Held {
    /// Left and right, in the order that they went down. The last one repeats.
    sideways: Vec<Step>,
    /// The ticks since that one took over.
    ticks: u32,
    /// While down is held, how far it has taken the piece into the next row.
    lowered: Option<u32>,
}

impl Held {
    pub fn is_idle(&self) -> bool {
        self.sideways.is_empty() && self.lowered.is_none()
    }

    pub fn press(&mut self, step: Step) {
        match step {
            Step::Left | Step::Right => {
                self.sideways.retain(|&other| other != step);
                self.sideways.push(step);
                self.ticks = 0;
            }
            Step::Down => self.lowered = Some(0),
            _ => {}
        }
    }

    pub fn release(&mut self, step: Step) {
        if self.sideways.last() == Some(&step) {
            self.ticks = 0;
        }
        self.sideways.retain(|&other| other != step);
        self.lowered = self.lowered.filter(|_| step != Step::Down);
    }

    /// Lets a tick pass, and gives each step that is due with how many times.
    pub fn tick(&mut self, handling: Handling, level: u32) -> [(Step, u32); 2] {
        self.ticks = self.ticks.saturating_add(1);
        let repeats = |ticks: u32| {
            let charged = u64::from(ticks.checked_sub(handling.delay_ticks.max(1))?);
            (charged * 1000).checked_div(u64::from(handling.interval_ms * TICKS_A_SECOND)).map(|more| more + 1)
        };
        let shifts = match self.sideways.last() {
            Some(&way) if self.ticks >= handling.delay_ticks => {
                let due = repeats(self.ticks).map(|now| now - repeats(self.ticks - 1).unwrap_or(0));
                (way, due.map_or(WIDTH as u32, |due| due as u32))
            }
            _ => (Step::Left, 0),
        };
        let rows = self.lowered.as_mut().map_or(0, |lowered| {
            let total = *lowered + gravity(level).saturating_mul(handling.soft_drop).min(HEIGHT as u32 * ROW);
            *lowered = total % ROW;
            total / ROW
        });
        [shifts, (Step::Down, rows)]
    }
}
