//! The terminal drawing.

use crate::scene::disk_color;
use crate::view::{hinted, selected};
use crate::{Hanoi, Peg};
use parlor_core::Component;
use parlor_core::terminal::{Canvas, Depth, Rect, Size, TerminalView};

/// Rows that hold no stack: the lifted disk, the gap under it, the peg's tip, the base and the names.
const FRAME_ROWS: u16 = 5;

/// The sizes chosen for the room there is.
#[derive(Clone, Copy)]
struct Shape {
    disks: u16,
    column: u16,
    /// A disk's thickness in half rows: 1, 2, 4 or 6.
    halves: u16,
}

impl Shape {
    fn fit(disks: u16, pegs: u16, area: Rect) -> Self {
        let room = area.height - FRAME_ROWS;
        let fits = |&halves: &u16| (disks + 1) * halves / 2 <= room + 1 && area.width / pegs >= 6 * halves + 2;
        let halves = [6, 4].into_iter().find(fits).unwrap_or(if disks <= room { 2 } else { 1 });
        let widest = (4 * disks + 7).max(25) * halves.max(2) / 2;
        Self { disks, column: ((area.width / pegs).min(widest) - 1) | 1, halves }
    }

    fn disk_rows(self) -> u16 {
        self.halves.div_ceil(2)
    }

    /// How far a disk reaches to each side of its middle column, in half columns.
    fn reach(self, size: usize) -> u16 {
        let (least, most) = (if self.disks < self.column - 2 { 2 } else { 1 }, self.column - 2);
        least + (most - least) * (size as u16 - 1) / (self.disks - 1).max(1)
    }
}

impl TerminalView for Hanoi {
    fn least_size(game: &Component<Self>) -> Size {
        let towers = game.rules();
        Size::new(13 * towers.pegs().len() as u16, (towers.places().len() as u16).div_ceil(2) + FRAME_ROWS)
    }

    fn draw(game: &Component<Self>, canvas: &mut Canvas<'_>) {
        let (pegs, disks) = (game.rules().pegs(), game.rules().places().len() as u16);
        let shape = Shape::fit(disks, pegs.len() as u16, canvas.area());
        let height = (disks * shape.halves).div_ceil(2) + FRAME_ROWS + shape.disk_rows() - 1;
        let board = canvas.centred(shape.column * pegs.len() as u16, height);
        canvas.put(board.x, board.bottom() - 2, &"▀".repeat(board.width.into()), canvas.ink("wood"));
        for &peg in pegs {
            let column = Rect { x: board.x + shape.column * peg as u16, width: shape.column, ..board };
            draw_peg(game, canvas, peg, column, shape);
            canvas.target(column, peg.to_string());
        }
    }
}

fn draw_peg(game: &Component<Hanoi>, canvas: &mut Canvas<'_>, peg: Peg, column: Rect, shape: Shape) {
    let (middle, floor) = (column.x + column.width / 2, column.bottom() - 2);
    for y in column.y + shape.disk_rows() + 1..floor {
        canvas.put(middle, y, "┃", canvas.ink("wood"));
    }
    let mut stack: Vec<_> = game.rules().stack(peg).rev().collect();
    if let Some(lifted) = stack.pop_if(|_| selected(game) == Some(peg)) {
        draw_disk(canvas, lifted, middle, column.y, shape);
        canvas.put(middle, column.y + shape.disk_rows(), "▴", canvas.ink("ink"));
    }
    if shape.halves == 1 {
        for (pair, y) in stack.chunks(2).zip((0..floor).rev()) {
            draw_thin_pair(canvas, pair, middle, y, shape);
        }
    } else {
        for (level, &size) in (1..).zip(&stack) {
            draw_disk(canvas, size, middle, floor - level * shape.disk_rows(), shape);
        }
    }
    if let Some((from, to)) = hinted(game).filter(|&(from, to)| peg == from || peg == to) {
        let words = if peg == to {
            "↓ to".into()
        } else if (from as u8) < to as u8 {
            "from →".into()
        } else {
            String::from("← from")
        };
        canvas.put_centred(middle, column.y + shape.disk_rows(), &words, canvas.ink("hint").bold());
    }
    let top = game.rules().top(peg).filter(|_| shape.halves == 1).map_or(String::new(), |top| format!(" ({top})"));
    let name = format!(" {peg}{}{top} ", if peg == Peg::GOAL { " goal" } else { "" });
    let focused = game.cursor() == Some(&peg.to_string());
    let style = if focused { canvas.paint("on-accent", "accent") } else { canvas.ink("muted") };
    canvas.put_centred(middle, floor + 1, &name, style.bold());
}

fn draw_disk(canvas: &mut Canvas<'_>, size: usize, middle: u16, top: u16, shape: Shape) {
    let (color, reach) = (disk_color(size), shape.reach(size));
    let body = Rect::new(middle - reach / 2, top, reach / 2 * 2 + 1, shape.disk_rows());
    canvas.fill(body, canvas.paint("on-disk", &color));
    for y in (body.top()..body.bottom()).filter(|_| reach % 2 == 1) {
        canvas.put(body.left() - 1, y, "▐", canvas.ink(&color));
        canvas.put(body.right(), y, "▌", canvas.ink(&color));
    }
    canvas.put_centred(middle, top + (body.height - 1) / 2, &size.to_string(), canvas.paint("on-disk", &color).bold());
}

/// Draws a disk in the lower half of a row, and the next one, if there is one, in the upper half.
fn draw_thin_pair(canvas: &mut Canvas<'_>, pair: &[usize], middle: u16, y: u16, shape: Shape) {
    let (lower, reach) = (disk_color(pair[0]), shape.reach(pair[0]) / 2);
    for x in middle - reach..=middle + reach {
        match pair.get(1).filter(|&&upper| x.abs_diff(middle) <= shape.reach(upper) / 2) {
            Some(_) if canvas.depth() == Depth::Mono => canvas.put(x, y, "█", canvas.ink(&lower)),
            Some(&upper) => canvas.put(x, y, "▄", canvas.paint(&lower, &disk_color(upper))),
            None => canvas.put(x, y, "▄", canvas.ink(&lower)),
        }
    }
}
