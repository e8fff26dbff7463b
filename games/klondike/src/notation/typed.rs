//! Moves as people type them.

use crate::card::{ACE, KING};
use crate::moves::NO_FIT;
use crate::{Card, Move, Pile, Table};
use parlor_core::{Cause, Illegal, text};

/// Reads `newcard`, `move CARD [CARD | COLUMN]`, `moveace CARD`, `moveking CARD`, or a move's own text.
pub(crate) fn read_typed(table: &Table, typed: &str) -> Result<Move, Illegal> {
    let lowered = typed.to_ascii_lowercase();
    let words: Vec<_> =
        lowered.split([' ', '\t', ',']).filter(|word| !["", "to", "on", "onto"].contains(word)).collect();
    let card_of =
        |word: &str| word.parse::<Card>().map_err(|illegal| Cause::UNREADABLE_MOVE.illegal(format!("{illegal}.")));
    let (card, to) = match words[..] {
        ["newcard" | "draw" | "d"] => return Ok(Move::Draw),
        [written] if written.contains(':') => return written.parse(),
        ["moveace", card] => (of_rank(card_of(card)?, ACE, "an ace")?, Pile::Foundation),
        ["moveking", card] => (of_rank(card_of(card)?, KING, "a king")?, empty_column(table)?),
        ["move", card] => (card_of(card)?, Pile::Foundation),
        ["move", card, onto] => match onto.parse().ok().and_then(Pile::named) {
            Some(pile) => (card_of(card)?, pile),
            None => (card_of(card)?, pile_under(table, card_of(card)?, card_of(onto)?)?),
        },
        _ => {
            let forms = "newcard, move CARD CARD, move CARD, moveace CARD or moveking CARD";
            return Err(Cause::UNREADABLE_MOVE.illegal(format!("{} is not a move. Type {forms}.", text::quote(typed))));
        }
    };
    Ok(Move::Card { card, from: table.source(card)?, to })
}

fn of_rank(card: Card, rank: u8, name: &str) -> Result<Card, Illegal> {
    if card.rank == rank {
        Ok(card)
    } else {
        Err(Cause::UNREADABLE_MOVE.illegal(format!("The {} is not {name}.", card.name())))
    }
}

fn empty_column(table: &Table) -> Result<Pile, Illegal> {
    let index = table.layout.columns.iter().position(|column| column.cards.is_empty());
    index.map(|index| Pile::Column(index as u8)).ok_or_else(|| Cause::OCCUPIED.illegal("No column is empty."))
}

/// The pile that has `onto` on top.
fn pile_under(table: &Table, card: Card, onto: Card) -> Result<Pile, Illegal> {
    if table.layout.foundation(onto.suit) == Some(onto) {
        let refusal = || NO_FIT.illegal(format!("That foundation takes only {}.", onto.suit.name()));
        return (card.suit == onto.suit).then_some(Pile::Foundation).ok_or_else(refusal);
    }
    let index = table.layout.columns.iter().position(|column| column.top() == Some(onto));
    let refusal =
        || Cause::UNREACHABLE.illegal(format!("The {} is not on top of a column or a foundation.", onto.name()));
    index.map(|index| Pile::Column(index as u8)).ok_or_else(refusal)
}
