//! Quadruples.

use super::{Constraint, Form, Kind, Sign};
use crate::Digits;
use crate::digits::symbol;

pub(crate) static QUADRUPLE: Kind = Kind {
    key: "quadruple",
    name: "Quadruple",
    form: Form::Corner,
    rule: "The digits in a circle on a corner are all in the cells around it.",
    is_known: |it, square| it.values.len() <= 4 && it.values.iter().all(|&it| (1..=square.size).contains(&it.into())),
    relations: |it, _, _| it.counted(narrow),
    signs: |it, _, _| vec![Sign::Corner(it.cells.clone(), digits(it))],
    demand: |it| format!("needs {} around it", digits(it)),
    ..Kind::PLAIN
};

fn digits(it: &Constraint) -> String {
    it.values.iter().map(|&digit| symbol(digit as u8)).collect()
}

fn narrow(cells: &mut [Digits], values: &[u16], _: u8) -> Option<Digits> {
    let mut kept = [Digits::NONE; 4];
    place(cells, values, &mut [0; 4], &mut kept);
    super::combinations::keep(cells, &kept).map(|_| values.iter().map(|&digit| digit as u8).collect())
}

/// Tries each way to give the digits a cell of their own.
fn place(cells: &[Digits], values: &[u16], taken: &mut [u8; 4], kept: &mut [Digits; 4]) {
    let Some((&digit, rest)) = values.split_first() else {
        for (at, &options) in cells.iter().enumerate() {
            kept[at] = kept[at] | if taken[at] == 0 { options } else { Digits::only(taken[at]) };
        }
        return;
    };
    for at in 0..cells.len() {
        if taken[at] == 0 && cells[at].contains(digit as u8) {
            taken[at] = digit as u8;
            place(cells, rest, taken, kept);
            taken[at] = 0;
        }
    }
}
