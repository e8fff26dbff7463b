//! A layout's cages and constraints as rules that narrow the options of cells.

use super::equation::{Equation, Open};
use super::sums::Sum;
use crate::Digits;
use crate::cells::Cells;
use crate::constraints::{Narrow, Relation};

/// Where a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// One of the plan's constraints.
    Constraint(usize),
    /// One of the layout's sums.
    Sum(usize),
}

/// What one cell's options allow another.
#[derive(Debug)]
pub(crate) struct Tie {
    pub other: usize,
    table: usize,
    pub source: Source,
}

#[derive(Debug)]
enum Reasoning {
    Equation(Equation),
    Own(Vec<u16>, Narrow),
}

/// A rule for more than two cells.
#[derive(Debug)]
pub(crate) struct Rule {
    pub cells: Vec<usize>,
    pub source: Source,
    reasoning: Reasoning,
}

/// What a rule leaves, in memory that is used again.
#[derive(Default)]
pub(crate) struct Narrowed {
    /// For each of its cells.
    pub options: Vec<Digits>,
    /// Digits that must be in one of some cells.
    pub needs: Vec<(u8, Cells)>,
    needed: Vec<(std::ops::Range<usize>, Digits)>,
    open: Vec<Open>,
}

#[derive(Debug)]
pub(crate) struct Network {
    size: u8,
    /// The digits that each cell can ever hold.
    pub limits: Vec<Digits>,
    pub ties: Vec<Vec<Tie>>,
    pub rules: Vec<Rule>,
    /// The rules that each cell is in.
    pub rules_of: Vec<Vec<usize>>,
    /// The partners of each digit, and then of each low and high byte of a set of digits.
    tables: Vec<([Digits; 16], [[Digits; 256]; 2])>,
}

impl Network {
    /// `relations` has the number of each one's constraint.
    pub(super) fn new(size: u8, sees: &[Cells], sums: &[Sum], relations: Vec<(usize, Relation)>) -> Self {
        let (limits, ties) = (vec![Digits::up_to(size); sees.len()], sees.iter().map(|_| Vec::new()).collect());
        let rules_of = vec![Vec::new(); sees.len()];
        let mut network = Self { size, limits, ties, rules: Vec::new(), rules_of, tables: Vec::new() };
        for (number, relation) in relations {
            network.add(relation, Source::Constraint(number), sees);
        }
        for (number, sum) in sums.iter().enumerate() {
            let terms = sum.cells.into_iter().map(|cell| (cell, 1)).collect();
            network.add(Relation::Sum(terms, sum.total), Source::Sum(number), sees);
        }
        network
    }

    fn add(&mut self, relation: Relation, source: Source, sees: &[Cells]) {
        let (reasoning, cells) = match relation {
            Relation::Different(_) => return,
            Relation::Only(cell, digits) => return self.limits[cell] = self.limits[cell] & digits,
            Relation::Pair(cells, partners) => return self.tie(cells, partners, source, sees),
            Relation::Sum(terms, total) => {
                let (equation, cells) = Equation::new(&terms, total, sees);
                (Reasoning::Equation(equation), cells)
            }
            Relation::Own(cells, values, narrow) => (Reasoning::Own(values, narrow), cells),
        };
        cells.iter().for_each(|&cell| self.rules_of[cell].push(self.rules.len()));
        self.rules.push(Rule { cells, source, reasoning });
    }

    fn tie(&mut self, [one, other]: [usize; 2], mut partners: [Digits; 16], source: Source, sees: &[Cells]) {
        let mut converse = [Digits::NONE; 16];
        for (digit, partners) in (1..).zip(&mut partners) {
            let only = Digits::only(digit);
            if one == other && !partners.contains(digit) {
                self.limits[one] = self.limits[one] - only;
            }
            if sees[one].contains(other) {
                *partners = *partners - only;
            }
            partners.iter().map(|partner| usize::from(partner) - 1).for_each(|at| converse[at] = converse[at] | only);
        }
        for (from, other, partners) in [(one, other, partners), (other, one, converse)] {
            let table = self.tables.iter().position(|(known, _)| *known == partners).unwrap_or_else(|| {
                let mut bytes = [[Digits::NONE; 256]; 2];
                for (half, byte) in (0..2).flat_map(|half| (1..256usize).map(move |byte| (half, byte))) {
                    let lowest = partners[8 * half + byte.trailing_zeros() as usize];
                    bytes[half][byte] = bytes[half][byte & (byte - 1)] | lowest;
                }
                self.tables.push((partners, bytes));
                self.tables.len() - 1
            });
            self.ties[from].push(Tie { other, table, source });
        }
    }

    /// The digits that a tie allows its other cell, when its own has these options.
    #[inline]
    pub fn partners(&self, tie: &Tie, options: Digits) -> Digits {
        let ([low, high], [lows, highs]) = (options.0.to_le_bytes(), &self.tables[tie.table].1);
        lows[usize::from(low)] | highs[usize::from(high)]
    }

    /// False if the rule cannot hold.
    pub fn narrow(&self, rule: &Rule, options: &[Digits], out: &mut Narrowed) -> bool {
        let Narrowed { options: cells, needs, needed, open } = out;
        cells.clear();
        cells.extend(rule.cells.iter().map(|&cell| options[cell]));
        needed.clear();
        let holds = match &rule.reasoning {
            Reasoning::Equation(equation) => {
                equation.narrow(cells, self.size, open, |range, digits| needed.push((range, digits)))
            }
            Reasoning::Own(values, narrow) => {
                narrow(cells, values, self.size).map(|digits| needed.push((0..cells.len(), digits)))
            }
        };
        needs.clear();
        for (range, digits) in needed.iter() {
            for digit in digits.iter().filter(|&digit| !cells[range.clone()].contains(&Digits::only(digit))) {
                let places = range.clone().filter(|&at| cells[at].contains(digit));
                needs.push((digit, places.fold(Cells::NONE, |places, at| places.with(rule.cells[at]))));
            }
        }
        holds.is_some() && needs.iter().all(|(_, places)| !places.is_empty())
    }

    /// Narrows the options by the rules and ties of some sources alone, until they change no more. It gives the
    /// source that cannot hold, if there is one.
    pub fn settle(&self, options: &mut [Digits], uses: impl Fn(Source) -> bool) -> Result<(), Source> {
        let mut narrowed = Narrowed::default();
        loop {
            let mut has_changed = false;
            let mut keep = |options: &mut [Digits], cell: usize, kept: Digits, source: Source| {
                has_changed |= options[cell] & kept != options[cell];
                options[cell] = Some(options[cell] & kept).filter(|left| !left.is_empty()).ok_or(source)?;
                Ok(())
            };
            for (cell, ties) in self.ties.iter().enumerate() {
                for tie in ties.iter().filter(|tie| uses(tie.source)) {
                    keep(options, tie.other, self.partners(tie, options[cell]), tie.source)?;
                }
            }
            for rule in self.rules.iter().filter(|rule| uses(rule.source)) {
                self.narrow(rule, options, &mut narrowed).then_some(()).ok_or(rule.source)?;
                for (&cell, &kept) in rule.cells.iter().zip(&narrowed.options) {
                    keep(options, cell, kept, rule.source)?;
                }
            }
            if !has_changed {
                return Ok(());
            }
        }
    }
}
