//! How the piece in play moves: by steps, by gravity, and until its lock delay runs out.

use super::{Well, WellEvent};
use crate::scoring::{ROW, gravity};
use crate::{Landing, Place, Spin, Step, reach};

const LOCK_DELAY: u8 = 30;
const MAX_RESETS: u8 = 15;

/// The piece in play.
#[derive(Clone, Copy, Debug)]
pub(super) struct Falling {
    pub now: Landing,
    /// How far gravity has taken it into the next row.
    fallen: u32,
    lowest: i8,
    /// The lock timer's restarts, counted from its first contact at this depth.
    resets: Option<u8>,
    rested: u8,
}

impl Falling {
    pub fn new(now: Landing) -> Self {
        Self { now, fallen: 0, lowest: now.place.bottom(), resets: None, rested: 0 }
    }

    fn go(&mut self, place: Place, spin: Spin) {
        self.now = Landing { place, spin };
        if place.bottom() < self.lowest {
            (self.lowest, self.resets, self.rested) = (place.bottom(), None, 0);
        }
    }
}

impl Well {
    /// Whether a step would do anything.
    pub fn allows(&self, step: Step) -> bool {
        self.falling().is_some_and(|now| match step {
            Step::Drop => true,
            Step::Hold => self.may_hold(),
            _ => step.applied(&self.field, now.place).is_some(),
        })
    }

    /// Takes a step. False if it was blocked, and then nothing has changed.
    pub fn step(&mut self, step: Step, listener: &mut dyn FnMut(WellEvent)) -> bool {
        let Some(mut falling) = self.falling.filter(|_| self.allows(step)) else { return false };
        let from = falling.now.place;
        if step == Step::Hold {
            let incoming = self.held.replace(from.piece).unwrap_or_else(|| self.take_next());
            self.hold_used = true;
            self.spawn(incoming, listener);
            return true;
        }
        let descends = matches!(step, Step::Down | Step::Sonic | Step::Drop);
        if let Some((there, spin)) = step.applied(&self.field, from) {
            if descends {
                self.score += (from.y - there.y) as u64 * if step == Step::Drop { 2 } else { 1 };
                falling.fallen = 0;
            } else if let Some(resets) = falling.resets.or(self.is_grounded(from).then_some(0))
                && resets < MAX_RESETS
            {
                (falling.resets, falling.rested) = (Some(resets + 1), 0);
            }
            falling.go(there, spin);
        }
        self.falling = Some(falling);
        if step == Step::Drop {
            self.lock(falling.now, listener);
        }
        true
    }

    /// The steps that lock a piece there, through the hold if it is not the one in play.
    pub fn path(&self, landing: Landing) -> Option<Vec<Step>> {
        let now = self.falling()?;
        let direct = (now.place.piece == landing.place.piece).then(|| reach::path(&self.field, now, landing));
        direct.flatten().or_else(|| {
            let steps = reach::path(&self.field, self.swapped_in()?, landing)?;
            Some([Step::Hold].into_iter().chain(steps).collect())
        })
    }

    /// Where the piece that a hold brings would appear.
    pub(crate) fn swapped_in(&self) -> Option<Landing> {
        let place = self.field.spawn(self.held.unwrap_or(self.next[0])).filter(|_| self.may_hold())?;
        Some(Landing { place, spin: Spin::None })
    }

    /// Takes the piece to a landing and locks it, scoring as one hard drop. False if it cannot get there.
    pub fn place(&mut self, landing: Landing, listener: &mut dyn FnMut(WellEvent)) -> bool {
        let Some(path) = self.path(landing) else { return false };
        if path[0] == Step::Hold {
            self.step(Step::Hold, listener);
        }
        let fall = self.falling().map_or(0, |now| now.place.bottom() - landing.place.bottom());
        self.score += 2 * fall.max(0) as u64;
        self.lock(landing, listener);
        true
    }

    /// Lets a sixtieth of a second pass.
    pub fn tick(&mut self, listener: &mut dyn FnMut(WellEvent)) {
        let Some(mut falling) = self.falling else { return };
        self.ticks = self.ticks.saturating_add(1);
        falling.fallen += gravity(self.level());
        while falling.fallen >= ROW
            && let Some(lower) = self.field.shifted(falling.now.place, (0, -1))
        {
            falling.fallen -= ROW;
            falling.go(lower, Spin::None);
        }
        let is_grounded = self.is_grounded(falling.now.place);
        if is_grounded {
            (falling.fallen, falling.rested) = (0, falling.rested + 1);
            falling.resets.get_or_insert(0);
        }
        self.falling = Some(falling);
        if is_grounded && (falling.rested >= LOCK_DELAY || falling.resets == Some(MAX_RESETS)) {
            self.lock(falling.now, listener);
        }
    }

    pub(crate) fn is_grounded(&self, place: Place) -> bool {
        !self.field.fits(place.moved((0, -1)))
    }
}
