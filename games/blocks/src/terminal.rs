//! The terminal drawing. A cell has as many columns as half rows, so that it is about square.

use crate::look::{self, Look, swatch};
use crate::{Blocks, Cell, Facing, Piece, VISIBLE, WIDTH};
use parlor_core::Component;
use parlor_core::terminal::{Canvas, Color, Depth, Rect, Size, Style, TerminalView};

/// The width of the column at each side of a well, in which pieces are always of the smallest size.
const MARGIN: u16 = 9;
const ROWS: u16 = VISIBLE as u16;
const SMALLEST: u16 = 2;
const LARGEST: u16 = 6;

fn table_width(size: u16) -> u16 {
    2 * (MARGIN + 1) + size * WIDTH as u16
}

/// With fewer colours, cells are told apart by patterns, which need whole rows.
fn has_tints(canvas: &Canvas<'_>) -> bool {
    canvas.depth() == Depth::Full
}

/// `share` hundredths of one colour, and the rest of another.
fn blend(one: Color, other: Color, share: u16) -> Color {
    let (Color::Rgb(r, g, b), Color::Rgb(other_r, other_g, other_b)) = (one, other) else { return one };
    let mix = |one: u8, other: u8| ((u16::from(one) * share + u16::from(other) * (100 - share)) / 100) as u8;
    Color::Rgb(mix(r, other_r), mix(g, other_g), mix(b, other_b))
}

impl TerminalView for Blocks {
    fn least_size(game: &Component<Self>) -> Size {
        Size::new(game.rules().wells().len() as u16 * table_width(SMALLEST), ROWS)
    }

    fn draw(game: &Component<Self>, canvas: &mut Canvas<'_>) {
        let (looks, room) = (look::looks(game), canvas.area());
        let count = looks.len() as u16;
        let fits = |size: u16| count * table_width(size) <= room.width && size * ROWS / 2 < room.height;
        let size = (SMALLEST..=LARGEST).rfind(|&size| fits(size) && (size % 2 == 0 || has_tints(canvas)));
        let size = size.unwrap_or(SMALLEST);
        let gap = ((room.width - count * table_width(size)) / 3).min(8) * (count - 1);
        // Spare rows go to the floor first, and then to the row above the well where a new piece's top shows.
        let (height, headroom) = (size * ROWS / 2, size.div_ceil(2));
        let headroom = if room.height > height + headroom { headroom } else { 0 };
        let all = canvas.centred(count * table_width(size) + gap, (headroom + height + 1).min(room.height));
        for (player, look) in (0..).zip(&looks) {
            let x = all.x + player * (table_width(size) + gap) + MARGIN + 1;
            let inside = Rect::new(x, all.y + headroom, size * WIDTH as u16, height);
            let mut table = Table { canvas, look, inside, size };
            table.walls();
            table.cells(headroom);
            table.banner();
            table.margins();
        }
    }
}

struct Table<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    look: &'a Look<'a>,
    inside: Rect,
    /// A cell's side, in columns and in half rows.
    size: u16,
}

impl Table<'_, '_> {
    fn walls(&mut self) {
        let (inside, incoming) = (self.inside, u16::from(self.look.well.incoming()) * self.size / 2);
        let (wall, threat) = (self.canvas.ink("frame"), self.canvas.ink("bad"));
        for y in inside.y..inside.bottom() {
            let (sign, style) = if inside.bottom() - y <= incoming { ("┃", threat.bold()) } else { ("│", wall) };
            self.canvas.put(inside.x - 1, y, sign, style);
            self.canvas.put(inside.right(), y, "│", wall);
        }
        if incoming > 0 {
            self.canvas.put(inside.x - 1, inside.bottom() - incoming.min(inside.height), "▲", threat);
        }
        self.canvas.put(inside.x - 1, inside.bottom(), &format!("╰{}╯", "─".repeat(inside.width.into())), wall);
        if !self.look.name.is_empty() {
            let words = format!(" {} {} ", self.look.name, self.look.tally);
            self.canvas.put_centred(
                inside.x + inside.width / 2,
                inside.bottom(),
                &words,
                self.canvas.ink("ink").bold(),
            );
        }
    }

    /// Two characters for a filled cell. Neighbours differ a little in shade, so that they can be counted.
    fn tile(&self, color: &str, is_odd: bool) -> (&'static str, Style) {
        let shade = blend(self.canvas.color(color), self.canvas.color("well"), if is_odd { 88 } else { 100 });
        match has_tints(self.canvas) {
            true => ("██", Style::new().fg(shade).bg(shade)),
            false => (if color == "garbage" { "▓▓" } else { "██" }, self.canvas.ink(color)),
        }
    }

