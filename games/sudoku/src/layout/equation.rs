//! Narrows cells whose digits, each with a weight, make a total.
//!
//! Cells that see each other and have one weight form a group. Each group's possible totals are a set of bits, and
//! adding those sets forwards and then backwards shows which totals can take part.

use crate::Digits;
use crate::cells::Cells;
use crate::constraints::combinations::{could_hold, making};
use std::ops::Range;

/// A group of up to this many open cells is worked out digit by digit.
const SMALL: usize = 3;

#[derive(Debug)]
pub(super) struct Equation {
    /// Each group's place among the cells, and its weight.
    groups: Vec<(Range<usize>, i32)>,
    total: i32,
}

/// What is known of a group that has open cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Open {
    group: usize,
    least: i32,
    most: i32,
    /// Bit `n` stands for a total of `least + n`.
    totals: u128,
    /// The amounts by which the groups before it can exceed their least.
    reached: u128,
}

impl Equation {
    /// Also gives the cells in the order in which `narrow` takes them.
    pub fn new(terms: &[(usize, i32)], total: i32, sees: &[Cells]) -> (Self, Vec<usize>) {
        let mut merged: Vec<(usize, i32)> = Vec::new();
        for &(cell, weight) in terms {
            match merged.iter_mut().find(|term| term.0 == cell) {
                Some(term) => term.1 += weight,
                None => merged.push((cell, weight)),
            }
        }
        merged.retain(|term| term.1 != 0);
        let (mut groups, mut cells) = (Vec::new(), Vec::new());
        while let Some((group, weight)) = largest_group(&merged, sees) {
            merged.retain(|term| !group.contains(term.0));
            groups.push((cells.len()..cells.len() + group.len(), weight));
            cells.extend(group);
        }
        (Self { groups, total }, cells)
    }

    /// `need` hears of digits that must be among some of the cells.
    pub fn narrow(
        &self,
        cells: &mut [Digits],
        size: u8,
        open: &mut Vec<Open>,
        mut need: impl FnMut(Range<usize>, Digits),
    ) -> Option<()> {
        let (mut slack, mut span, mut buffer) = (self.total, 0, [Digits::NONE; 16]);
        open.clear();
        for (group, (range, weight)) in self.groups.iter().enumerate() {
            let (options, fixed) = split(&cells[range.clone()], &mut buffer)?;
            slack -= weight * fixed.iter().map(i32::from).sum::<i32>();
            if !options.is_empty() {
                let (least, most, totals) = totals(options)?;
                slack -= weight * if *weight > 0 { least } else { most };
                span += weight.abs() * (most - least);
                open.push(Open { group, least, most, totals, reached: 0 });
            }
        }
        if !(0..=span).contains(&slack) || slack >= 128 {
            return (0..=span).contains(&slack).then_some(());
        }
        let mut reached = 1;
        for it in open.iter_mut() {
            it.reached = reached;
            reached = self.excesses(it, slack).fold(0, |all, (_, excess)| all | it.reached << excess);
        }
        let mut wanted = Some(reached & 1 << slack).filter(|&wanted| wanted != 0)?;
        for it in open.iter().rev() {
            let (mut kept, mut earlier) = (0u128, 0);
            for (bit, excess) in self.excesses(it, slack).filter(|(_, excess)| wanted >> excess & it.reached != 0) {
                (kept, earlier) = (kept | 1 << bit, earlier | wanted >> excess);
            }
            wanted = earlier;
            if kept != it.totals {
                let range = self.groups[it.group].0.clone();
                need(range.clone(), restrict(&mut cells[range], size, it.least, kept)?);
            }
        }
        Some(())
    }

    /// Each of a group's bits, with what it adds to the least that the group can give.
    fn excesses(&self, it: &Open, slack: i32) -> impl Iterator<Item = (i32, i32)> + use<> {
        let (weight, width) = (self.groups[it.group].1, it.most - it.least);
        let excess = move |bit| (bit, if weight > 0 { weight * bit } else { -weight * (width - bit) });
        bits(it.totals).map(excess).filter(move |&(_, excess)| excess <= slack)
    }
}

fn bits(mut set: u128) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as i32);
        set &= set.wrapping_sub(1);
        bit
    })
}

fn largest_group(terms: &[(usize, i32)], sees: &[Cells]) -> Option<(Cells, i32)> {
    let from = |&(first, weight): &(usize, i32)| {
        let mut group = Cells::NONE.with(first);
        for &(cell, _) in terms.iter().filter(|term| term.1 == weight) {
            if group.len() < 16 && group.is_within(sees[cell]) {
                group = group.with(cell);
            }
        }
        (group, weight)
    };
    terms.iter().map(from).max_by_key(|(group, _)| group.len())
}

