//! Skyscrapers.

use super::combinations::keep;
use super::{Border, Form, Kind};
use crate::Digits;

pub(crate) static SKYSCRAPER: Kind = Kind {
    key: "skyscraper",
    name: "Skyscraper clue",
    form: Form::Side,
    rule: "A number in a square outside the grid counts the digits of its line that are higher than all before them.",
    is_extension: true,
    is_known: |_, _| true,
    relations: |it, _, _| it.counted(narrow),
    signs: |it, _, _| it.outside(Border::Square),
    demand: |it| it.values.first().map_or("has no number".into(), |count| format!("sees {count}")),
    ..Kind::PLAIN
};

/// Follows, for each cell and each count of the digits seen so far, how high the highest of them can be.
fn narrow(cells: &mut [Digits], seen: &[u16], size: u8) -> Option<Digits> {
    let (seen, last) = (Some(usize::from(seen[0])).filter(|seen| (1..=cells.len()).contains(seen))?, cells.len() - 1);
    let mut highest = [[Digits::NONE; 18]; 16];
    highest[0][1] = cells[0];
    for at in 1..=last {
        for count in 1..=seen {
            let (hiding, topping) = (highest[at - 1][count], highest[at - 1][count - 1].above_least());
            highest[at][count] = hiding & cells[at].above_least() | topping & cells[at];
        }
    }
    let (mut wanted, mut allowed) = ([Digits::NONE; 18], [Digits::NONE; 16]);
    wanted[seen] = highest[last][seen] & Digits::only(size);
    for at in (1..=last).rev() {
        for count in 1..=seen {
            let hiding = highest[at - 1][count] & wanted[count] & cells[at].above_least();
            let topping = highest[at - 1][count].above_least() & wanted[count + 1] & cells[at];
            allowed[at] = allowed[at] | hiding.below_most() | topping;
            wanted[count] = hiding | highest[at - 1][count] & topping.below_most();
        }
    }
    allowed[0] = wanted[1];
    keep(cells, &allowed)
}
