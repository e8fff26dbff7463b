//! A search for any layout.
//!
//! It branches on whichever cell or house has failed most for its size, and restarts now and then. That finds a
//! small contradiction in a nearly empty grid, where a search that does not learn fills the rest in endlessly.

use super::{Goal, Solutions};
use crate::layout::Cells;
use crate::{Digits, Layout};
use parlor_core::solver::Progress;
use parlor_core::{Control, Random, Unsolved, text};

const FIRST_RUN: u64 = 200;

/// Searches for the ways to give each cell one of its `options`. With `random`, it tries them in any order.
pub(crate) fn solve(
    layout: &Layout,
    options: &[Digits],
    goal: Goal,
    random: Option<&mut Random>,
    control: &mut dyn Control,
) -> Result<Solutions<Vec<u8>>, Unsolved> {
    let failures = vec![1; options.len() + layout.houses().len() * usize::from(layout.size())];
    let random = random.map(|random| Random::new(random.seed()));
    let mut search =
        Search { layout, goal, random, control, failures, found: Solutions::None, tried: 0, restart_at: FIRST_RUN };
    loop {
        let settled = layout.indices().filter(|&index| options[index].len() <= 1).collect();
        match search.explore(options.to_vec(), settled, &[]) {
            Ok(()) | Err(Halt::Enough) => return Ok(search.found),
            Err(Halt::Restart) => search.restart_at *= 2,
            Err(Halt::Stopped(cause)) => return Err(cause),
        }
    }
}

enum Halt {
    Enough,
    Restart,
    Stopped(Unsolved),
}

struct Search<'a> {
    layout: &'a Layout,
    goal: Goal,
    random: Option<Random>,
    control: &'a mut dyn Control,
    /// How often each need has failed: first "this cell needs a digit", then "this house needs this digit".
    failures: Vec<u64>,
    found: Solutions<Vec<u8>>,
    tried: u64,
    restart_at: u64,
}

