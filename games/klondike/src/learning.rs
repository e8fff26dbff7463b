//! Klondike as an environment. The observation has no face-down card and no card of the stock.

use crate::card::Card;
use crate::layout::COLUMNS;
use crate::{Klondike, Move, Pile, Rules, Table};
use parlor_core::capability::{Learnable, Raced, Space};
use parlor_core::two_players::Side;

const CARDS: usize = 52;
/// A card goes to a column, or after those to its foundation.
const DESTINATIONS: usize = COLUMNS + 1;
const DRAW: u32 = (CARDS * DESTINATIONS) as u32;

// The rows of the observation after those of the columns.
const HOME: usize = COLUMNS;
const WASTE: usize = COLUMNS + 1;
const COUNTS: usize = COLUMNS + 2;
/// The stock's size, which is the greatest count.
const HIGHEST: u8 = 24;

impl Learnable for Klondike {
    fn space(_: &Table) -> Space {
        Space::new(DRAW as usize + 1, [1, COUNTS + 1, CARDS]).up_to(HIGHEST).within(1000)
    }

    fn actions(table: &Table, actions: &mut Vec<u32>) {
        actions.extend(table.legal_moves().into_iter().map(|mv| match mv {
            Move::Draw => DRAW,
            Move::Card { card, to: Pile::Column(column), .. } => {
                (card.index() * DESTINATIONS) as u32 + u32::from(column)
            }
            Move::Card { card, .. } => (card.index() * DESTINATIONS + COLUMNS) as u32,
        }));
    }

    fn action_move(table: &Table, action: u32) -> Option<Move> {
        if action == DRAW {
            return Some(Move::Draw);
        }
        let (index, destination) = (action as usize / DESTINATIONS, action as usize % DESTINATIONS);
        let (card, from) = table.movable().find(|(card, _)| card.index() == index)?;
        let to = if destination == COLUMNS { Pile::Foundation } else { Pile::Column(destination as u8) };
        Some(Move::Card { card, from, to })
    }

    fn observe(table: &Table, _: Side, planes: &mut [u8]) {
        let layout = table.layout();
        let mut put = |row: usize, card: Card, value: usize| planes[row * CARDS + card.index()] = value as u8;
        for (row, column) in layout.columns().iter().enumerate() {
            column.face_up().iter().for_each(|&card| put(row, card, 1));
        }
        Card::pack().filter(|card| card.rank <= layout.foundations[card.suit as usize]).for_each(|it| put(HOME, it, 1));
        (1..).zip(table.fan().iter().rev()).for_each(|(depth, &card)| put(WASTE, card, depth));
        let face_down = layout.columns().iter().map(|column| column.face_down().len());
        let passes_left = table.passes.map_or(u32::MAX, |passes| passes.saturating_sub(table.pass()));
        let counts = face_down.chain([layout.stock().len(), layout.waste().len(), passes_left as usize]);
        counts.zip(&mut planes[COUNTS * CARDS..]).for_each(|(count, cell)| *cell = count.min(HIGHEST.into()) as u8);
    }

    fn score(table: &Table) -> f32 {
        Self::progress(table)
    }
}
