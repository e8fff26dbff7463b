//! Between lines.

use super::{Constraint, Kind, Relation, Sign};
use crate::Digits;

pub(crate) static BETWEEN: Kind = Kind {
    key: "betweenline",
    name: "Between line",
    rule: "Each digit on a between line is greater than the one in one of its circles, and less than the other.",
    relations: |it, _, _| Vec::from_iter((it.cells.len() > 2).then(|| Relation::Own(it.cells.clone(), vec![], narrow))),
    signs: |it, _, _| between_rings(it, "grey"),
    demand: |_| "stays strictly between its circles".into(),
    ..Kind::PLAIN
};

pub(super) fn between_rings(it: &Constraint, hue: &'static str) -> Vec<Sign> {
    let line = Sign::Line { cells: it.cells.clone(), hue, width: 0.08, has_head: false };
    vec![line, Sign::Ring(vec![it.cells[0]]), Sign::Ring(vec![it.cells[it.cells.len() - 1]])]
}

fn narrow(cells: &mut [Digits], _: &[u16], _: u8) -> Option<Digits> {
    let [first, middle @ .., last] = cells else { return None };
    let (mut ends, mut inside) = ([Digits::NONE; 2], Digits::NONE);
    for (low, high) in [(0, 1), (1, 0)] {
        let (lows, highs) = ([*first, *last][low], [*first, *last][high]);
        let range = lows.above_least() & highs.below_most();
        if middle.iter().all(|&options| !(options & range).is_empty()) {
            ends[low] = ends[low] | middle.iter().fold(lows, |lows, &it| lows & (it & range).below_most());
            ends[high] = ends[high] | middle.iter().fold(highs, |highs, &it| highs & (it & range).above_least());
            inside = inside | range;
        }
    }
    [*first, *last] = ends;
    middle.iter_mut().for_each(|options| *options = *options & inside);
    (!cells.contains(&Digits::NONE)).then_some(Digits::NONE)
}
