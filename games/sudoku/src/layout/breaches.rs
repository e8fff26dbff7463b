//! The rules that digits break, in words.

use super::{House, Kind, Layout, Narrowed, Source};
use crate::Digits;
use crate::digits::symbol;

impl Layout {
    /// A house in which another cell holds `digit`, and that cell.
    pub(crate) fn holder(&self, digits: &[u8], index: usize, digit: u8) -> Option<(&House, usize)> {
        let holds = |&&other: &&usize| other != index && digit != 0 && digits[other] == digit;
        self.houses_of(index).find_map(|house| Some((house, *house.cells.iter().find(holds)?)))
    }

    /// How `digit` in this cell would spoil its cage's sum, in words.
    pub(crate) fn spoilt_sum(&self, digits: &[u8], index: usize, digit: u8) -> Option<String> {
        let cage = self.house_of(index, Kind::Cage).filter(|_| digit != 0)?;
        let (mut total, mut blanks) = (0, 0);
        for &cell in &cage.cells {
            let digit = if cell == index { digit } else { digits[cell] };
            (total, blanks) = (total + u32::from(digit), blanks + u32::from(digit == 0));
        }
        let more = if blanks == 0 { "" } else { "more than " };
        (total + blanks > u32::from(cage.sum) || blanks == 0 && total != u32::from(cage.sum))
            .then(|| format!("{} must add up to {}, not {more}{total}", cage.name, cage.sum))
    }

    /// How `digit` in this cell would break a constraint, in words.
    pub(crate) fn breach(&self, digits: &[u8], index: usize, digit: u8) -> Option<String> {
        if digit == 0 || self.constraints().is_empty() {
            return None;
        }
        for &(number, cells) in self.apart.iter().filter(|(_, cells)| cells.contains(index)) {
            if let Some(other) = cells.into_iter().find(|&other| other != index && digits[other] == digit) {
                let title = self.title(Source::Constraint(number));
                return Some(format!("{} is {} too, against {title}", self.cell(other), symbol(digit)));
            }
        }
        let (network, only) = (self.network(), Digits::only(digit));
        if !network.limits[index].contains(digit) {
            let own = self.constraints().iter().filter(|it| it.covers(index)).min_by_key(|it| it.cells.len());
            return own.map(|it| it.statement(&self.plan.square()));
        }
        let held = |&digit: &u8| if digit == 0 { self.digits() } else { Digits::only(digit) };
        let mut options: Vec<_> = digits.iter().map(held).collect();
        options[index] = only;
        let tie = network.ties[index].iter().find(|tie| (network.partners(tie, only) & options[tie.other]).is_empty());
        let source = tie.map(|tie| tie.source).or_else(|| {
            let mut rules = network.rules_of[index].iter().map(|&rule| &network.rules[rule]);
            let is_broken = |rule| !network.narrow(rule, &options, &mut Narrowed::default());
            rules.find(|rule| matches!(rule.source, Source::Constraint(_)) && is_broken(rule)).map(|rule| rule.source)
        });
        source.map(|source| self.statement(source))
    }

    /// The first rule that the digits break, in words.
    pub(crate) fn first_clash(&self, digits: &[u8]) -> Option<String> {
        self.indices().find_map(|index| {
            let Some((house, other)) = self.holder(digits, index, digits[index]) else {
                let digit = digits[index];
                return self.spoilt_sum(digits, index, digit).or_else(|| self.breach(digits, index, digit));
            };
            let digit = symbol(digits[index]);
            Some(format!("{} and {} are both {digit} in {}", self.cell(index), self.cell(other), house.name))
        })
    }
}
