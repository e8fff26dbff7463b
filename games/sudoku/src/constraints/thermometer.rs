//! Thermometers, and slow ones.

use super::{Constraint, Kind, Relation, Sign};

pub(crate) static THERMOMETER: Kind = Kind {
    key: "thermometer",
    name: "Thermometer",
    rule: "Digits rise along a thermometer, from its bulb to its tip.",
    relations: |it, _, _| {
        let mut relations = Relation::along(&it.cells, |lower, higher| lower < higher);
        relations.push(Relation::Different(it.distinct_cells()));
        relations
    },
    signs: |it, _, _| drawn(it, "grey"),
    demand: |_| "rises from its bulb".into(),
    part,
    ..Kind::PLAIN
};

pub(crate) static SLOW_THERMOMETER: Kind = Kind {
    key: "slowthermometer",
    name: "Slow thermometer",
    rule: "Digits rise or stay the same along a slow thermometer, from its bulb to its tip.",
    is_extension: true,
    relations: |it, _, _| Relation::along(&it.cells, |lower, higher| lower <= higher),
    signs: |it, _, _| drawn(it, "blue"),
    demand: |_| "never falls from its bulb".into(),
    part,
    ..Kind::PLAIN
};

fn drawn(it: &Constraint, hue: &'static str) -> Vec<Sign> {
    vec![Sign::Line { cells: it.cells.clone(), hue, width: 0.3, has_head: false }, Sign::Disc(it.cells[0], hue)]
}

fn part(it: &Constraint, cell: usize) -> Option<&'static str> {
    (it.cells[0] == cell).then_some("the bulb").or((it.cells.last() == Some(&cell)).then_some("the tip"))
}