impl Search<'_> {
    /// `fitted` is the options as they were when every sum was last fitted to them.
    fn explore(&mut self, mut options: Vec<Digits>, settled: Vec<usize>, fitted: &[Digits]) -> Result<(), Halt> {
        self.tried += 1;
        if self.tried.is_multiple_of(32) {
            self.control.report(Progress::new(format!("Tried {}", text::count(self.tried, "position"))));
            self.control.check().map_err(Halt::Stopped)?;
        }
        if self.tried >= self.restart_at {
            return Err(Halt::Restart);
        }
        if let Err(need) = self.propagate(&mut options, settled, fitted) {
            self.failures[need] += 1;
            return Ok(());
        }
        let Some(mut choices) = self.most_pressing(&options) else { return self.record(&options) };
        if let Some(random) = &mut self.random {
            random.shuffle(&mut choices);
        }
        for (index, digit) in choices {
            let mut next = options.clone();
            next[index] = Digits::only(digit);
            self.explore(next, vec![index], &options)?;
        }
        Ok(())
    }

    fn record(&mut self, options: &[Digits]) -> Result<(), Halt> {
        let grid: Vec<u8> = options.iter().filter_map(|options| options.single()).collect();
        // A restart may meet the first solution again.
        let is_second = matches!(&self.found, Solutions::One(first) if *first != grid);
        self.found = if is_second { Solutions::Multiple } else { Solutions::One(grid) };
        if is_second || self.goal == Goal::First { Err(Halt::Enough) } else { Ok(()) }
    }

    fn house_need(&self, house: usize, digit: u8) -> usize {
        self.layout.indices().len() + house * usize::from(self.layout.size()) + usize::from(digit - 1)
    }

    /// Applies naked and hidden singles and the sums until nothing changes, or gives the need that cannot be met.
    fn propagate(&self, options: &mut [Digits], mut settled: Vec<usize>, fitted: &[Digits]) -> Result<(), usize> {
        let mut fitted = if self.layout.sums().is_empty() { Vec::new() } else { fitted.to_vec() };
        loop {
            while let Some(index) = settled.pop() {
                let digit = options[index];
                if digit.is_empty() {
                    return Err(index);
                }
                for &peer in self.layout.peers(index) {
                    let before = std::mem::take(&mut options[peer]);
                    options[peer] = before - digit;
                    if options[peer] != before && options[peer].len() <= 1 {
                        settled.push(peer);
                    }
                }
            }
            for (number, house) in self.layout.full_houses().iter().enumerate() {
                let tally = |(once, twice): (Digits, Digits), &cell: &usize| {
                    (once | options[cell], twice | once & options[cell])
                };
                let (once, twice) = house.cells().iter().fold((Digits::NONE, Digits::NONE), tally);
                if let Some(homeless) = (self.layout.digits() - once).iter().next() {
                    return Err(self.house_need(number, homeless));
                }
                for &cell in house.cells() {
                    let hidden = options[cell] - twice;
                    if hidden.len() > 1 {
                        return Err(cell);
                    }
                    if !hidden.is_empty() && hidden != options[cell] {
                        options[cell] = hidden;
                        settled.push(cell);
                    }
                }
            }
            if settled.is_empty() && !self.fit_sums(options, &mut settled, &mut fitted)? {
                return Ok(());
            }
        }
    }

    /// Narrows the cells of the sums that have changed since `fitted`, and says whether that changed any.
    fn fit_sums(
        &self,
        options: &mut [Digits],
        settled: &mut Vec<usize>,
        fitted: &mut Vec<Digits>,
    ) -> Result<bool, usize> {
        if self.layout.sums().is_empty() {
            return Ok(false);
        }
        let is_stale = |&cell: &usize| fitted.get(cell) != Some(&options[cell]);
        let stale = self.layout.indices().filter(is_stale).fold(Cells::NONE, Cells::with);
        *fitted = options.to_vec();
        for sum in self.layout.sums().iter().filter(|sum| sum.cells.meets(stale)) {
            let fit = sum.fit(options);
            if fit.combinations == 0 {
                // The blame goes round, so that each of the sum's cells comes to be tried sooner.
                return Err(sum.cells.into_iter().min_by_key(|&cell| self.failures[cell]).unwrap_or(0));
            }
            let mut narrow = |options: &mut [Digits], cell: usize, kept: Digits| {
                if std::mem::replace(&mut options[cell], kept) != kept && kept.len() <= 1 {
                    settled.push(cell);
                }
            };
            for (cell, kept) in sum.cells.into_iter().zip(fit.options) {
                narrow(options, cell, kept);
            }
            for digit in fit.needed.iter() {
                let places = sum.cells.into_iter().filter(|&cell| options[cell].contains(digit));
                let places = places.fold(Cells::NONE, Cells::with);
                for cell in if places.len() > 1 { self.layout.seeing(places) } else { Cells::NONE } {
                    narrow(options, cell, options[cell] - Digits::only(digit));
                }
            }
        }
        Ok(fitted != options)
    }

    /// The ways to meet the open need with the most failures for each way, or none if the grid is full.
    fn most_pressing(&self, options: &[Digits]) -> Option<Vec<(usize, u8)>> {
        let mut best: Option<(u64, Vec<(usize, u8)>)> = None;
        let mut consider = |need: usize, ways: &mut dyn Iterator<Item = (usize, u8)>, count: usize| {
            if count <= 1 {
                return;
            }
            let urgency = self.failures[need] * 1024 / count as u64;
            if best.as_ref().is_none_or(|(most, _)| urgency > *most) {
                best = Some((urgency, ways.collect()));
            }
        };
        for (index, digits) in options.iter().enumerate() {
            consider(index, &mut digits.iter().map(|digit| (index, digit)), digits.len());
        }
        for (number, house) in self.layout.full_houses().iter().enumerate() {
            let mut counts = [0; 17];
            for &cell in house.cells().iter().filter(|&&cell| options[cell].single().is_none()) {
                options[cell].iter().for_each(|digit| counts[usize::from(digit)] += 1);
            }
            for digit in self.layout.digits().iter() {
                let places = house.cells().iter().filter(|&&cell| options[cell].contains(digit));
                let count = counts[usize::from(digit)];
                consider(self.house_need(number, digit), &mut places.map(|&cell| (cell, digit)), count);
            }
        }
        best.map(|(_, ways)| ways)
    }
}
