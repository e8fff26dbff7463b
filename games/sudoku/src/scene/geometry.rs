//! Where things are in the drawing.

use crate::layout::Cells;
use crate::{Layout, look};

pub(super) const CELL: f32 = 60.0;
/// Room for the numbers of the rows and columns.
pub(super) const MARGIN: f32 = 20.0;

pub(super) fn corner(layout: &Layout, index: usize) -> (f32, f32) {
    let cell = layout.cell(index);
    (MARGIN + CELL * f32::from(cell.column), MARGIN + CELL * f32::from(cell.row))
}

/// The middle of some places, each a row and a column.
pub(super) fn middle(places: &[(isize, isize)]) -> (f32, f32) {
    let mean = |sum: isize| MARGIN + CELL * (sum as f32 / places.len() as f32 + 0.5);
    (mean(places.iter().map(|place| place.1).sum()), mean(places.iter().map(|place| place.0).sum()))
}

/// Where a small digit is in its cell, and its size. Cages take room at the top for their sums.
pub(super) fn spot(layout: &Layout, digit: u8) -> (f32, f32, f32) {
    let ((columns, rows), has_cages) = (look::miniature(layout), !layout.sums().is_empty());
    let pitch = if has_cages { 39.0 } else { 51.0 } / f32::from(columns.max(3));
    let offset = |place: u8, count: u8| CELL / 2.0 + pitch * (f32::from(place) - f32::from(count - 1) / 2.0);
    let lower = if has_cages { 5.0 } else { 0.0 };
    (offset((digit - 1) % columns, columns), offset((digit - 1) / columns, rows) + lower, pitch * 0.88)
}

/// Where one of `count` small digits is, and its size, when they are as large as fits and as cannot pass for an entry.
pub(super) fn enlarged(at: usize, count: usize) -> (f32, f32, f32) {
    let (rows, size) = match count {
        ..=3 => (1, 25.0),
        4..=6 => (2, 25.0),
        7..=12 => (3, 19.0),
        _ => (4, 15.0),
    };
    let columns = count.div_ceil(rows);
    let (row, column) = (at / columns, at % columns);
    let offset = |place: usize, count: usize| place as f32 - (count - 1) as f32 / 2.0;
    let right = offset(column, columns.min(count - row * columns));
    (CELL / 2.0 + right * size * 0.72, CELL / 2.0 + offset(row, rows) * size * 0.92, size)
}

/// Path data for the edge of some cells, drawn `inset` inside it.
pub(super) fn outline(layout: &Layout, cells: Cells, inset: f32) -> String {
    let (size, mut data) = (i32::from(layout.size()), String::new());
    for index in cells {
        let (column, row) = (index as i32 % size, index as i32 / size);
        let has = |right: i32, down: i32| {
            let (column, row) = (column + right, row + down);
            (0..size).contains(&column) && (0..size).contains(&row) && cells.contains((row * size + column) as usize)
        };
        let (x, y) = corner(layout, index);
        for (right, down) in [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter(|&(right, down)| !has(right, down)) {
            for (command, end) in [('M', -1), ('L', 1)] {
                let (across, along) = (down * end, right * end);
                let beyond =
                    if !has(across, along) { -inset } else { inset * f32::from(has(across + right, along + down)) };
                let at = |out: i32, side: i32| out as f32 * (CELL / 2.0 - inset) + side as f32 * (CELL / 2.0 + beyond);
                data +=
                    &format!("{command}{} {}", x + CELL / 2.0 + at(right, across), y + CELL / 2.0 + at(down, along));
            }
        }
    }
    data
}
