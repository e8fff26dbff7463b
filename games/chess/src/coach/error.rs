//! Says in a player's words what an error allowed and what it missed.

use super::tactic::{Gain, Play};
use crate::{Act, Board, Deed, Move, rules};
use parlor_core::text;
use parlor_core::two_players::{Assessment, Explanation, Judgement, Lead};

/// A longer mate is named, and only begun.
const SHOWN_PLIES: usize = 7;
/// Material is the reason only if the better line does better by this much, in hundredths of a pawn.
const DIFFERENCE: i32 = 75;

fn moves(assessed: &Assessment<Act>) -> impl Iterator<Item = Move> {
    assessed.line.iter().map_while(|act| if let Deed::Move(mv) = act.deed { Some(mv) } else { None })
}

fn mate(moves: i32) -> String {
    format!("mate in {}", text::count(moves, "move"))
}

fn allowed(played: &Play, board: &Board, gain: Gain) -> String {
    let (spoils, line) = (played.spoils(!board.turn(), gain.plies), played.written(1, gain.plies));
    match (played.hanging(1, gain), played.device(1, gain)) {
        (Some(piece), _) => format!("It leaves {piece} hanging: {}.", played.written(1, 2)),
        (_, Some(device)) => format!("It allows {}, which wins {spoils}: {line}.", device.words),
        _ => format!("It loses {spoils}: {line}."),
    }
}

/// `takes_it_too` if the error took the same piece in a worse way.
fn missed(best: &Play, board: &Board, gain: Gain, takes_it_too: bool) -> String {
    let spoils = best.spoils(board.turn(), gain.plies);
    match (best.hanging(0, gain), best.device(0, gain)) {
        (Some(piece), _) if takes_it_too => format!("It takes {piece} with the wrong piece."),
        (Some(piece), _) => format!("It misses the chance to take {piece}."),
        (_, Some(device)) => format!("It misses {}, which wins {spoils}.", device.words),
        _ => format!("It misses a way to win {spoils}."),
    }
}

pub(super) fn explain(board: &Board, act: &Act, judgement: &Judgement<Act>) -> Explanation {
    let Deed::Move(mv) = act.deed else { return Explanation::default() };
    let (us, side) = (board.turn(), rules::side(board.turn()));
    let best = Play::new(board, moves(&judgement.before));
    let played = Play::new(board, std::iter::once(mv).chain(moves(&judgement.after)));
    let [before, after] = [&judgement.before, &judgement.after].map(|it| it.lead.map(|lead| lead.seen_by(side)));
    // The engine's line may give up material for nothing once the game is lost, so the scores must agree with it.
    let is_borne_out = |gain: &Gain| match (before, after) {
        (Some(Lead::Hundredths(before)), Some(Lead::Hundredths(after))) => {
            3 * (before - after) >= gain.value && best.outcome(us) >= played.outcome(us) + DIFFERENCE
        }
        _ => false,
    };
    let allowed = match after {
        Some(Lead::WinsIn(moves @ ..0)) => {
            Some(format!("It allows {}: {}.", mate(-moves), played.written(1, 1 + SHOWN_PLIES)))
        }
        _ if board.check(mv).is_ok_and(|ply| board.after(ply).in_stalemate()) => Some("It gives stalemate.".into()),
        _ => played
            .gain(!us)
            .filter(|gain| is_borne_out(gain) && best.outcome(us) > -gain.value)
            .map(|gain| allowed(&played, board, gain)),
    };
    let missed = match before {
        Some(Lead::WinsIn(moves @ 1..)) => Some(format!("It misses {}.", mate(moves))),
        _ => {
            best.gain(us).filter(|gain| is_borne_out(gain) && played.outcome(us) < gain.value && allowed.is_none()).map(
                |gain| missed(&best, board, gain, moves(&judgement.before).next().is_some_and(|best| best.to == mv.to)),
            )
        }
    };
    Explanation::new(allowed, missed)
}
