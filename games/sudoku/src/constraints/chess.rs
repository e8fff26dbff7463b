//! Anti-knight and anti-king.

use super::{Direction, Form, Kind, Relation, Square};

pub(crate) static ANTI_KNIGHT: Kind = Kind {
    key: "antiknight",
    name: "Anti-knight",
    form: Form::Global,
    rule: "Cells that are a knight's move apart hold different digits.",
    relations: |_, square, _| apart(square, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
    demand: |_| "keeps equal digits from being a knight's move apart".into(),
    ..Kind::PLAIN
};

pub(crate) static ANTI_KING: Kind = Kind {
    key: "antiking",
    name: "Anti-king",
    form: Form::Global,
    rule: "Cells that touch, even at a corner, hold different digits.",
    relations: |_, square, _| apart(square, &[(1, -1), (1, 1)]),
    demand: |_| "keeps equal digits from touching".into(),
    ..Kind::PLAIN
};

fn apart(square: &Square<'_>, moves: &[Direction]) -> Vec<Relation> {
    square.pairs(moves).into_iter().map(|cells| Relation::Different(cells.into())).collect()
}
