//! Zipper lines.

use super::{Kind, Relation};

pub(crate) static ZIPPER: Kind = Kind {
    key: "zipperline",
    name: "Zipper line",
    rule: "Digits equally far from the middle of a zipper line add up to one sum, which is the middle digit if any.",
    is_extension: true,
    relations: |it, _, _| {
        let last = it.cells.len() - 1;
        let group =
            |at: usize| if 2 * at == last { vec![it.cells[at]] } else { vec![it.cells[at], it.cells[last - at]] };
        Relation::one_sum((0..=last / 2).map(group).collect())
    },
    signs: |it, _, _| it.line("pink"),
    demand: |_| "has one sum for each pair about its middle".into(),
    ..Kind::PLAIN
};
