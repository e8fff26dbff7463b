//! Kropki dots, and the rules that say that none is missing.

use super::{Constraint, Form, Kind, Relation, Sign, Square};

pub(crate) static WHITE_DOT: Kind = Kind {
    key: "difference",
    name: "White dot",
    form: Form::Neighbours,
    rule: "The digits on either side of a white dot differ by 1, or by the number in it.",
    is_known: |_, _| true,
    relations: |it, _, _| Relation::along(&it.cells, |a, b| a.abs_diff(b) == it.value_or(1)),
    signs: |it, _, _| dot(it, false),
    demand: |it| format!("needs a difference of {}", it.value_or(1)),
    ..Kind::PLAIN
};

pub(crate) static BLACK_DOT: Kind = Kind {
    key: "ratio",
    name: "Black dot",
    form: Form::Neighbours,
    rule: "Of the digits on either side of a black dot, one is twice the other, or as many times as the dot says.",
    is_known: |_, _| true,
    relations: |it, _, _| Relation::along(&it.cells, |a, b| is_ratio(a, b, it.value_or(2))),
    signs: |it, _, _| dot(it, true),
    demand: |it| format!("needs a ratio of 1 to {}", it.value_or(2)),
    ..Kind::PLAIN
};

pub(crate) static NONCONSECUTIVE: Kind = Kind {
    key: "nonconsecutive",
    name: "Non-consecutive",
    form: Form::Global,
    rule: "Neighbours with no dot between them never differ by 1.",
    relations: |_, square, all| unmarked(square, all, &["difference", "ratio"], |a, b| a.abs_diff(b) != 1),
    demand: |_| "forbids a difference of 1 between neighbours with no dot".into(),
    ..Kind::PLAIN
};

pub(crate) static ALL_BLACK_DOTS: Kind = Kind {
    key: "ratio",
    name: "Negative ratio",
    form: Form::Negative,
    rule: "All black dots are given: neighbours with no dot between them never have a black dot's ratio.",
    relations: |_, square, all| {
        let mut ratios: Vec<_> = all.iter().filter(|it| *it.kind == BLACK_DOT).map(|it| it.value_or(2)).collect();
        ratios.extend(ratios.is_empty().then_some(2));
        ratios.sort_unstable();
        ratios.dedup();
        unmarked(square, all, &["difference", "ratio"], |a, b| !ratios.iter().any(|&ratio| is_ratio(a, b, ratio)))
    },
    demand: |_| "forbids a black dot's ratio between neighbours with no dot".into(),
    ..Kind::PLAIN
};

fn is_ratio(one: u16, other: u16, ratio: u16) -> bool {
    Some(one.max(other)) == one.min(other).checked_mul(ratio)
}

fn dot(it: &Constraint, is_black: bool) -> Vec<Sign> {
    let text = it.values.first().map(u16::to_string).unwrap_or_default();
    vec![Sign::Dot { cells: [it.cells[0], it.cells[1]], is_black, text }]
}

/// Relates all the neighbours that have none of these kinds between them.
pub(super) fn unmarked(
    square: &Square<'_>,
    all: &[Constraint],
    keys: &[&str],
    allows: impl Fn(u16, u16) -> bool,
) -> Vec<Relation> {
    let marks: Vec<_> = all.iter().filter(|it| keys.contains(&it.kind.key)).collect();
    let is_bare = |cells: &[usize; 2]| !marks.iter().any(|it| it.covers(cells[0]) && it.covers(cells[1]));
    let partners = Relation::partners(allows);
    square.neighbours().into_iter().filter(is_bare).map(|cells| Relation::Pair(cells, partners)).collect()
}
