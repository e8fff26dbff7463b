//! A solution that is being played out, a move at a time.

use parlor_rules::solver::{Line, Progress};
use parlor_text as text;
use std::collections::VecDeque;
use std::time::Duration;

/// The most moves played between two looks at the input, which keeps `abort` prompt at any pace.
const MAX_BURST: usize = 200;

#[derive(Default)]
pub(crate) struct Showing {
    moves: VecDeque<String>,
    continues: bool,
    shown: usize,
    since_last: Duration,
    is_paused: bool,
    is_skipped: bool,
}

impl Showing {
    /// Its first move is due at once.
    pub fn new(pace: Duration) -> Self {
        Self { since_last: pace, ..Self::default() }
    }

    pub fn queue(&mut self, line: Line<String>) {
        (self.moves, self.continues) = (line.moves.into(), line.continues);
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.is_skipped &= !is_paused;
    }

    /// Makes every move due at once, those of later stretches too.
    pub fn skip(&mut self) {
        (self.is_skipped, self.is_paused) = (true, false);
    }

    fn pace(&self, chosen: Duration) -> Duration {
        if self.is_skipped { Duration::ZERO } else { chosen }
    }

    pub fn until_next_move(&self, pace: Duration) -> Option<Duration> {
        (!self.is_paused && !self.moves.is_empty()).then(|| self.pace(pace).saturating_sub(self.since_last))
    }

    /// Lets time pass, and gives how many moves have become due.
    pub fn advance(&mut self, passed: Duration, pace: Duration) -> usize {
        if self.is_paused {
            return 0;
        }
        let pace = self.pace(pace);
        self.since_last += passed;
        let due = self.since_last.as_millis().checked_div(pace.as_millis()).unwrap_or(u128::MAX);
        if due > 0 {
            self.since_last = Duration::from_millis((self.since_last.as_millis() % pace.as_millis().max(1)) as u64);
        }
        due.min(MAX_BURST as u128) as usize
    }

    pub fn take_move(&mut self) -> Option<String> {
        self.moves.pop_front().inspect(|_| self.shown += 1)
    }

    pub fn is_exhausted(&self) -> bool {
        self.moves.is_empty()
    }

    /// Whether the solver has more, once these moves are played.
    pub fn continues(&self) -> bool {
        self.continues
    }

    pub fn progress(&self) -> Progress {
        let (words, total) = (format!("Move {}", text::grouped(self.shown)), self.shown + self.moves.len());
        match self.continues {
            true => Progress::new(words),
            false => Progress::counted(format!("{words} of {}", text::grouped(total)), self.shown, total),
        }
    }
}
