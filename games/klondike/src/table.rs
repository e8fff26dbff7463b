//! The position and its legal moves.

use crate::card::{Card, KING, Suit};
use crate::grade::Grade;
use crate::layout::{COLUMNS, Column, Layout};
use crate::moves::NO_FIT;
use crate::moves::refusal;
use crate::score::Scoring;
use crate::{Move, Pile};
use parlor_core::{Cause, Illegal};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// More moves than any winning line makes without progress.
pub(crate) const MAX_LULL: usize = 48;

/// A deal and the rules that it is played by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// Where the cards start.
    pub layout: Layout,
    /// How many cards a turn of the stock takes: 1 or 3.
    pub draw: u8,
    /// How often the player may go through the stock, if there is a limit.
    pub passes: Option<u32>,
    /// How the game is scored.
    pub scoring: Scoring,
    /// The Vegas winnings carried over from earlier games.
    #[serde(default)]
    pub(crate) carried: i32,
    /// The deal's number, if it has one.
    #[serde(default)]
    pub(crate) number: Option<u32>,
    /// Its grade, if it was dealt for that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) grade: Option<Grade>,
    /// The day that it is the deal of, counted from 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) day: Option<u32>,
}

impl Setup {
    /// An unscored game of draw 3 with no limit on passes.
    pub fn new(layout: Layout) -> Self {
        Self { layout, draw: 3, passes: None, scoring: Scoring::None, carried: 0, number: None, grade: None, day: None }
    }
}

/// What a move brings about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// Cards were turned from the stock.
    #[non_exhaustive]
    Drew {
        /// The cards, ending with the one on top.
        cards: Vec<Card>,
    },
    /// The waste was turned over.
    #[non_exhaustive]
    Redealt {
        /// The pass that begins, counted from 1.
        pass: u32,
    },
    /// A card moved, with any that lay on it.
    #[non_exhaustive]
    CardMoved {
        /// The card.
        card: Card,
        /// W for the waste, F for a foundation, or a column from 1 to 7.
        from: String,
        /// F for a foundation, or a column from 1 to 7.
        to: String,
    },
    /// A face-down card was turned up.
    #[non_exhaustive]
    TurnedUp {
        /// The card.
        card: Card,
        /// Its column, from 1 to 7.
        column: u8,
    },
}

/// A game of Klondike at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub(crate) layout: Layout,
    pub(crate) draw: u8,
    pub(crate) passes: Option<u32>,
    pub(crate) scoring: Scoring,
    pub(crate) pass: u32,
    pub(crate) score: i64,
    pub(crate) moves_made: u32,
    /// The latest moves that only rearranged the cards, each with the waste's size and the pass before it.
    pub(crate) lull: Vec<(Move, usize, u32)>,
}

impl Table {
    /// Where the cards lie.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The pass through the stock that is under way, counted from 1.
    pub fn pass(&self) -> u32 {
        self.pass
    }

    /// The score from the moves alone, before time is counted.
    pub fn score(&self) -> i64 {
        self.score
    }

    /// The number of moves so far, turns of the stock included.
    pub fn moves_made(&self) -> u32 {
        self.moves_made
    }

    /// The cards of the waste that are spread out to be seen.
    pub(crate) fn fan(&self) -> &[Card] {
        &self.layout.waste()[self.layout.turned.saturating_sub(self.draw.into())..]
    }

    pub(crate) fn is_won(&self) -> bool {
        self.layout.cards_home() == 52
    }

    pub(crate) fn may_redeal(&self) -> bool {
        self.passes.is_none_or(|passes| self.pass < passes)
    }

    /// The pile from which a card can be picked up.
    pub(crate) fn source(&self, card: Card) -> Result<Pile, Illegal> {
        if self.layout.waste().last() == Some(&card) {
            return Ok(Pile::Waste);
        }
        if self.layout.foundation(card.suit) == Some(card) {
            return Ok(Pile::Foundation);
        }
        let column = self.layout.columns.iter().position(|column| column.face_up().contains(&card));
        // One answer for every place out of reach, so that asking gives no hidden card away.
        column
            .map(|index| Pile::Column(index as u8))
            .ok_or_else(|| refusal(Cause::new("covered"), card, "is not free to move"))
    }

    /// The cards that can be picked up.
    pub(crate) fn movable(&self) -> impl Iterator<Item = (Card, Pile)> {
        let waste = self.layout.waste().last().map(|&card| (card, Pile::Waste));
        let columns = (0..).zip(&self.layout.columns);
        let built = columns.flat_map(|(index, column)| column.face_up().iter().map(move |&c| (c, Pile::Column(index))));
        let home = Suit::ALL.into_iter().filter_map(|suit| self.layout.foundation(suit));
        waste.into_iter().chain(built).chain(home.map(|card| (card, Pile::Foundation)))
    }

    /// Where a card that can be picked up may go, the foundation first.
    pub(crate) fn destinations(&self, card: Card, from: Pile) -> impl Iterator<Item = Pile> {
        let piles = [Pile::Foundation].into_iter().chain((0..COLUMNS as u8).map(Pile::Column));
        piles.filter(move |&to| self.allows(card, from, to))
    }

