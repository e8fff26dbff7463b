//! Cells with different digits and a known total: cages, and what the totals of whole houses add to them.

use super::{Cells, Kind, Layout};
use crate::Digits;

/// Beyond this many cells, a total that follows from several lines tells too little.
const MAX_LEFTOVER: usize = 5;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Sum {
    pub cells: Cells,
    pub total: i32,
    /// The cage's name, or the area that the total follows from.
    pub source: String,
    pub is_cage: bool,
    combinations: Vec<Digits>,
}

/// What is left of a sum's ways.
pub(crate) struct Fit {
    /// For each of its cells in order, the digits that some combination uses there.
    pub options: [Digits; 16],
    /// The digits that every combination has.
    pub needed: Digits,
    pub combinations: usize,
    pub last: Digits,
}

impl Sum {
    fn new(size: u8, cells: Cells, total: i32, source: &str, is_cage: bool) -> Self {
        let mut combinations = Vec::new();
        combine(size, cells.len() as i32, total, Digits::NONE, &mut combinations);
        Self { cells, total, source: source.into(), is_cage, combinations }
    }

    pub fn is_possible(&self) -> bool {
        !self.combinations.is_empty()
    }

    /// Tries each combination on cells that have these options. A filled cell's option is its digit.
    pub fn fit(&self, options: &[Digits]) -> Fit {
        let (mut held, mut count) = ([Digits::NONE; 16], 0);
        for cell in self.cells {
            held[count] = options[cell];
            count += 1;
        }
        let mut fit =
            Fit { options: [Digits::NONE; 16], needed: Digits::up_to(16), combinations: 0, last: Digits::NONE };
        'combinations: for &combination in &self.combinations {
            let (mut reached, mut taken) = (Digits::NONE, Digits::NONE);
            for &held in &held[..count] {
                let usable = held & combination;
                if usable.single().is_some() && (usable & taken).is_empty() {
                    taken = taken | usable;
                } else if usable.0 & usable.0.wrapping_sub(1) == 0 {
                    continue 'combinations;
                }
                reached = reached | usable;
            }
            if reached != combination {
                continue;
            }
            for (kept, &held) in fit.options.iter_mut().zip(&held[..count]) {
                let usable = held & combination;
                *kept = *kept | if usable.single().is_some() { usable } else { usable - taken };
            }
            (fit.needed, fit.last) = (fit.needed & combination, combination);
            fit.combinations += 1;
        }
        fit
    }
}

/// Finds the ways to make `total` of `count` different digits up to `highest`.
fn combine(highest: u8, count: i32, total: i32, chosen: Digits, found: &mut Vec<Digits>) {
    if count == 0 && total == 0 {
        found.push(chosen);
    } else if count > 0 && total > 0 && total <= count * i32::from(highest) {
        for digit in 1..=highest {
            combine(digit - 1, count - 1, total - i32::from(digit), chosen | Digits::only(digit), found);
        }
    }
}

/// The cages, and then the cells that they leave over in a house or a run of lines, or that stick out of it.
pub(super) fn all(layout: &Layout) -> Vec<Sum> {
    let size = layout.size();
    let cages = || layout.houses().iter().filter(|house| house.sum != 0);
    let mut sums: Vec<Sum> = cages().map(|cage| Sum::new(size, cage.set, cage.sum.into(), &cage.name, true)).collect();
    if sums.is_empty() {
        return sums;
    }
    let full = layout.full_houses();
    for length in 1..usize::from(size) {
        for run in full.windows(length) {
            let (first, last) = (&run[0], &run[length - 1]);
            if length > 1 && (first.kind != last.kind || !matches!(first.kind, Kind::Row | Kind::Column)) {
                continue;
            }
            let area = run.iter().fold(Cells::NONE, |area, house| area | house.set);
            let (mut inside, mut inner) = (area, length as i32 * i32::from(size) * (i32::from(size) + 1) / 2);
            let (mut crossing, mut crossing_total) = (Cells::NONE, 0);
            for cage in cages().filter(|cage| cage.set.meets(area)) {
                if cage.set.is_within(area) {
                    (inside, inner) = (inside - cage.set, inner - i32::from(cage.sum));
                } else {
                    (crossing, crossing_total) = (crossing | cage.set, crossing_total + i32::from(cage.sum));
                }
            }
            let outside = if inside.is_within(crossing) { crossing - area } else { Cells::NONE };
            for (cells, total) in [(inside, inner), (outside, crossing_total - inner)] {
                let most = if length == 1 { usize::from(size) - 1 } else { MAX_LEFTOVER };
                if (1..=most).contains(&cells.len())
                    && cells.into_iter().all(|cell| cells.is_within(layout.sees(cell).with(cell)))
                    && !sums.iter().any(|sum| sum.cells == cells)
                {
                    let name =
                        if length == 1 { first.name.clone() } else { format!("{} to {}", first.name, last.name) };
                    sums.push(Sum::new(size, cells, total, &name, false));
                }
            }
        }
    }
    sums
}
