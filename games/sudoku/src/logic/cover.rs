//! The search behind subsets, fish and wings: a few sets that have few members between them.

use super::Step;
use crate::House;
use crate::layout::Cells;

/// Offers `judge` each choice of `count` sets, none empty, that have exactly `members` between them. It gets the
/// choice and the members as bits.
pub(super) fn find(
    sets: &[u16],
    count: usize,
    members: usize,
    judge: &mut dyn FnMut(u16, u16) -> Option<Step>,
) -> Option<Step> {
    extend(sets, count, members as u32, (0, 0), judge)
}

fn extend(
    sets: &[u16],
    count: usize,
    members: u32,
    (chosen, union): (u16, u16),
    judge: &mut dyn FnMut(u16, u16) -> Option<Step>,
) -> Option<Step> {
    if count == 0 {
        return if union.count_ones() == members { judge(chosen, union) } else { None };
    }
    for (index, &set) in sets.iter().enumerate().skip(count - 1) {
        if set != 0
            && (union | set).count_ones() <= members
            && let Some(step) = extend(&sets[..index], count - 1, members, (chosen | 1 << index, union | set), judge)
        {
            return Some(step);
        }
    }
    None
}

/// The cells of a house that the bits choose.
pub(super) fn cells(house: &House, chosen: u16) -> Cells {
    let mut cells = Cells::NONE;
    for (index, &cell) in house.cells().iter().enumerate() {
        if chosen >> index & 1 != 0 {
            cells = cells.with(cell);
        }
    }
    cells
}
