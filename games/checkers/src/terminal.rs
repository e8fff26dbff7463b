//! The terminal drawing.

use crate::look::Look;
use crate::scene::color;
use crate::square::{Piece, Square};
use crate::{Checkers, paths};
use parlor_core::Component;
use parlor_core::terminal::{Canvas, Depth, Rect, Size, TerminalView};

/// A square is twice as many columns wide as it is rows high.
const LEAST_ROWS: u16 = 2;
const MOST_ROWS: u16 = 8;

impl TerminalView for Checkers {
    fn least_size(_: &Component<Self>) -> Size {
        Size::new(16 * LEAST_ROWS + 2, 8 * LEAST_ROWS + 2)
    }

    fn draw(game: &Component<Self>, canvas: &mut Canvas<'_>) {
        let (look, room) = (Look::of(game), canvas.area());
        let rows = ((room.width - 2) / 16).min((room.height - 2) / 8).min(MOST_ROWS);
        let rim = canvas.centred(16 * rows + 2, 8 * rows + 2);
        let board = Rect::new(rim.x + 1, rim.y + 1, 16 * rows, 8 * rows);
        for y in rim.top()..rim.bottom() {
            let block = if y == rim.top() {
                "▄"
            } else if y == board.bottom() {
                "▀"
            } else {
                "█"
            };
            canvas.put(rim.x, y, &block.repeat(rim.width.into()), canvas.ink("rim"));
        }
        canvas.fill(board, canvas.paint("black", "light-square"));
        let cell = |square| {
            let (column, row) = look.cell(square);
            Rect::new(board.x + 2 * rows * u16::from(column), board.y + rows * u16::from(row), 2 * rows, rows)
        };
        for square in Square::all() {
            draw_square(&look, canvas, square, cell(square));
            canvas.target(cell(square), square.to_string());
        }
        if let Some(square) = game.cursor().and_then(|cursor| cursor.parse().ok()) {
            draw_cursor(canvas, cell(square));
        }
    }
}

/// The cursor lies on the light squares to each side, where no piece can hide it.
fn draw_cursor(canvas: &mut Canvas<'_>, cell: Rect) {
    let is_mono = canvas.depth() == Depth::Mono;
    let ([left, right], style) =
        if is_mono { (["▶", "◀"], canvas.ink("ink")) } else { (["▐", "▌"], canvas.ink("white-crown")) };
    for y in cell.top()..cell.bottom() {
        canvas.put(cell.x - 1, y, left, style);
        canvas.put(cell.right(), y, right, style);
    }
}

fn draw_square(look: &Look, canvas: &mut Canvas<'_>, square: Square, cell: Rect) {
    let ground = match square {
        _ if canvas.depth() == Depth::Mono => "back",
        _ if look.is_chosen(square) => "chosen",
        _ if look.hint.contains(&square) => "pointer",
        _ if look.must_capture(square) => "duty",
        _ if look.last_path.contains(&square) => "trail",
        _ => "dark-square",
    };
    let ink = canvas.ink(if ground == "back" { "ink" } else { "white" });
    canvas.fill(cell, ink.bg(canvas.color(ground)));
    let (middle, is_roomy) = (cell.x + cell.width / 2, cell.height > LEAST_ROWS);
    let piece = look.board.piece(square).filter(|_| !look.doomed.contains(&square));
    if let Some(piece) = piece {
        draw_piece(canvas, piece, cell, ground);
    } else if look.held.is_some_and(|held| look.destinations(held).contains(&square)) {
        let dot = if ground == "back" { "ink" } else { "chosen" };
        let radius = if is_roomy { 0.36 } else { 0.5 };
        canvas.shape(cell, dot, ground, &|x, y| x.hypot(y) < radius);
    } else if paths::jumped(&look.last_path).any(|taken| taken == square) {
        canvas.put(middle - 1, cell.y + cell.height / 2, "><", ink);
    }
    if look.has_numbers {
        // In a small square, a piece covers the corner, and carries the number itself.
        let (number, bottom) = (square.to_string(), cell.bottom() - 1);
        match piece.filter(|_| cell.height < 4 && ground != "back") {
            Some(piece) => {
                let style = canvas.paint(if color(piece) == "black" { "white" } else { "black" }, color(piece));
                canvas.put(middle - 1, if piece.is_king { bottom } else { cell.y + 1 }, &format!("{number:>2}"), style);
            }
            None if matches!(ground, "back" | "dark-square") => {
                canvas.put(cell.x, bottom, &number, ink.bg(canvas.color(ground)))
            }
            None => canvas.put(cell.x, bottom, &number, canvas.paint("black", ground)),
        }
    }
    let sign = match square {
        _ if look.is_chosen(square) => "↑",
        _ if look.hint.contains(&square) => "◆",
        _ if look.must_capture(square) => "!",
        _ => return,
    };
    canvas.put(cell.x, cell.y, sign, canvas.paint(if ground == "back" { "ink" } else { "black" }, ground).bold());
}

fn draw_piece(canvas: &mut Canvas<'_>, piece: Piece, cell: Rect, ground: &str) {
    let (color, middle) = (color(piece), (cell.x + cell.width / 2, cell.y + (cell.height - 1) / 2));
    if ground == "back" {
        let signs = [["(b)", "(B)"], ["[w]", "[W]"]];
        return canvas.put_centred(
            middle.0,
            middle.1,
            signs[piece.side.index()][usize::from(piece.is_king)],
            canvas.ink("ink").bold(),
        );
    }
    canvas.shape(cell, color, ground, &|x, y| x.hypot(y) < 0.82);
    let crown: &[&str] = match cell.height {
        _ if !piece.is_king => &[],
        2 => &["▖▗", "▀▀"],
        3 => &["▙▟▙▟"],
        4 => &["▙▟▙▟", "▀▀▀▀"],
        5 | 7 => &["▖ ▗▖ ▗", "█▄██▄█", "▀▀▀▀▀▀"],
        _ => &["▙ ▟▙ ▟", "██████"],
    };
    for (y, line) in (cell.y + (cell.height - crown.len() as u16) / 2..).zip(crown) {
        canvas.put_centred(middle.0, y, line, canvas.paint(&format!("{color}-crown"), color));
    }
}
