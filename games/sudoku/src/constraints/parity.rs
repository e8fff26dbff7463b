//! Odd and even cells.

use super::{Form, Kind, Relation, Sign};

pub(crate) static ODD: Kind = Kind {
    key: "odd",
    name: "Odd cell",
    form: Form::Cell,
    rule: "A grey circle holds an odd digit.",
    relations: |it, _, _| vec![Relation::Only(it.cells[0], (1..=16).step_by(2).collect())],
    signs: |it, _, _| vec![Sign::Disc(it.cells[0], "grey")],
    demand: |_| "takes an odd digit".into(),
    ..Kind::PLAIN
};

pub(crate) static EVEN: Kind = Kind {
    key: "even",
    name: "Even cell",
    form: Form::Cell,
    rule: "A grey square holds an even digit.",
    relations: |it, _, _| vec![Relation::Only(it.cells[0], (2..=16).step_by(2).collect())],
    signs: |it, _, _| vec![Sign::Square(it.cells[0])],
    demand: |_| "takes an even digit".into(),
    ..Kind::PLAIN
};
