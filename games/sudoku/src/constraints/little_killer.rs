//! Little killers.

use super::{Border, Form, Kind, Relation};

pub(crate) static LITTLE_KILLER: Kind = Kind {
    key: "littlekillersum",
    name: "Little killer",
    form: Form::Diagonal,
    rule: "A number with an arrow outside the grid is the sum of the diagonal that it points along.",
    is_known: |_, _| true,
    relations: |it, _, _| Vec::from_iter(it.values.first().map(|&total| Relation::total(&it.cells, total))),
    signs: |it, _, _| it.outside(Border::Arrow),
    demand: |it| it.values.first().map_or("has no sum".into(), |total| format!("adds up to {total}")),
    ..Kind::PLAIN
};
