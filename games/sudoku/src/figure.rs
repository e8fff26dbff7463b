//! What is drawn of a hint's step. It travels from the coach to the displays in the hint's `detail`.

use crate::logic::{Candidate, Step};
use crate::{Cell, Digits, Layout, Sudoku};
use parlor_core::Component;
use serde_json::{Map, Value};

/// The lists of candidates in a detail, each as row, column and digit. A link is two that follow each other.
const LISTS: [&str; 5] = ["pattern", "eliminate", "place", "strong", "weak"];

/// What a step says of a candidate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Pattern,
    Eliminated,
    Placed,
}

#[derive(Default)]
pub(crate) struct Figure {
    lists: [Vec<Candidate>; 5],
    /// Whether the step is read from the candidates, and not from the digits alone.
    pub needs_candidates: bool,
}

pub(crate) fn detail(layout: &Layout, step: &Step) -> Value {
    let mut lists = [step.pattern.clone(), step.eliminate.clone(), step.place.into_iter().collect(), vec![], vec![]];
    for link in &step.links {
        lists[if link.is_strong { 3 } else { 4 }].extend([link.from, link.to]);
    }
    let mut detail = Map::new();
    detail.insert("technique".into(), step.technique.into());
    detail.insert("rating".into(), (f64::from(step.rating) / 10.0).into());
    for (name, list) in LISTS.into_iter().zip(lists) {
        let triple = |it: &Candidate| {
            let Cell { row, column } = layout.cell(it.cell);
            Value::Array(vec![(row + 1).into(), (column + 1).into(), it.digit.into()])
        };
        detail.insert(name.into(), Value::Array(list.iter().map(triple).collect()));
    }
    detail.into()
}

impl Figure {
    /// The figure of the hint on show, or an empty one.
    pub fn of(game: &Component<Sudoku>) -> Self {
        let (mut figure, board) = (Self::default(), game.rules());
        let Some(detail) = game.hint().map(|hint| &hint.detail).filter(|detail| !detail.is_null()) else {
            return figure;
        };
        for (name, list) in LISTS.into_iter().zip(&mut figure.lists) {
            for triple in detail[name].as_array().map_or(&[][..], Vec::as_slice) {
                let [row, column, digit] = [0, 1, 2].map(|at| triple[at].as_u64().unwrap_or(1) as u8);
                let cell = board.layout().index(Cell { row: row.wrapping_sub(1), column: column.wrapping_sub(1) });
                list.extend(cell.map(|cell| Candidate { cell, digit }));
            }
        }
        // What one cage or constraint rules out is seen in its own cells.
        let is_marked = || board.layout().indices().any(|index| board.working(index) != board.possible(index));
        figure.needs_candidates =
            detail["rating"].as_f64().is_some_and(|rating| rating > 1.5) || figure.lists[1].is_empty() && is_marked();
        figure
    }

    /// A cell's digits in each role.
    pub fn roles(&self, cell: usize) -> [Digits; 3] {
        [0, 1, 2].map(|role| self.lists[role].iter().filter(|it| it.cell == cell).map(|it| it.digit).collect())
    }

    /// The strong links or the weak ones, each from a cause to its effect.
    pub fn links(&self, strong: bool) -> &[[Candidate; 2]] {
        self.lists[if strong { 3 } else { 4 }].as_chunks().0
    }
}
