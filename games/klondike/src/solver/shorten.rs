//! Makes a winning line shorter, by small changes that are each replayed.

use super::cards::{Cards, each};
use super::position::{Deal, Position, Step};

/// A winning line, with the position and the number of moves before each step and after the last.
struct Line<'a> {
    deal: &'a Deal,
    steps: Vec<Step>,
    before: Vec<(Position, u32)>,
    trial: Vec<Step>,
}

pub(super) fn shorten(deal: &Deal, start: Position, steps: Vec<Step>) -> Vec<Step> {
    let mut line = Line { deal, steps, before: vec![(start, 0)], trial: Vec::new() };
    line.replay(0);
    loop {
        let length = line.length();
        let mut index = 0;
        while index < line.steps.len() {
            if !(line.drop_detour(index) || line.take_in_passing(index) || line.put_off(index)) {
                index += 1;
            }
        }
        if line.length() == length {
            return line.steps;
        }
    }
}

impl Line<'_> {
    fn length(&self) -> u32 {
        self.before[self.before.len() - 1].1
    }

    fn replay(&mut self, from: usize) {
        self.before.truncate(from + 1);
        let (mut position, mut length) = self.before[from];
        for &step in &self.steps[from..] {
            length += 1 + position.try_step(self.deal, step).unwrap_or(0);
            self.before.push((position, length));
        }
    }

    /// Replays from `from` without the steps at `skipped`, and with `added` before the step at its index. Keeps the
    /// change if the line rejoins the old one sooner.
    fn try_change(&mut self, from: usize, skipped: &[usize], added: Option<(usize, Step)>) -> bool {
        let (mut position, mut length) = self.before[from];
        let settled = skipped.iter().fold(added.map_or(from, |(place, _)| place), |last, &index| last.max(index));
        self.trial.clear();
        for index in from..=self.steps.len() {
            let (old_position, old_length) = self.before[index];
            if index > settled && position.is_like(&old_position) {
                if length >= old_length {
                    return false;
                }
                self.steps.splice(from..index, self.trial.drain(..));
                self.replay(from);
                return true;
            }
            let kept = self.steps.get(index).filter(|_| !skipped.contains(&index));
            for step in
                added.filter(|&(place, _)| place == index).map(|(_, step)| step).into_iter().chain(kept.copied())
            {
                let Some(turns) = position.try_step(self.deal, step) else { return false };
                length += 1 + turns;
                self.trial.push(step);
            }
        }
        false
    }

    fn next_of_card(&self, card: Cards, from: usize) -> Option<usize> {
        (from..self.steps.len()).find(|&index| self.steps[index].card == card)
    }

    /// Leaves out a step that the card's next one makes needless, or both of them.
    fn drop_detour(&mut self, index: usize) -> bool {
        let Some(next) = self.next_of_card(self.steps[index].card, index + 1) else { return false };
        let step = self.steps[next];
        self.try_change(index, &[index, next], None)
            || self.try_change(index, &[index], None)
            || self.try_change(index, &[index, next], Some((index, step)))
    }

    fn turns_at(&self, index: usize) -> u32 {
        self.before[index + 1].1 - self.before[index].1 - 1
    }

    /// Plays a card that comes up on the way to this step's card, in place of coming back for it.
    fn take_in_passing(&mut self, index: usize) -> bool {
        let (turns, Position { tableau, talon, .. }) = (self.turns_at(index), self.before[index].0);
        let playable = self.deal.cards(talon.cards) & (tableau.next_home() | tableau.placeable());
        for card in each(if turns == 0 { 0 } else { playable }) {
            let is_nearer = talon.turns_to(self.deal.slot(card)).is_some_and(|other| other < turns);
            let Some(later) = self.next_of_card(card, index).filter(|_| is_nearer) else { continue };
            let step = self.steps[later];
            if self.try_change(index, &[later], Some((index, step)))
                || (step.goes_home && self.try_change(index, &[], Some((index, Step { card, goes_home: false }))))
            {
                return true;
            }
        }
        false
    }

    /// Takes this step's card from the talon after a later one.
    fn put_off(&mut self, index: usize) -> bool {
        let step = self.steps[index];
        if self.turns_at(index) == 0 {
            return false;
        }
        let end = self.next_of_card(step.card, index + 1).unwrap_or(self.steps.len() - 1);
        (index + 2..=end).any(|place| self.turns_at(place) > 0 && self.try_change(index, &[index], Some((place, step))))
    }
}
