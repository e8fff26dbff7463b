//! Sandwiches.

use super::combinations::{allow, could_hold, keep, making};
use super::{Border, Form, Kind};
use crate::Digits;

pub(crate) static SANDWICH: Kind = Kind {
    key: "sandwichsum",
    name: "Sandwich",
    form: Form::Side,
    rule: "A bare number outside the grid is the sum of the digits between the 1 and the highest digit of its line.",
    is_known: |_, _| true,
    relations: |it, _, _| it.counted(narrow),
    signs: |it, _, _| it.outside(Border::None),
    demand: |it| it.values.first().map_or("has no sum".into(), |total| format!("has {total} between its crusts")),
    ..Kind::PLAIN
};

fn narrow(cells: &mut [Digits], total: &[u16], size: u8) -> Option<Digits> {
    let (one, highest) = (Digits::only(1), Digits::only(size));
    let (fillings, mut allowed) = (Digits::up_to(size) - one - highest, [Digits::NONE; 16]);
    for left in (0..cells.len()).filter(|&at| !(cells[at] - fillings).is_empty()) {
        for right in (left + 1..cells.len()).filter(|&at| !(cells[at] - fillings).is_empty()) {
            let orders = [(one, highest), (highest, one)];
            let orders = orders.map(|(a, b)| (cells[left] & a == a && cells[right] & b == b).then_some((a, b)));
            if orders == [None; 2] {
                continue;
            }
            let outer = || cells[..left].iter().chain(&cells[right + 1..]);
            let reached = outer().fold(Digits::NONE, |all, &options| all | options);
            let (mut inside, mut outside, mut fits) = (Digits::NONE, Digits::NONE, false);
            for &filling in making(size, right - left - 1, total[0].into()) {
                let rest = fillings - filling;
                if (filling - fillings).is_empty()
                    && (rest - reached).is_empty()
                    && could_hold(&cells[left + 1..right], filling)
                    && outer().all(|&options| !(options & rest).is_empty())
                {
                    (inside, outside, fits) = (inside | filling, outside | rest, true);
                }
            }
            for (first, last) in orders.into_iter().flatten().filter(|_| fits) {
                (allowed[left], allowed[right]) = (allowed[left] | first, allowed[right] | last);
            }
            allow(&mut allowed[..left], outside);
            allow(&mut allowed[left + 1..right], inside);
            allow(&mut allowed[right + 1..], outside);
        }
    }
    keep(cells, &allowed)
}
