//! Moves and refusals in words.

use crate::card::{ACE, rank_name};
use crate::{Card, Move, Pile, Table};

impl Move {
    /// Such as "7♥ to column 3".
    pub(crate) fn name(self) -> String {
        let Self::Card { card, to, .. } = self else { return "a turn of the stock".into() };
        let destination = if to == Pile::Foundation { "home".into() } else { format!("to {}", to.name()) };
        format!("{}{} {destination}", card.numeral(), ['♣', '♦', '♥', '♠'][card.suit as usize])
    }
}

impl Table {
    /// Why a card that can be picked up cannot go to a pile.
    pub(crate) fn objection(&self, card: Card, from: Pile, to: Pile) -> String {
        match to {
            _ if from == to => "is there already".into(),
            Pile::Waste => "cannot go to the waste".into(),
            Pile::Foundation if self.layout.is_next_home(card) => "cannot go home with cards on it".into(),
            Pile::Foundation => {
                format!("cannot go home before the {}", rank_name(self.layout.foundations[card.suit as usize] + 1))
            }
            Pile::Column(index) => match self.layout.columns.get(usize::from(index)).map(|column| column.top()) {
                None => "cannot go to a column that is not there".into(),
                Some(None) => "cannot go to an empty column: only a king can".into(),
                Some(Some(top)) if top.rank == ACE => "cannot go on an ace".into(),
                Some(Some(top)) => {
                    let color = if top.suit.is_red() { "black" } else { "red" };
                    format!("cannot go on the {}, which takes a {color} {}", top.name(), rank_name(top.rank - 1))
                }
            },
        }
    }

    /// Where a move takes its card, in words: "onto the eight of clubs".
    pub(crate) fn destination_in_words(&self, to: Pile) -> String {
        let Pile::Column(index) = to else { return "home".into() };
        match self.layout.columns.get(usize::from(index)).and_then(|column| column.top()) {
            Some(top) => format!("onto the {}", top.name()),
            None => format!("to {}", to.name()),
        }
    }

    /// What a move that is about to be played does.
    pub(crate) fn describe(&self, mv: Move) -> String {
        let Move::Card { card, to, .. } = mv else {
            return match self.next_drawn().last() {
                Some(top) => format!("Drew the {}.", top.name()),
                None => "Turned the waste over.".into(),
            };
        };
        let turned =
            self.uncovered_by(card).map_or(String::new(), |under| format!(", turning up the {}", under.name()));
        let verb = if to == Pile::Foundation { "Sent" } else { "Moved" };
        format!("{verb} the {} {}{turned}.", card.name(), self.destination_in_words(to))
    }
}
