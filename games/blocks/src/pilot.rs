//! Steers the bot's piece to its aim key by key, as a person would, so that it locks at the bot's pace.

use crate::{Blocks, controller};
use crate::{Deed, Move, Step};
use parlor_core::Component;

/// From this level on, a piece that waited for the next step would fall past where it has to turn off.
const HURRIED_LEVEL: u32 = 4;
/// The most ticks between two steps, which is well within the lock delay.
const MAX_SPACING: u32 = 8;

pub(crate) fn steer(game: &mut Component<Blocks>) {
    let budget = game.properties().bot_ticks();
    while let Some(aim) = game.rules().aim(1).filter(|_| !game.rules().is_over()) {
        let well = &game.rules().wells()[1];
        let Some(path) = well.path(aim) else {
            // Giving the aim up asks the bot for another.
            let _ = game.play_joined(Move::By(1, Deed::Aim(None)));
            return;
        };
        let spacing = (budget / 6).min(MAX_SPACING);
        let is_due = well.piece_age() + (path.len() as u32 - 1) * spacing >= budget;
        let is_urgent = well.level() >= HURRIED_LEVEL && !matches!(path[0], Step::Drop | Step::Sonic | Step::Down);
        if !(is_due || is_urgent) || !controller::take(game, 1, path[0]) {
            return;
        }
    }
}
