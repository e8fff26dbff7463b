//! X and V, and the rule that none is missing.

use super::kropki::unmarked;
use super::{Form, Kind, Relation, Sign};

pub(crate) static XV: Kind = Kind {
    key: "xv",
    name: "XV sum",
    form: Form::Neighbours,
    rule: "The digits on either side of an X add up to 10, and of a V to 5.",
    is_known: |it, _| matches!(it.values[..], [5 | 10]),
    relations: |it, _, _| Relation::along(&it.cells, |a, b| a + b == it.value_or(10)),
    signs: |it, _, _| vec![Sign::Letter([it.cells[0], it.cells[1]], if it.values == [5] { "V" } else { "X" })],
    demand: |it| format!("makes {}", it.value_or(10)),
    ..Kind::PLAIN
};

pub(crate) static ALL_XV: Kind = Kind {
    key: "xv",
    name: "Negative XV",
    form: Form::Negative,
    rule: "All X and V signs are given: other neighbours never add up to 5 or 10.",
    relations: |_, square, all| unmarked(square, all, &["xv"], |a, b| a + b != 5 && a + b != 10),
    demand: |_| "forbids a sum of 5 or 10 between neighbours with no sign".into(),
    ..Kind::PLAIN
};
