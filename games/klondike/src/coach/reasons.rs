//! Why the first move of a line is played.

use crate::spot::Spot;
use crate::{Card, Move, Pile, Table, solver};
use parlor_core::text;

/// The first move and its reason, in words.
pub(super) fn of(table: &Table, line: &[Move]) -> String {
    match *line {
        [Move::Card { card, from, to }, ref rest @ ..] => {
            format!("Move the {} {}: {}", card.name(), table.destination_in_words(to), why(table, card, from, to, rest))
        }
        _ => why_draw(table, line),
    }
}

/// The scene's targets that a move concerns.
pub(super) fn targets(table: &Table, mv: Move) -> Vec<String> {
    let spots = match mv {
        Move::Draw => vec![Spot::Stock],
        Move::Card { card, from, to } => vec![Spot::holding(card, from), Spot::receiving(table, card, to)],
    };
    spots.iter().map(Spot::to_string).collect()
}

/// Whether a move sends home a card of a column that no column needs.
pub(super) fn is_plainly_right(table: &Table, mv: Move) -> bool {
    matches!(mv, Move::Card { card, from: Pile::Column(_), to: Pile::Foundation } if solver::is_safe(table, card))
}

fn why_draw(table: &Table, line: &[Move]) -> String {
    let action = if table.layout.stock().is_empty() { "Turn the waste over" } else { "Turn the stock" };
    let turns = line.iter().take_while(|&&mv| mv == Move::Draw).count();
    match line.get(turns) {
        Some(Move::Card { card, .. }) => {
            format!("{action}: the {} is {} away", card.name(), text::count(turns, "turn"))
        }
        _ => action.into(),
    }
}

fn why(table: &Table, card: Card, from: Pile, to: Pile, rest: &[Move]) -> String {
    let build = match from {
        Pile::Column(index) => table.layout.columns[usize::from(index)].face_up(),
        _ => &[],
    };
    let beneath = build.iter().take_while(|&&other| other != card).last();
    // The card that the line next puts on the same pile, unless this one leaves first.
    let follower = rest.iter().find_map(|&mv| match mv {
        Move::Card { card: other, .. } if other == card => Some(None),
        Move::Card { card: other, to: pile, .. }
            if pile == to && (to != Pile::Foundation || other.suit == card.suit) =>
        {
            Some(Some(other))
        }
        _ => None,
    });
    match (beneath, follower.flatten()) {
        _ if table.uncovered_by(card).is_some() => "it turns up a card".into(),
        _ if is_plainly_right(table, Move::Card { card, from, to }) => "no column needs it".into(),
        (Some(beneath), _) => format!("it frees the {}", beneath.name()),
        _ if !build.is_empty() => "it empties a column".into(),
        (_, Some(follower)) => format!("the {} will go on it", follower.name()),
        _ if from == Pile::Waste => "it opens up the waste".into(),
        _ => "the moves that follow need it there".into(),
    }
}
