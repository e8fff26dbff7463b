//! The cages that a layout does not take as houses: those with no sum, and those that overlap another.

use super::{Form, Kind, Relation, Sign};

pub(crate) static CAGE: Kind = Kind {
    key: "killercage",
    name: "Cage",
    form: Form::Cells,
    rule: "A cage repeats no digit, and its digits add up to its small number if it has one.",
    is_known: |_, _| true,
    relations: |it, _, _| {
        let cells = it.distinct_cells();
        let sum = it.values.first().map(|&total| Relation::total(&cells, total));
        [Relation::Different(cells)].into_iter().chain(sum).collect()
    },
    signs: |it, _, _| vec![Sign::Cage(it.cells.clone(), it.values.first().map(u16::to_string).unwrap_or_default())],
    demand: |it| it.values.first().map_or("repeats no digit".into(), |total| format!("makes {total} without a repeat")),
    ..Kind::PLAIN
};
