//! From one piece to the next: clearing, scoring, garbage and spawning.

use super::{Falling, Locked, MAX_INCOMING, PREVIEWS, TopOut, Well, WellEvent};
use crate::randomizer::Randomizer;
use crate::{Landing, Piece, Spin, VISIBLE, WIDTH};

/// The most garbage that rises after one piece.
const MAX_RISE: usize = 10;

impl Well {
    /// Queues rows of garbage that have their hole in one column.
    pub fn receive(&mut self, rows: u8, hole: u8) {
        let end = MAX_INCOMING.min(self.waiting + usize::from(rows));
        self.incoming[self.waiting..end].fill(hole % WIDTH as u8);
        self.waiting = end;
    }

    pub(super) fn take_next(&mut self) -> Piece {
        let drawn = self.given.get(self.drawn).copied().unwrap_or_else(|| self.dealer.draw(&mut self.random));
        self.drawn += 1;
        self.next.rotate_left(1);
        std::mem::replace(&mut self.next[PREVIEWS - 1], drawn)
    }

    pub(super) fn spawn(&mut self, piece: Piece, listener: &mut dyn FnMut(WellEvent)) {
        let Some(place) = self.field.spawn(piece) else { return self.end(TopOut::BlockOut, listener) };
        self.falling = Some(Falling::new(Landing { place, spin: Spin::None }));
        listener(WellEvent::Spawn(piece));
    }

    fn end(&mut self, cause: TopOut, listener: &mut dyn FnMut(WellEvent)) {
        (self.falling, self.top_out) = (None, Some(cause));
        listener(WellEvent::GameOver(cause));
    }

    pub(super) fn lock(&mut self, landing: Landing, listener: &mut dyn FnMut(WellEvent)) {
        let (level, rows) = (self.level(), self.field.lock(landing.place));
        let clear = self.chain.extend(rows.count_ones() as u8, landing.spin, self.field.height() == 0);
        (self.pieces, self.hold_used, self.locked_at) = (self.pieces + 1, false, self.ticks);
        self.last_locked = Some(landing.place);
        self.score += u64::from(clear.points()) * u64::from(level);
        self.lines += u32::from(clear.lines);
        self.attack += u32::from(clear.attack());
        if rows != 0 || landing.spin != Spin::None {
            self.feat = Some(Locked { clear, rows, number: self.pieces });
        }
        listener(WellEvent::Lock(landing));
        if rows != 0 {
            let cancelled = clear.attack().min(self.incoming());
            self.forget_incoming(cancelled.into());
            listener(WellEvent::Clear(clear, clear.attack() - cancelled));
        }
        if self.level() > level {
            listener(WellEvent::Level(self.level()));
        }
        if landing.place.bottom() >= VISIBLE as i8 {
            return self.end(TopOut::LockOut, listener);
        }
        if rows == 0 && self.waiting > 0 {
            let rising = self.waiting.min(MAX_RISE);
            let spilled = self.incoming[..rising].iter().filter(|&&hole| !self.field.raise(hole.into())).count();
            self.forget_incoming(rising);
            self.risen += rising as u32;
            listener(WellEvent::Garbage(rising as u8));
            if spilled > 0 {
                return self.end(TopOut::GarbageOut, listener);
            }
        }
        let piece = self.take_next();
        self.spawn(piece, listener);
    }

    fn forget_incoming(&mut self, rows: usize) {
        self.incoming.copy_within(rows..self.waiting, 0);
        self.waiting -= rows;
    }
}
