//! Minimum and maximum cells.

use super::{Constraint, Form, Kind, Relation, Sign, Square};

pub(crate) static MINIMUM: Kind = Kind {
    key: "minimum",
    name: "Minimum",
    rule: "A shaded cell with arrows that point in is less than each neighbour that is not of its kind.",
    demand: |_| "is less than its neighbours".into(),
    ..EXTREME
};

pub(crate) static MAXIMUM: Kind = Kind {
    key: "maximum",
    name: "Maximum",
    rule: "A shaded cell with arrows that point out is greater than each neighbour that is not of its kind.",
    demand: |_| "is greater than its neighbours".into(),
    ..EXTREME
};

const EXTREME: Kind = Kind {
    form: Form::Cell,
    relations: |it, square, all| {
        orders(it, square, all).map(|[greater, less]| Relation::pair(greater, less, |a, b| a > b)).collect()
    },
    signs: |it, square, all| {
        [Sign::Tint(it.cells[0], "grey")].into_iter().chain(orders(it, square, all).map(Sign::Greater)).collect()
    },
    ..Kind::PLAIN
};

/// The cell with each of those neighbours, the greater first.
fn orders(it: &Constraint, square: &Square<'_>, all: &[Constraint]) -> impl Iterator<Item = [usize; 2]> {
    let (cell, steps) = (it.cells[0], [(-1, 0), (0, 1), (1, 0), (0, -1)]);
    let is_plain = move |&other: &usize| !all.iter().any(|peer| peer.kind == it.kind && peer.cells == [other]);
    let around = steps.into_iter().filter_map(move |step| square.step(cell, step)).filter(is_plain);
    around.map(move |other| if it.kind.key == "maximum" { [cell, other] } else { [other, cell] })
}
