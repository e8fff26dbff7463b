//! Palindromes.

use super::{Kind, Relation};

pub(crate) static PALINDROME: Kind = Kind {
    key: "palindrome",
    name: "Palindrome",
    rule: "A palindrome line reads the same from both ends.",
    relations: |it, _, _| {
        let mirrored = it.cells.iter().zip(it.cells.iter().rev()).take(it.cells.len() / 2);
        mirrored.map(|(&one, &other)| Relation::pair(one, other, |a, b| a == b)).collect()
    },
    signs: |it, _, _| it.line("grey"),
    demand: |_| "reads the same from both ends".into(),
    ..Kind::PLAIN
};
