//! From the search's choices to steps, and from steps to moves on the table.

use super::cards::{self, Cards, bit, each};
use super::choices::Choice;
use super::position::{Deal, Position, Step};
use super::tableau::Tableau;
use crate::{Card, Move, Pile, Table};
use std::collections::BTreeSet;

/// The tableaux that shifts lead to, nearest first, each with the index of the one before it. It ends early at one
/// that is wanted, and says so.
pub(super) fn explore_shifts(start: Tableau, is_wanted: impl Fn(&Tableau) -> bool) -> (Vec<(Tableau, usize)>, bool) {
    let (mut found, mut seen, mut index) = (vec![(start, 0)], BTreeSet::from([start.home]), 0);
    if is_wanted(&start) {
        return (found, true);
    }
    while let Some(&(tableau, _)) = found.get(index) {
        for next in each(tableau.shiftable()).map(|card| tableau.shifted(card)).filter(|next| seen.insert(next.home)) {
            found.push((next, index));
            if is_wanted(&next) {
                return (found, true);
            }
        }
        index += 1;
    }
    (found, false)
}

/// The fewest shifts that lead to a tableau that is wanted, and that tableau.
pub(super) fn shifts_to(start: Tableau, is_wanted: impl Fn(&Tableau) -> bool) -> (Vec<Step>, Tableau) {
    let (found, _) = explore_shifts(start, is_wanted);
    let (mut shifts, mut index) = (Vec::new(), found.len() - 1);
    while index > 0 {
        let (tableau, before) = found[index];
        let card = tableau.home ^ found[before].0.home;
        shifts.push(Step { card, goes_home: tableau.home & card != 0 });
        index = before;
    }
    shifts.reverse();
    (shifts, found[found.len() - 1].0)
}

/// Every step of a win: the choices, the shifts between them, and the last cards' way home.
pub(super) fn steps(deal: &Deal, mut position: Position, choices: &[Choice]) -> Vec<Step> {
    let mut steps = Vec::new();
    for choice in choices {
        steps.extend(shifts_to(position.tableau, |tableau| tableau.home == choice.home).0);
        steps.push(choice.step);
        position = choice.played_from(&position, deal);
    }
    loop {
        let outcome = |card: Cards| {
            let (mut next, step) = (position, Step { card, goes_home: true });
            next.try_step(deal, step).map(|turns| (turns, step, next))
        };
        let options = each(position.tableau.next_home()).filter_map(outcome);
        let Some((_, step, next)) = options.min_by_key(|(turns, step, _)| (*turns, cards::card(step.card).rank)) else {
            return steps;
        };
        steps.push(step);
        position = next;
    }
}

/// The moves of a win.
pub(super) fn moves(table: &Table, steps: &[Step]) -> Option<Vec<Move>> {
    let mut player = Player::new(table);
    player.take(steps)?;
    player.table.is_won().then_some(player.moves)
}

pub(super) struct Player {
    table: Table,
    pub moves: Vec<Move>,
}

impl Player {
    pub fn new(table: &Table) -> Self {
        Self { table: table.clone(), moves: Vec::new() }
    }

    /// Carries steps out, with the turns of the stock and the hops between twins.
    pub fn take(&mut self, steps: &[Step]) -> Option<()> {
        for (index, step) in steps.iter().enumerate() {
            let card = cards::card(step.card);
            if self.table.layout.talon.contains(&card) {
                while self.table.layout.waste().last() != Some(&card) {
                    self.play(Move::Draw);
                }
            }
            let from = self.table.source(card).ok()?;
            if !step.goes_home {
                self.place(card, from, &steps[index..])?;
                continue;
            }
            if let Pile::Column(column) = from {
                let build = self.table.layout.columns[usize::from(column)].face_up();
                if let Some(&above) = build.iter().skip_while(|&&other| other != card).nth(1) {
                    self.place(above, from, &[])?;
                }
            }
            self.play(Move::Card { card, from, to: Pile::Foundation });
        }
        Some(())
    }

    fn play(&mut self, mv: Move) {
        self.table.apply(mv);
        self.moves.push(mv);
    }

    /// Puts a card on a column. Of two twins it takes the one that stays longer, which may save a hop.
    fn place(&mut self, card: Card, from: Pile, coming: &[Step]) -> Option<()> {
        let columns = (0..).zip(&self.table.layout.columns).filter(|(_, column)| column.accepts(card));
        let stay = |top: Card| coming.iter().position(|step| step.goes_home && step.card == bit(top));
        let (index, _) = columns.min_by_key(|(_, column)| std::cmp::Reverse(column.top().and_then(stay)))?;
        self.play(Move::Card { card, from, to: Pile::Column(index) });
        Some(())
    }
}
