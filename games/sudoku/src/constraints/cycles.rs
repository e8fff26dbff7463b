//! Entropic and modular lines, which go round three classes of digits.

use super::combinations::keep;
use super::{Kind, Relation};
use crate::Digits;

pub(crate) static ENTROPIC: Kind = Kind {
    key: "entropicline",
    name: "Entropic line",
    rule: "Any three cells in a row on an entropic line have a low, a middle and a high digit (1-3, 4-6, 7-9 of nine).",
    is_extension: true,
    is_known: |it, square| it.values.is_empty() && square.size % 3 == 0,
    relations: |it, square, _| cycle(&it.cells, |digit| usize::from(digit - 1) * 3 / square.size),
    signs: |it, _, _| it.line("orange"),
    demand: |_| "goes round low, middle and high digits".into(),
    ..Kind::PLAIN
};

pub(crate) static MODULAR: Kind = Kind {
    key: "modularline",
    name: "Modular line",
    rule: "Any three cells in a row on a modular line leave different remainders when they are divided by 3.",
    is_extension: true,
    relations: |it, _, _| cycle(&it.cells, |digit| usize::from(digit % 3)),
    signs: |it, _, _| it.line("teal"),
    demand: |_| "goes round the three remainders".into(),
    ..Kind::PLAIN
};

fn cycle(cells: &[usize], class_of: impl Fn(u8) -> usize) -> Vec<Relation> {
    let classes = [0, 1, 2].map(|class| (1..=16).filter(|&digit| class_of(digit) == class).collect::<Digits>().0);
    vec![Relation::Own(cells.into(), classes.into(), narrow)]
}

fn narrow(cells: &mut [Digits], classes: &[u16], _: u8) -> Option<Digits> {
    let mut allowed = [Digits::NONE; 3];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let order = order.map(|class| Digits(classes[class]));
        if cells.iter().zip(order.iter().cycle()).all(|(&options, &class)| !(options & class).is_empty()) {
            allowed = [0, 1, 2].map(|at| allowed[at] | order[at]);
        }
    }
    cells.chunks_mut(3).try_fold(Digits::NONE, |_, three| keep(three, &allowed))
}
