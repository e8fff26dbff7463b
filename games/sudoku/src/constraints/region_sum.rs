//! Region sum lines.

use super::{Constraint, Kind, Relation, Square};

pub(crate) static REGION_SUM: Kind = Kind {
    key: "regionsumline",
    name: "Region sum line",
    rule: "The walls of the boxes cut a region sum line into parts that all have the same sum.",
    is_extension: true,
    relations: |it, square, _| Relation::one_sum(parts(it, square)),
    signs: |it, _, _| it.line("blue"),
    demand: |_| "has the same sum in each box".into(),
    ..Kind::PLAIN
};

fn parts(it: &Constraint, square: &Square<'_>) -> Vec<Vec<usize>> {
    let runs = it.cells.chunk_by(|&one, &next| square.region_of(one) == square.region_of(next));
    let mut parts: Vec<_> = runs.map(Vec::from).collect();
    // A loop's last part goes on into its first.
    if parts.len() > 1
        && it.cells.first() == it.cells.last()
        && let Some(last) = parts.pop()
    {
        parts[0].extend(&last[..last.len() - 1]);
    }
    parts
}
