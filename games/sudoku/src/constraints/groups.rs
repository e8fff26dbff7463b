//! More sets of cells that hold each digit once: one diagonal, and disjoint groups.

use super::{Form, Kind, Relation, Sign};

pub(crate) static RISING_DIAGONAL: Kind = Kind {
    key: "diagonal+",
    name: "Rising diagonal",
    rule: "The diagonal from the bottom left to the top right repeats no digit.",
    relations: |_, square, _| vec![Relation::Different(square.ray(square.size - 1, (1, -1)))],
    signs: |_, _, _| vec![Sign::Diagonal { is_rising: true }],
    ..GROUP
};

pub(crate) static FALLING_DIAGONAL: Kind = Kind {
    key: "diagonal-",
    name: "Falling diagonal",
    rule: "The diagonal from the top left to the bottom right repeats no digit.",
    relations: |_, square, _| vec![Relation::Different(square.ray(0, (1, 1)))],
    signs: |_, _, _| vec![Sign::Diagonal { is_rising: false }],
    ..GROUP
};

pub(crate) static DISJOINT_GROUPS: Kind = Kind {
    key: "disjointgroups",
    name: "Disjoint group",
    rule: "Cells that have the same place in their boxes hold different digits.",
    is_known: |_, square| !square.regions.is_empty(),
    relations: |_, square, _| {
        let group = |place| square.regions.iter().filter_map(|region| region.into_iter().nth(place)).collect();
        (0..square.size).map(group).map(Relation::Different).collect()
    },
    ..GROUP
};

const GROUP: Kind = Kind { form: Form::Global, demand: |_| "allows no repeat".into(), ..Kind::PLAIN };
