//! A grid in a terminal, as large as the room allows.

use super::{Cell, Glyph, GridView, Place, Token, letter};
use crate::terminal::{Canvas, Depth, Rect, Size};

/// Room to the left of the board for the numbers of the rows.
const MARGIN: u16 = 3;
const LARGEST_PITCH: u16 = 12;
/// A narrower board would leave its messages no room, where they are shown below it.
const LEAST_WIDTH: u16 = 34;

impl GridView {
    /// The least room that [`draw`](Self::draw) needs.
    pub fn least_size(&self) -> Size {
        Size::new((2 * self.columns as u16 + MARGIN + 1).max(LEAST_WIDTH), self.rows as u16 + 1)
    }

    /// Draws the board in the middle of the canvas, and marks its targets.
    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let (columns, rows, room) = (self.columns as u16, self.rows as u16, canvas.area());
        // From one square to the next is this many rows and twice as many columns. With 2 or more, lines part them.
        let pitch = (room.height / rows).min(room.width.saturating_sub(MARGIN) / columns / 2).clamp(1, LARGEST_PITCH);
        let line = u16::from(pitch > 1);
        let area = canvas.centred(2 * pitch * columns + MARGIN, pitch * rows - line + 1);
        let (left, top, muted) = (area.x + MARGIN, area.y + 1, canvas.ink("muted"));
        for column in 0..columns {
            canvas.put(left + 2 * pitch * column + pitch - 1, area.y, &letter(column.into()).to_string(), muted);
        }
        for row in 0..rows {
            canvas.put(area.x, top + pitch * row + (pitch - 1) / 2, &format!("{:>2}", row + 1), muted);
        }
        // A terminal without tints would show a coloured ground as one solid block.
        let ground = self.ground.filter(|_| canvas.depth() >= Depth::Indexed);
        for y in 0..(pitch * rows - 1) * line {
            let (gap, joint) = if (y + 1) % pitch == 0 { ("─", "┼") } else { (" ", "│") };
            let lines = vec![gap.repeat(usize::from(2 * pitch - 1)); self.columns].join(joint);
            canvas.put(left, top + y, &lines, canvas.paint("frame", ground.unwrap_or("back")));
        }
        for (place, cell) in &self.cells {
            let (x, y) = (left + 2 * pitch * place.column as u16, top + pitch * place.row as u16);
            let square = Rect::new(x, y, 2 * pitch - line, pitch - line);
            self.draw_square(canvas, *place, cell, square, ground);
            canvas.target(square, place.to_string());
        }
    }

    fn is_struck(&self, place: Place) -> bool {
        self.strike.is_some_and(|[from, to]| {
            let offset = |it: Place| (it.column as isize - from.column as isize, it.row as isize - from.row as isize);
            let (right, down) = offset(to);
            (0..=right.abs().max(down.abs())).any(|step| offset(place) == (step * right.signum(), step * down.signum()))
        })
    }

    fn draw_square(&self, canvas: &mut Canvas<'_>, place: Place, cell: &Cell, square: Rect, ground: Option<&str>) {
        let is_hinted = self.hinted.contains(&place);
        let has_lost_colors = self.ground.is_some() && ground.is_none();
        let (ink, behind) = match cell.token {
            Some(_) if has_lost_colors => ("ink", "back"),
            Some(token) if self.is_struck(place) => ("back", token.color),
            Some(token) => (token.color, ground.unwrap_or(if cell.is_last { "raised" } else { "back" })),
            None => ("hint", if is_hinted { "hint-soft" } else { ground.unwrap_or("back") }),
        };
        canvas.fill(square, canvas.paint(ink, behind));
        let (x, y) = (square.x + (square.width - 1) / 2, square.y + square.height / 2);
        match (cell.token, &cell.caption) {
            (Some(token), _) if has_lost_colors => {
                Token { glyph: Glyph::Sign, ..token }.draw(canvas, square, ink, behind)
            }
            (Some(token), _) => token.draw(canvas, square, ink, behind),
            (None, Some(caption)) if square.height < 2 => {
                let sign = format!("{:.*}", square.width.into(), caption.short);
                canvas.put(square.x, y, &sign, canvas.ink(caption.color));
            }
            (None, Some(caption)) => {
                canvas.put_centred(x, y - 1, &caption.lines[0], canvas.ink(caption.color).bold());
                canvas.put_centred(x, y, &caption.lines[1], canvas.ink(caption.color));
            }
            (None, None) if is_hinted => canvas.put(x, y, "◆", canvas.ink(ink)),
            (None, None) if cell.is_dotted => canvas.put(x, y, "∙", canvas.ink("ink").bold()),
            (None, None) if square.width == 2 => canvas.put(x, y, "·", canvas.ink("frame")),
            (None, None) => {}
        }
        if cell.is_last && self.ground.is_some() {
            canvas.put(square.right() - 1, square.y, "'", canvas.paint("bad", behind).bold());
        }
        if self.cursor == Some(place) {
            draw_cursor(canvas, square, behind, cell.token.is_some_and(|token| token.glyph == Glyph::Disc));
        }
    }
}

/// A token that is told by its colour alone keeps that colour under the cursor.
fn draw_cursor(canvas: &mut Canvas<'_>, square: Rect, behind: &str, keeps_ink: bool) {
    if square.height == 1 {
        let style = canvas.paint("on-accent", "accent");
        let style = if keeps_ink && canvas.depth() >= Depth::Indexed {
            crate::terminal::Style { fg: None, ..style }
        } else {
            style
        };
        return canvas.tint(Rect { width: square.width - u16::from(square.width == 2), ..square }, style);
    }
    let (right, bottom) = (square.right() - 1, square.bottom() - 1);
    for (x, y, corner) in
        [(square.x, square.y, "┏"), (right, square.y, "┓"), (square.x, bottom, "┗"), (right, bottom, "┛")]
    {
        canvas.put(x, y, corner, canvas.paint("accent", behind));
    }
}

impl Token {
    fn draw(self, canvas: &mut Canvas<'_>, square: Rect, ink: &str, behind: &str) {
        let (x, y, style) = (square.x + (square.width - 1) / 2, square.y + square.height / 2, canvas.ink(ink));
        let mut two_rows = |rows: [&str; 2]| (y - 1..).zip(rows).for_each(|(y, row)| canvas.put(x - 1, y, row, style));
        match (self.glyph, square.height) {
            (Glyph::Disc, 1) => canvas.put(x, y, "●", style),
            (Glyph::Sign, _) | (_, 1) => canvas.put(x, y, &self.sign.to_string(), style.bold()),
            (Glyph::Cross, 2) => two_rows(["▀▄▀", "▄▀▄"]),
            (Glyph::Ring, 2) => two_rows(["▄▀▄", "▀▄▀"]),
            (Glyph::Cross, _) => canvas.shape(square, ink, behind, &|x, y| is_on_cross(x, y, square)),
            (Glyph::Ring, _) => canvas.shape(square, ink, behind, &|x, y| (0.46..0.76).contains(&x.hypot(y))),
            (Glyph::Disc, _) => canvas.shape(square, ink, behind, &|x, y| x.hypot(y) < 0.85),
        }
    }
}

/// Diagonals look clean only in whole half cells, which are square.
fn is_on_cross(x: f32, y: f32, square: Rect) -> bool {
    let rows = f32::from(square.height);
    let (across, down) = ((x * f32::from(square.width) / 2.0).round().abs(), ((y * rows).floor() + 0.5).abs());
    (across - down).abs() < 0.6 + rows / 12.0 && down < 0.75 * rows && across < 0.75 * rows + 0.5
}