/// The options of a group's open cells, and the digits of its others.
fn split<'a>(cells: &[Digits], buffer: &'a mut [Digits; 16]) -> Option<(&'a mut [Digits], Digits)> {
    let (mut count, mut fixed) = (0, Digits::NONE);
    for &options in cells {
        match options.single() {
            Some(_) if !(fixed & options).is_empty() => return None,
            Some(_) => fixed = fixed | options,
            None => (buffer[count], count) = (options, count + 1),
        }
    }
    buffer[..count].iter_mut().for_each(|options| *options = *options - fixed);
    Some((&mut buffer[..count], fixed))
}

/// The totals of up to three cells that do without some digits. Bit `n` stands for `n`.
fn few_totals(cells: &[Digits], without: Digits) -> u64 {
    let of_two = |one: Digits, other: Digits| {
        one.iter().fold(0, |all, digit| all | u64::from((other - Digits::only(digit)).0) << (digit + 1))
    };
    match *cells {
        [] => 1,
        [only] => u64::from((only - without).0) << 1,
        [one, other] => of_two(one - without, other - without),
        [first, one, other, ..] => (first - without).iter().fold(0, |all, digit| {
            let without = without | Digits::only(digit);
            all | of_two(one - without, other - without) << digit
        }),
    }
}

/// The least and the most that cells with different digits can make.
fn bounds(cells: impl Iterator<Item = Digits>, any: Digits) -> Option<(i32, i32)> {
    let (mut lows, mut highs, mut least, mut most) = (any, any, 0, 0);
    for options in cells {
        let low = (lows & (options | options.above_least())).least()?;
        let high = (highs & (options | options.below_most())).most()?;
        (lows, highs) = (lows - Digits::only(low), highs - Digits::only(high));
        (least, most) = (least + i32::from(low), most + i32::from(high));
    }
    Some((least, most))
}

fn union(cells: &[Digits]) -> Digits {
    cells.iter().fold(Digits::NONE, |any, &options| any | options)
}

fn totals(cells: &[Digits]) -> Option<(i32, i32, u128)> {
    if cells.len() <= SMALL {
        let totals = few_totals(cells, Digits::NONE);
        let (least, most) = (totals.trailing_zeros(), totals.checked_ilog2()?);
        return Some((least as i32, most as i32, (totals >> least).into()));
    }
    let (least, most) = bounds(cells.iter().copied(), union(cells)).filter(|(least, most)| least <= most)?;
    Some((least, most, (2 << (most - least)) - 1))
}

/// Keeps the digits with which a group makes one of the `kept` totals, and gives those that it always needs.
fn restrict(cells: &mut [Digits], size: u8, least: i32, kept: u128) -> Option<Digits> {
    let mut buffer = [Digits::NONE; 16];
    let open = split(cells, &mut buffer)?.0;
    let needed = match open.len() {
        ..=SMALL => restrict_few(open, (kept as u64) << least),
        _ => restrict_many(open, size, least, kept)?,
    };
    for (options, &kept) in cells.iter_mut().filter(|options| options.single().is_none()).zip(&*open) {
        *options = kept;
    }
    (!open.contains(&Digits::NONE)).then_some(needed)
}

fn restrict_few(cells: &mut [Digits], totals: u64) -> Digits {
    if let [only] = cells {
        *only = Digits((totals >> 1) as u16);
        return Digits::NONE;
    }
    for _ in 0..cells.len() {
        let fits = |&digit: &u8| few_totals(&cells[1..], Digits::only(digit)) << digit & totals != 0;
        cells[0] = cells[0].iter().filter(fits).collect();
        cells.rotate_left(1);
    }
    let any = Some(union(cells)).filter(|any| any.len() < 2 * cells.len()).unwrap_or_default();
    any.iter().filter(|&digit| few_totals(cells, Digits::only(digit)) & totals == 0).collect()
}

fn restrict_many(cells: &mut [Digits], size: u8, least: i32, kept: u128) -> Option<Digits> {
    let (any, mut used, mut needed) = (union(cells), Digits::NONE, Digits::up_to(size));
    for &digits in bits(kept).flat_map(|bit| making(size, cells.len(), (least + bit) as usize)) {
        if (digits - any).is_empty() && could_hold(cells, digits) {
            (used, needed) = (used | digits, needed & digits);
        }
    }
    let (lowest, highest) = (least + kept.trailing_zeros() as i32, least + kept.checked_ilog2()? as i32);
    for at in 0..cells.len() {
        let others = cells.iter().enumerate().filter(|(other, _)| *other != at).map(|(_, &options)| options & used);
        let (least, most) = bounds(others, used)?;
        let up_to = |digit: i32| Digits::up_to(digit.clamp(0, 16) as u8);
        cells[at] = cells[at] & used & (up_to(highest - least) - up_to(lowest - most - 1));
    }
    Some(needed)
}
