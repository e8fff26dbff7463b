//! The position as plain text.

use crate::{Card, Column, Suit, Table};
use parlor_core::text;

fn written(card: Card) -> String {
    format!("{}-{}{}", if card.suit.is_red() { 'r' } else { 'b' }, card.numeral(), card.suit.letter())
}

pub(crate) fn board(table: &Table) -> String {
    let layout = &table.layout;
    let home = Suit::ALL.map(|suit| layout.foundation(suit).map_or(format!("no {}", suit.name()), written));
    let waste = match table.fan().split_last() {
        None => "empty".into(),
        Some((&top, [])) => written(top),
        Some((&top, under)) => {
            let under: Vec<_> = under.iter().rev().map(|&card| written(card)).collect();
            format!("{} (over {})", written(top), under.join(", "))
        }
    };
    let row = |cell: &dyn Fn(&Column) -> String| {
        layout.columns.iter().map(|column| format!("{:<8}", cell(column))).collect::<String>().trim_end().to_owned()
    };
    let mut lines = vec![
        format!("Foundations: {}", home.join(", ")),
        format!("Stock: {}. Waste: {waste}", text::count(layout.stock().len(), "card")),
        row(&|column| format!("{}-----", column.hidden)),
    ];
    let depth = layout.columns.iter().map(|column| column.face_up().len()).max().unwrap_or(0);
    lines
        .extend((0..depth).map(|at| row(&|column| column.face_up().get(at).copied().map(written).unwrap_or_default())));
    lines.join("\n")
}
