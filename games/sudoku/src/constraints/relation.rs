//! What constraints are made of. The solver, the coach and the check for clashes know only these.

use crate::Digits;

/// Narrows the options of a relation's cells, given its values and the grid's size. It gives the digits that must be
/// among those cells, or nothing if the relation cannot hold. When each cell has one option, it must be exact.
pub(crate) type Narrow = fn(&mut [Digits], &[u16], u8) -> Option<Digits>;

pub(crate) enum Relation {
    Only(usize, Digits),
    Different(Vec<usize>),
    /// For each digit of the first cell, the ones that the second may have.
    Pair([usize; 2], [Digits; 16]),
    /// Cells with weights, and their total.
    Sum(Vec<(usize, i32)>, i32),
    Own(Vec<usize>, Vec<u16>, Narrow),
}

impl Relation {
    pub fn partners(allows: impl Fn(u16, u16) -> bool) -> [Digits; 16] {
        std::array::from_fn(|index| (1..=16).filter(|&digit| allows(index as u16 + 1, digit.into())).collect())
    }

    pub fn pair(one: usize, other: usize, allows: impl Fn(u16, u16) -> bool) -> Self {
        Self::Pair([one, other], Self::partners(allows))
    }

    /// The same for each cell of a line and the next.
    pub fn along(cells: &[usize], allows: impl Fn(u16, u16) -> bool) -> Vec<Self> {
        cells.windows(2).map(|two| Self::pair(two[0], two[1], &allows)).collect()
    }

    pub fn equal_sums(left: &[usize], right: &[usize]) -> Self {
        Self::Sum(left.iter().map(|&cell| (cell, 1)).chain(right.iter().map(|&cell| (cell, -1))).collect(), 0)
    }

    pub fn total(cells: &[usize], total: u16) -> Self {
        Self::Sum(cells.iter().map(|&cell| (cell, 1)).collect(), total.into())
    }

    /// Groups that all have one sum. The shortest says most about the others.
    pub fn one_sum(mut groups: Vec<Vec<usize>>) -> Vec<Self> {
        groups.sort_by_key(Vec::len);
        let leaders = if groups.len() <= 6 { groups.len() } else { 1 };
        let pairs = (0..leaders).flat_map(|one| (one + 1..groups.len()).map(move |other| (one, other)));
        pairs.map(|(one, other)| Self::equal_sums(&groups[one], &groups[other])).collect()
    }
}