    fn cell(&self, x: u16, y: u16) -> (&'static str, Style) {
        let (is_odd, well) = ((x + y) % 2 == 1, self.canvas.color(if y < ROWS { "well" } else { "back" }));
        let tint = |color: &str, share| {
            let behind = if has_tints(self.canvas) { blend(self.canvas.color(color), well, share) } else { well };
            self.canvas.ink(color).bg(behind)
        };
        match self.look.cells[usize::from(y)][usize::from(x)] {
            Cell::Landed(_) if self.look.is_out => self.tile("garbage", is_odd),
            Cell::Landed(piece) | Cell::Falling(piece) => self.tile(&swatch(piece), is_odd),
            Cell::Garbage => self.tile("garbage", is_odd),
            _ if self.look.hinted.contains(&(x as i8, y as i8)) => ("++", tint("hint", 40).bold()),
            Cell::Ghost(piece) => (if has_tints(self.canvas) { "  " } else { "░░" }, tint(&swatch(piece), 26)),
            Cell::Empty if has_tints(self.canvas) || y >= ROWS => {
                ("  ", tint("grid", 40 * u16::from(is_odd && y < ROWS)))
            }
            Cell::Empty => (" ·", tint("line", 0)),
        }
    }

    fn cells(&mut self, headroom: u16) {
        let (inside, size) = (self.inside, self.size);
        for (x, row) in (0..inside.height + headroom).flat_map(|row| (0..WIDTH as u16).map(move |x| (x, row))) {
            let (below, above) = (2 * row / size, (2 * row + 1) / size);
            let ((pair, style), (_, upper)) = (self.cell(x, below), self.cell(x, above));
            let (pair, style) =
                if below == above { (pair, style) } else { ("▀▀", style.fg(upper.bg.unwrap_or_default())) };
            let text: String = pair.chars().cycle().take(size.into()).collect();
            self.canvas.put(inside.x + size * x, inside.bottom() - 1 - row, &text, style);
        }
    }

    fn banner(&mut self) {
        let (inside, lines) = (self.inside, &self.look.banner);
        if lines.is_empty() {
            return;
        }
        let area = Rect::new(inside.x + 1, inside.y + inside.height / 3, inside.width - 2, lines.len() as u16 + 2);
        self.canvas.fill(area, self.canvas.paint("ink", "raised"));
        for (row, line) in (1..).zip(lines) {
            let style = if row == 1 { self.canvas.ink("accent").bold() } else { self.canvas.ink("muted") };
            self.canvas.put_centred(inside.x + inside.width / 2, area.y + row, line, style);
        }
    }

    fn preview(&mut self, piece: Piece, (x, y): (u16, u16), color: &str) {
        let indent = u16::from(!matches!(piece, Piece::I | Piece::O));
        for (across, up) in piece.cells(Facing::North) {
            let (pair, style) = self.tile(color, (across + up) % 2 != 0);
            self.canvas.put(x + indent + 2 * (across + 1) as u16, y + 1 - up as u16, pair, style);
        }
    }

    fn margins(&mut self) {
        let (look, inside) = (self.look, self.inside);
        let (left, right, muted) = (inside.x - 1 - MARGIN, inside.right() + 1, self.canvas.ink("muted"));
        self.canvas.put_centred(right + 4, inside.y, "Next", muted);
        for (index, &piece) in (0..).zip(look.next) {
            self.preview(piece, (right, inside.y + 1 + 3 * index), &swatch(piece));
        }
        if look.well.has_hold() {
            self.canvas.put_centred(left + 5, inside.y, "Hold", muted);
        }
        if let Some(piece) = look.well.held() {
            let color = if look.well.may_hold() { swatch(piece) } else { "garbage".into() };
            self.preview(piece, (left + 1, inside.y + 1), &color);
        }
        for (row, word) in (4..).zip(&look.praise) {
            self.canvas.put_centred(left + 5, inside.y + row, word, self.canvas.ink("accent").bold());
        }
        for (index, (label, value)) in (0..).zip(&look.figures) {
            let y = inside.bottom() - 11 + 3 * index;
            self.canvas.put(left, y, &format!("{label:>8}"), muted);
            self.canvas.put(left, y + 1, &format!("{value:>8}"), self.canvas.ink("ink").bold());
        }
    }
}
