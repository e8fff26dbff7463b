//! Clones.

use super::{Form, Kind, Relation, Sign};

const HUES: [&str; 8] = ["grey", "green", "yellow", "red", "blue", "purple", "orange", "teal"];

pub(crate) static CLONE: Kind = Kind {
    key: "clone",
    name: "Clone",
    form: Form::Copy,
    rule: "Two shaded shapes that are clones have the same digits in the same places.",
    relations: |it, _, _| {
        it.cells.iter().zip(&it.others).map(|(&one, &copy)| Relation::pair(one, copy, |a, b| a == b)).collect()
    },
    signs: |it, _, all| {
        let number = all.iter().filter(|other| other.kind == it.kind).position(|other| other == it).unwrap_or(0);
        it.cells.iter().chain(&it.others).map(|&cell| Sign::Tint(cell, HUES[number % HUES.len()])).collect()
    },
    demand: |_| "matches its copy".into(),
    ..Kind::PLAIN
};