    fn allows(&self, card: Card, from: Pile, to: Pile) -> bool {
        match to {
            Pile::Waste => false,
            Pile::Foundation => self.layout.is_next_home(card) && !self.is_covered(card, from),
            Pile::Column(index) => self.layout.columns.get(usize::from(index)).is_some_and(|it| it.accepts(card)),
        }
    }

    fn is_covered(&self, card: Card, pile: Pile) -> bool {
        matches!(pile, Pile::Column(index) if self.layout.columns[usize::from(index)].top() != Some(card))
    }

    /// The face-down card that moving this one turns up.
    pub(crate) fn uncovered_by(&self, card: Card) -> Option<Card> {
        let column = self.layout.columns.iter().find(|column| column.face_up().first() == Some(&card))?;
        column.face_down().last().copied()
    }

    /// Whether a move takes a card from the waste, turns one up or empties a column for good.
    pub(crate) fn is_progress(&self, mv: Move) -> bool {
        let Move::Card { card, from, .. } = mv else { return false };
        let is_first =
            |column: &Column| column.face_up().first() == Some(&card) && (column.hidden > 0 || card.rank != KING);
        from == Pile::Waste || self.layout.columns.iter().any(is_first)
    }

    /// The positions since the last progress, oldest first, each with the moves that lead from it to this one.
    pub(crate) fn lull(&self) -> Vec<(Self, Vec<Move>)> {
        let (mut table, mut moves, mut earlier) = (self.clone(), Vec::new(), Vec::new());
        for &(mv, turned, pass) in self.lull.iter().rev() {
            if let Move::Card { card, from, to } = mv {
                table.apply(Move::Card { card, from: to, to: from });
            }
            (table.layout.turned, table.pass) = (turned, pass);
            moves.insert(0, mv);
            earlier.insert(0, (table.clone(), moves.clone()));
        }
        earlier
    }

    pub(crate) fn check(&self, mv: Move) -> Result<(), Illegal> {
        let Move::Card { card, from, to } = mv else {
            return match self.layout.stock() {
                _ if self.layout.talon.is_empty() => {
                    Err(Cause::NOTHING_THERE.illegal("The stock and the waste are empty."))
                }
                [] if !self.may_redeal() => {
                    Err(Cause::new("no_passes_left").illegal("That was the last pass through the stock."))
                }
                _ => Ok(()),
            };
        };
        if self.source(card)? != from {
            return Err(refusal(Cause::NOTHING_THERE, card, &format!("is not in {}", from.name())));
        }
        if self.allows(card, from, to) { Ok(()) } else { Err(refusal(NO_FIT, card, &self.objection(card, from, to))) }
    }

    /// Makes a move that is known to be legal.
    pub(crate) fn apply(&mut self, mv: Move) {
        self.moves_made += 1;
        let Move::Card { card, from, to } = mv else { return self.turn_stock() };
        let layout = &mut self.layout;
        let (mut build, mut turns_up) = (vec![card], false);
        match from {
            Pile::Waste => {
                layout.turned -= 1;
                layout.talon.remove(layout.turned);
            }
            Pile::Foundation => layout.foundations[card.suit as usize] -= 1,
            Pile::Column(index) => {
                let column = &mut layout.columns[usize::from(index)];
                let depth = column.cards.iter().position(|&other| other == card).unwrap_or(column.hidden);
                build = column.cards.split_off(depth);
                turns_up = depth > 0 && depth == column.hidden;
                column.hidden -= usize::from(turns_up);
            }
        }
        match to {
            Pile::Column(index) => layout.columns[usize::from(index)].cards.extend(build),
            _ => layout.foundations[card.suit as usize] += 1,
        }
        self.score = self.scoring.after_move(self.score, from, to, turns_up);
    }

    fn turn_stock(&mut self) {
        if self.layout.stock().is_empty() {
            self.score = self.scoring.after_redeal(self.score, self.draw, self.pass);
            (self.layout.turned, self.pass) = (0, self.pass + 1);
        } else {
            self.layout.turned += self.next_drawn().len();
        }
    }

    pub(crate) fn next_drawn(&self) -> &[Card] {
        let stock = self.layout.stock();
        &stock[..stock.len().min(self.draw.into())]
    }

    pub(crate) fn events(&self, mv: Move) -> Vec<Event> {
        match mv {
            Move::Draw if self.layout.stock().is_empty() => vec![Event::Redealt { pass: self.pass + 1 }],
            Move::Draw => vec![Event::Drew { cards: self.next_drawn().to_vec() }],
            Move::Card { card, from, to } => {
                let mut events = vec![Event::CardMoved { card, from: from.to_string(), to: to.to_string() }];
                if let (Pile::Column(index), Some(card)) = (from, self.uncovered_by(card)) {
                    events.push(Event::TurnedUp { card, column: index + 1 });
                }
                events
            }
        }
    }

    /// The moves that the cards allow, whether or not any is of use.
    pub(crate) fn possible_moves(&self) -> Vec<Move> {
        let moves = |(card, from)| self.destinations(card, from).map(move |to| Move::Card { card, from, to });
        let may_draw = !self.layout.stock().is_empty() || (self.may_redeal() && self.layout.turned > 0);
        self.movable().flat_map(moves).chain(may_draw.then_some(Move::Draw)).collect()
    }
}
