//! Hints and outlooks from real winning lines, with every card in view.

use super::reasons;
use crate::{KlondikeCoach, Move, Table};
use parlor_core::coach::{Hint, Outlook, Verdict};
use parlor_core::{Control, Solver, Unsolved, text};

const CONFESSION: &str = "The coach sees the hidden cards.";

/// A winning line. It goes on with the one that the player's last moves have followed, because a fresh line at every
/// move could lead round and round the stock.
pub(super) fn steady_line(
    coach: &mut KlondikeCoach,
    table: &Table,
    control: &mut dyn Control,
) -> Result<Vec<Move>, Unsolved> {
    let fresh = coach.solve(table, control)?.moves;
    for (earlier, since) in table.lull() {
        match coach.solve(&earlier, control) {
            Ok(line) if line.moves.starts_with(&since) => return Ok(line.moves[since.len()..].to_vec()),
            Err(Unsolved::Limit) => break,
            Err(Unsolved::Aborted) => return Err(Unsolved::Aborted),
            _ => {}
        }
    }
    Ok(fresh)
}

pub(super) fn hint(coach: &mut KlondikeCoach, table: &Table, control: &mut dyn Control) -> Result<Hint, Unsolved> {
    let line = steady_line(coach, table, control)?;
    let &mv = line.first().ok_or(Unsolved::Impossible)?;
    Ok(Hint::new(mv, format!("{}. {CONFESSION}", reasons::of(table, &line)), reasons::targets(table, mv)))
}

pub(super) fn outlook(
    coach: &mut KlondikeCoach,
    table: &Table,
    control: &mut dyn Control,
) -> Result<Outlook, Unsolved> {
    match coach.solve(table, control) {
        Ok(line) => {
            let words = format!("You can still win, in {}. {CONFESSION}", text::count(line.moves.len(), "move"));
            Ok(Outlook::proved(Verdict::Winnable, words))
        }
        Err(Unsolved::Impossible) => Ok(Outlook::proved(Verdict::Lost, format!("No way to win is left. {CONFESSION}"))),
        Err(stop) => Err(stop),
    }
}
