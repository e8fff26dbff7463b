//! Renban lines, and their opposite.

use super::combinations::could_hold;
use super::{Kind, Relation};
use crate::Digits;

pub(crate) static RENBAN: Kind = Kind {
    key: "renban",
    name: "Renban line",
    rule: "A renban line holds consecutive digits in any order, with no repeat.",
    is_extension: true,
    relations: |it, _, _| {
        vec![Relation::Different(it.distinct_cells()), Relation::Own(it.distinct_cells(), vec![], narrow)]
    },
    signs: |it, _, _| it.line("purple"),
    demand: |it| format!("holds {} consecutive digits", it.distinct_cells().len()),
    ..Kind::PLAIN
};

pub(crate) static NABNER: Kind = Kind {
    key: "nabner",
    name: "Nabner line",
    rule: "No two digits anywhere on a nabner line are the same or consecutive.",
    is_extension: true,
    relations: |it, _, _| {
        let (cells, partners) = (it.distinct_cells(), Relation::partners(|a, b| a.abs_diff(b) > 1));
        let later = |at: usize| cells[at + 1..].iter().map(move |&other| (at, other));
        (0..cells.len()).flat_map(later).map(|(at, other)| Relation::Pair([cells[at], other], partners)).collect()
    },
    signs: |it, _, _| it.line("yellow"),
    demand: |_| "has no equal or consecutive digits".into(),
    ..Kind::PLAIN
};

fn narrow(cells: &mut [Digits], _: &[u16], size: u8) -> Option<Digits> {
    let length = u8::try_from(cells.len()).ok()?;
    let runs = (0..=size.checked_sub(length)?).map(|below| Digits(Digits::up_to(length).0 << below));
    let both = |(any, all): (Digits, Digits), run| (any | run, all & run);
    let (any, all) = runs.filter(|&run| could_hold(cells, run)).fold((Digits::NONE, Digits::up_to(size)), both);
    cells.iter_mut().for_each(|options| *options = *options & any);
    (!any.is_empty()).then_some(all)
}
