//! From a plan to moves on the table.

use super::known::Known;
use super::plans::allows;
use super::ranking::{Candidate, End};
use crate::solver::cards::Cards;
use crate::solver::line::{Player, explore_shifts, shifts_to};
use crate::solver::position::Step;
use crate::solver::tableau::Tableau;
use crate::{Move, Pile, Seen, solver};

/// The same tableau from whichever of its shifts one starts, so that advice does not waver while they are played.
pub(super) fn steady(known: Known) -> Known {
    let tableaux = explore_shifts(known.tableau, |_| false).0.into_iter().map(|(tableau, _)| tableau);
    let tableau = tableaux.max_by_key(|it| (it.home.count_ones(), it.home)).unwrap_or(known.tableau);
    Known { tableau, ..known }
}

/// A plan's steps, each after the fewest shifts that it needs. The second result is whether the last shows a card.
fn steps(mut known: Known, plan: &Candidate) -> (Vec<Step>, bool) {
    let (mut steps, mut shows) = (Vec::new(), false);
    let leads_to = |tableau: Tableau, home: Cards| explore_shifts(tableau, |it| it.home == home).1;
    for &(step, planned) in &plan.stages {
        let (shifts, tableau) = shifts_to(known.tableau, |&tableau| {
            let mut after = known;
            after.tableau = tableau;
            allows(&tableau, step) && {
                after.advance(step);
                leads_to(after.tableau, planned.home)
            }
        });
        steps.extend(shifts.into_iter().chain([step]));
        known.tableau = tableau;
        shows = known.advance(step).is_some();
    }
    if let End::Rests(home) = plan.end {
        steps.extend(shifts_to(known.tableau, |it| it.home.count_ones() >= home.count_ones()).0);
    }
    (steps, shows)
}

/// A plan's moves, up to the first that shows an unknown card.
fn bare_moves(seen: &Seen, plan: &Candidate) -> Option<Vec<Move>> {
    let ((steps, shows), mut player) = (steps(Known::of(seen), plan), Player::new(&seen.table));
    player.take(&steps)?;
    let mut moves = player.moves;
    if matches!(plan.end, End::Shows(_)) && !shows {
        let mut later = moves.iter().try_fold(seen.clone(), |seen, &mv| seen.after(mv));
        while let Some(seen) = later {
            moves.push(Move::Draw);
            later = seen.after(Move::Draw);
        }
    }
    Some(moves)
}

/// The same, after sending home the cards that lie ready and that no column needs.
pub(super) fn moves(seen: &Seen, plan: &Candidate) -> Option<Vec<Move>> {
    let table = &seen.table;
    let is_tidying = |&mv: &Move| {
        let is_safe = matches!(mv, Move::Card { card, to: Pile::Foundation, .. } if solver::is_safe(table, card));
        is_safe && !table.is_progress(mv)
    };
    let tidied = table.possible_moves().into_iter().find(is_tidying).and_then(|first| {
        let rest = moves(&seen.after(first)?, plan)?;
        let comes_back = rest.iter().any(|mv| matches!(mv, Move::Card { from: Pile::Foundation, .. }));
        (!comes_back).then(|| [vec![first], rest].concat())
    });
    tidied.or_else(|| bare_moves(seen, plan))
}
