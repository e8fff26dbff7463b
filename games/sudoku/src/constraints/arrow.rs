//! Arrows, and double arrows.

use super::{Constraint, Form, Kind, Relation, Sign};

pub(crate) static ARROW: Kind = Kind {
    key: "arrow",
    name: "Arrow",
    form: Form::Arrow,
    rule: "The digits on an arrow add up to the number in its circle. They may repeat where other rules allow.",
    is_known: |it, square| it.values.is_empty() && it.others.len() <= if square.size > 9 { 1 } else { 3 },
    relations: |it, _, _| Vec::from_iter(sum(it)),
    signs: |it, _, _| {
        let shaft = Sign::Line { cells: it.cells.clone(), hue: "grey", width: 0.05, has_head: true };
        vec![shaft, Sign::Ring(it.others.clone())]
    },
    demand: |_| "adds up to its circle".into(),
    part: |it, cell| (it.others == [cell]).then_some("the circle"),
    ..Kind::PLAIN
};

/// A circle of several cells is read from the left, or from the top.
fn sum(it: &Constraint) -> Option<Relation> {
    let mut terms: Vec<_> = it.cells.iter().filter(|cell| !it.others.contains(cell)).map(|&cell| (cell, 1)).collect();
    terms.first()?;
    let mut circle = it.others.clone();
    circle.sort_unstable();
    terms.extend(circle.into_iter().rev().zip([-1, -10, -100]));
    Some(Relation::Sum(terms, 0))
}

pub(crate) static DOUBLE_ARROW: Kind = Kind {
    key: "doublearrow",
    name: "Double arrow",
    rule: "The digits between the circles of a double arrow add up to the same as the two in them.",
    is_extension: true,
    relations: |it, _, _| match it.cells[..] {
        [first, ref middle @ .., last] if !middle.is_empty() => vec![Relation::equal_sums(&[first, last], middle)],
        _ => Vec::new(),
    },
    signs: |it, _, _| super::between::between_rings(it, "orange"),
    demand: |_| "adds up to the same as its two circles".into(),
    ..Kind::PLAIN
};
