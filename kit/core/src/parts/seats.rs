//! When a computer player is to be asked for its move.

use parlor_rules::two_players::Seats;
use std::time::Duration;

/// The least time between a person's move and the computer's, unless the pace is quicker.
const REPLY_DELAY: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(crate) struct ComputerSeat {
    /// It is asked once about a position, so that one that was stopped stays stopped.
    was_asked: bool,
    /// The player is stepping through moves that its reply would wipe out.
    is_waiting: bool,
}

impl ComputerSeat {
    /// Whether it has yet to be asked about this position. From now on it has.
    pub fn is_due(&mut self) -> bool {
        !std::mem::replace(&mut self.was_asked, true)
    }

    pub fn ask_again(&mut self) {
        self.was_asked = false;
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    pub fn set_waiting(&mut self, is_waiting: bool) {
        self.is_waiting = is_waiting;
    }

    /// How long its move is withheld from the time that it was asked for, so that a person can follow the game.
    pub fn delay(seats: Seats, pace: Duration) -> Duration {
        if seats.lone_person().is_some() { pace.min(REPLY_DELAY) } else { pace }
    }
}
