//! Hints and outlooks from the cards that the player has seen.

use super::odds::{Stake, in_ten};
use super::{omniscient, reasons};
use crate::{Advice, Adviser, KlondikeCoach, Move, Pile, Seen, Table, solver};
use parlor_core::coach::{Hint, Outlook, Verdict};
use parlor_core::{Control, Unsolved};

/// Why the stock is turned to cards that are not known.
fn why_look(seen: &Seen) -> &'static str {
    match (seen.table.passes, solver::is_round_free(&seen.table)) {
        (_, true) => "Turn the stock: look through it once before you choose, and then you know every card in it",
        (None, _) => "Turn the stock: it is better to see more of it before you choose",
        _ => "Turn the stock: nothing on the table is worth playing first",
    }
}

/// What the plan is for, if its first move does not show that.
fn aim(seen: &Seen, moves: &[Move]) -> Option<String> {
    let [_, .., Move::Card { card, from: Pile::Column(_), .. }] = *moves else { return None };
    let before = moves[..moves.len() - 1].iter().try_fold(seen.clone(), |seen, &mv| seen.after(mv))?;
    before.table.uncovered_by(card).map(|_| format!(" The aim is to move the {} and turn up a card.", card.name()))
}

fn comparison(stake: Stake, Advice { odds, rival, .. }: &Advice) -> String {
    let own = match (stake, odds.proof) {
        (_, Some(true)) => return " This wins, however the unseen cards lie.".into(),
        (Stake::Win, Some(false)) => return " The game cannot be won, however the unseen cards lie.".into(),
        (Stake::Win, None) => format!(" This wins {}", roughly(stake.figure(odds))),
        (Stake::Money, _) => format!(" This ends the deal at {}", roughly(stake.figure(odds))),
    };
    let Some(rival) = rival else { return own + "." };
    let other = match rival.first {
        Some((card, true)) => format!("sending the {} home", card.name()),
        Some((card, false)) => format!("playing the {}", card.name()),
        None if rival.stops => "stopping here".into(),
        None => "turning the stock".into(),
    };
    match stake.figure(&rival.odds) {
        figure if figure == stake.figure(odds) => format!("{own}, and {other} is about as good."),
        figure => format!("{own}, and {other} {figure}."),
    }
}

fn roughly(figure: String) -> String {
    if figure.contains(' ') { figure } else { format!("about {figure}") }
}

pub(super) fn hint(adviser: &Adviser, table: &Table, control: &mut dyn Control) -> Result<Hint, Unsolved> {
    let seen = Seen::of(table);
    let mut advice = adviser.advise(&seen, control)?;
    if seen.unknown_count() <= 1 && advice.odds.proof == Some(true) {
        advice.moves = omniscient::steady_line(&mut KlondikeCoach::default(), &seen.table, control)?;
    }
    let (table, moves) = (&seen.table, &advice.moves);
    let first = *moves.first().ok_or(Unsolved::Impossible)?;
    let reason =
        if moves.iter().all(|&mv| mv == Move::Draw) { why_look(&seen).into() } else { reasons::of(table, moves) };
    // Every good plan begins with a card that no column needs.
    advice.rival.take_if(|_| reasons::is_plainly_right(table, first));
    let (aim, odds) = (aim(&seen, moves).unwrap_or_default(), comparison(Stake::of(table), &advice));
    Ok(Hint::new(first, format!("{reason}.{odds}{aim}"), reasons::targets(table, first)))
}

pub(super) fn outlook(adviser: &Adviser, table: &Table, control: &mut dyn Control) -> Result<Outlook, Unsolved> {
    let seen = Seen::of(table);
    let (odds, stake) = (adviser.advise(&seen, control)?.odds, Stake::of(table));
    let however = if seen.unknown_count() > 1 { ", however the unseen cards lie" } else { "" };
    let money = match stake {
        Stake::Money => format!("Good play ends this deal at about {}. ", stake.figure(&odds)),
        Stake::Win => String::new(),
    };
    Ok(match odds.proof {
        Some(true) => Outlook::proved(Verdict::Winnable, format!("You can win{however}.")),
        Some(false) => Outlook::proved(Verdict::Lost, format!("{money}No way to win is left{however}.")),
        None => {
            let words = format!("{money}Your chance is {}, by what you have seen.", in_ten(odds.chance));
            Outlook::estimate(Verdict::Unknown, words).with_chance(odds.chance)
        }
    })
}
