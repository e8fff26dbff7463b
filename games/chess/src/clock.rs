//! Turns the time that passes into moves, so that the clocks are part of the history.

use crate::Chess;
use crate::{Act, Deed};
use parlor_core::Component;
use std::time::Duration;

pub(crate) const TICK: Duration = Duration::from_millis(100);

/// A tick would wipe out the moves that are being looked through, and stop a solution. So the clock waits for the coach.
pub(crate) fn is_running(game: &Component<Chess>) -> bool {
    let is_coached = game.is_showing() || (game.is_busy() && !game.is_computers_turn());
    game.rules().is_clock_running() && !game.view.is_editing && game.session().undone().is_empty() && !is_coached
}

/// Takes time off a running clock. A tick becomes part of the move before it, which a loss on time must not be.
pub(crate) fn run(game: &mut Component<Chess>, time: Duration) {
    let is_up = game.rules().time_left(game.rules().board().turn()).is_some_and(|left| left <= time);
    // Both are legal while the clock runs.
    let _ = game.play_joined(if is_up { Deed::Flag.into() } else { Act::tick(time.as_millis() as u32) });
}

/// Where no pulses come, as in line-by-line play, charges the time since the last change all at once.
pub(crate) fn catch_up(game: &mut Component<Chess>) {
    let time = game.elapsed().saturating_sub(game.view.changed_at);
    if is_running(game) && !game.common_properties().real_time && time >= TICK {
        run(game, time);
    }
}
