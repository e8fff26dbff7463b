//! X-sums.

use super::combinations::{allow, could_hold, keep, making};
use super::{Border, Form, Kind};
use crate::Digits;

pub(crate) static X_SUM: Kind = Kind {
    key: "xsum",
    name: "X-sum",
    form: Form::Side,
    rule: "A number in a circle outside the grid is the sum of the first X digits of its line, where X is the first.",
    is_extension: true,
    is_known: |_, _| true,
    relations: |it, _, _| it.counted(narrow),
    signs: |it, _, _| it.outside(Border::Round),
    demand: |it| it.values.first().map_or("has no sum".into(), |sum| format!("makes {sum} of its first X digits")),
    ..Kind::PLAIN
};

fn narrow(cells: &mut [Digits], total: &[u16], size: u8) -> Option<Digits> {
    let mut allowed = [Digits::NONE; 16];
    for first in cells[0].iter() {
        let count = usize::from(first);
        for &digits in making(size, count, total[0].into()).iter().filter(|digits| digits.contains(first)) {
            let (inside, outside) = (digits - Digits::only(first), Digits::up_to(size) - digits);
            if could_hold(&cells[1..count], inside) && could_hold(&cells[count..], outside) {
                allow(&mut allowed[..1], Digits::only(first));
                allow(&mut allowed[1..count], inside);
                allow(&mut allowed[count..], outside);
            }
        }
    }
    keep(cells, &allowed)
}
