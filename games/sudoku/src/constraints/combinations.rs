//! The sets of different digits that make a total.

use crate::Digits;
use std::sync::OnceLock;

const TOTALS: usize = 137;

/// The sets of `count` digits up to `size` with this total.
pub(crate) fn making(size: u8, count: usize, total: usize) -> &'static [Digits] {
    static BY_SIZE: [OnceLock<Vec<Vec<Digits>>>; 17] = [const { OnceLock::new() }; 17];
    let table = BY_SIZE[usize::from(size)].get_or_init(|| {
        let mut table = vec![Vec::new(); (usize::from(size) + 1) * TOTALS];
        for digits in (0..=Digits::up_to(size).0).map(Digits) {
            table[digits.len() * TOTALS + digits.iter().map(usize::from).sum::<usize>()].push(digits);
        }
        table
    });
    table.get(count * TOTALS + total).filter(|_| total < TOTALS).map_or(&[], Vec::as_slice)
}

/// Whether the cells could share exactly these digits, as far as a glance tells.
pub(crate) fn could_hold(cells: &[Digits], digits: Digits) -> bool {
    let mut reached = Digits::NONE;
    for &options in cells {
        if (options & digits).is_empty() {
            return false;
        }
        reached = reached | options;
    }
    (digits - reached).is_empty()
}

/// Keeps in each cell what some way has allowed there, unless there was no way.
pub(crate) fn keep(cells: &mut [Digits], allowed: &[Digits]) -> Option<Digits> {
    cells.iter_mut().zip(allowed).for_each(|(options, &allowed)| *options = *options & allowed);
    (!cells.contains(&Digits::NONE)).then_some(Digits::NONE)
}

pub(crate) fn allow(allowed: &mut [Digits], digits: Digits) {
    allowed.iter_mut().for_each(|allowed| *allowed = *allowed | digits);
}
