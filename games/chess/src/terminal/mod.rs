//! The terminal drawing.

mod margins;
mod sprites;

use crate::Chess;
use crate::board::{Color as Side, Kind, Piece, Square};
use crate::look::Look;
use parlor_core::Component;
use parlor_core::terminal::{Canvas, Color, Depth, Rect, Size, Style, TerminalView};

/// The columns for the ranks' digits.
const GUTTER: u16 = 2;

/// The sizes and colours chosen for the room and the terminal.
struct Painter<'a, 'b> {
    look: Look<'a>,
    canvas: &'a mut Canvas<'b>,
    /// The 64 squares.
    board: Rect,
    /// A square's height. It is twice as wide.
    rows: u16,
}

fn blend(base: Color, tint: Color, percent: u16) -> Color {
    let (Color::Rgb(red, green, blue), Color::Rgb(to_red, to_green, to_blue)) = (base, tint) else { return base };
    let mix = |from: u8, to: u8| ((u16::from(from) * (100 - percent) + u16::from(to) * percent) / 100) as u8;
    Color::Rgb(mix(red, to_red), mix(green, to_green), mix(blue, to_blue))
}

impl TerminalView for Chess {
    fn least_size(_: &Component<Self>) -> Size {
        Size::new(32 + GUTTER + 1, 20)
    }

    fn draw(game: &Component<Self>, canvas: &mut Canvas<'_>) {
        let (look, area) = (Look::new(game), canvas.area());
        let margin = if look.is_editing { 4 } else { 3 };
        let rows = ((area.height - margin) / 8).min((area.width - GUTTER - 1) / 16).clamp(2, 5);
        // Small squares start half a row down, which puts each piece in the middle of its square.
        let height = 8 * rows + u16::from(rows == 2 && area.height > 16 + margin && canvas.depth() >= Depth::Indexed);
        let whole = canvas.centred(16 * rows + GUTTER + 1, height + margin);
        let board = Rect::new(whole.x + GUTTER, whole.y + 1, 16 * rows, height);
        let mut painter = Painter { look, canvas, board, rows };
        Square::all().for_each(|square| painter.square(square));
        painter.margins();
    }
}

impl Painter<'_, '_> {
    fn has_tints(&self) -> bool {
        self.canvas.depth() >= Depth::Indexed
    }

    fn is_staggered(&self) -> bool {
        self.board.height % 8 == 1
    }

    fn cell(&self, square: Square) -> Rect {
        let (column, row) = self.look.place(square);
        Rect::new(
            self.board.x + 2 * self.rows * u16::from(column),
            self.board.y + self.rows * u16::from(row),
            2 * self.rows,
            self.rows,
        )
    }

    /// The row on which a square's piece, marks and rank stand.
    fn middle(&self, cell: Rect) -> u16 {
        cell.y + self.rows / 2
    }

    fn ground(&self, square: Square) -> Color {
        let (look, canvas) = (&self.look, &self.canvas);
        if !self.has_tints() {
            // Plain cyan and blue, or green where black shapes must show on it. Without colour, they become the paper.
            let dark = if self.rows > 2 { Color::Rgb(0, 128, 0) } else { Color::Rgb(0, 0, 160) };
            let plain = if square.is_light() { Color::Rgb(0, 125, 125) } else { dark };
            return if canvas.depth() == Depth::Mono { canvas.color("back") } else { plain };
        }
        // Of 256 colours, these two are the browns, and only a strong tint leads away from them.
        let (base, least) = match (canvas.depth(), square.is_light()) {
            (Depth::Indexed, true) => (Color::Rgb(175, 135, 95), 90),
            (Depth::Indexed, false) => (Color::Rgb(135, 95, 0), 90),
            (_, is_light) => (canvas.color(if is_light { "light-cell" } else { "dark-cell" }), 0),
        };
        let tints = [
            (look.choice_on(square).is_some(), "move-mark", 70),
            (!look.choices.is_empty(), "piece-edge", 50),
            (look.held == Some(square), "move-mark", 60),
            ((look.hinted | look.premove) & square.bit() != 0, "advice", 60),
            (look.checked & square.bit() != 0, "check", 70),
            (look.destinations & square.bit() != 0, "move-mark", 28),
            (look.last_move & square.bit() != 0, "last-move", 38),
        ];
        let Some((_, tint, percent)) = tints.into_iter().find(|tint| tint.0) else { return base };
        let is_faint = matches!(tint, "last-move" | "piece-edge");
        blend(base, canvas.color(tint), percent.max(if is_faint { least / 2 } else { least }))
    }

    fn ink(&self, side: Side) -> Style {
        self.canvas.ink(side.pick("white-piece", "piece-edge")).bold()
    }

    /// A piece as one character. With few colours it is a letter, whose case tells the side on any background.
    fn figure(&self, piece: Piece) -> char {
        let class =
            Kind::LETTERS.find(piece.letter()).filter(|_| self.has_tints() && !self.look.game.properties().letters);
        class.and_then(|class| "♟♞♝♜♛♚".chars().nth(class)).unwrap_or(piece.symbol())
    }

    fn square(&mut self, square: Square) {
        let (cell, ground) = (self.cell(square), self.ground(square));
        self.canvas.fill(cell, Style::new().bg(ground));
        if self.canvas.depth() == Depth::Mono {
            let shading = if square.is_light() { " " } else { "░" }.repeat(cell.width.into());
            (cell.top()..cell.bottom()).for_each(|y| self.canvas.put(cell.x, y, &shading, self.canvas.ink("ink")));
        } else if self.is_staggered() {
            let above = square.offset(0, self.look.near.pick(1, -1)).map(|above| self.ground(above));
            self.canvas.put(
                cell.x,
                cell.y,
                "▄▄▄▄",
                Style::new().fg(ground).bg(above.unwrap_or(self.canvas.color("back"))),
            );
            if self.look.place(square).1 == 7 {
                self.canvas.put(cell.x, cell.bottom(), "▀▀▀▀", Style::new().fg(ground));
            }
        }
        match self.look.choice_on(square).or(self.look.board.piece_at(square)) {
            Some(piece) => self.piece(piece, cell),
            None if self.look.destinations & square.bit() != 0 => self.dot(square, cell),
            None => {}
        }
        self.marks(square, cell);
        self.canvas.target(cell, self.look.target(square));
    }

    fn piece(&mut self, piece: Piece, cell: Rect) {
        let (ink, centre, middle) = (self.ink(piece.color()), cell.x + self.rows - 1, self.middle(cell));
        let class = Kind::LETTERS.find(piece.letter()).unwrap_or(Kind::ADDED.class());
        let badge = self.ink(!piece.color()).bg(ink.fg.unwrap_or_default());
        let is_lettered = match self.rows {
            2 => self.figure(piece).is_ascii(),
            _ => self.look.game.properties().letters || class == Kind::ADDED.class(),
        };
        if self.canvas.depth() == Depth::Mono {
            let style =
                if piece.color() == Side::White { self.canvas.paint("back", "ink") } else { self.canvas.ink("ink") };
            self.canvas.put(centre, middle, &format!("{} ", self.figure(piece)), style.bold());
        } else if self.rows == 2 {
            self.canvas.put(centre, middle, &format!("{} ", self.figure(piece)), if is_lettered { badge } else { ink });
        } else {
            let shape = sprites::sprite(if is_lettered { Kind::ADDED.class() } else { class }, self.rows);
            for (y, line) in (cell.y..).zip(shape) {
                self.canvas.put(cell.x, y, &String::from_iter(line), ink.not_bold());
            }
            if is_lettered {
                self.canvas.put(centre, cell.y + 1, &piece.letter().to_string(), badge);
            }
        }
    }

    /// For signs on a square.
    fn chalk(&self, square: Square) -> Style {
        self.ink(if square.is_light() && !self.has_tints() { Side::Black } else { Side::White })
    }

    fn dot(&mut self, square: Square, cell: Rect) {
        let ink = if self.canvas.depth() == Depth::Full { self.canvas.ink("move-mark") } else { self.chalk(square) };
        let (x, y) = (cell.x + self.rows - 1, self.middle(cell));
        match self.rows {
            2 => self.canvas.put(x, y, "● ", ink),
            4 => [("▄▄", y - 1), ("▀▀", y)].into_iter().for_each(|(half, y)| self.canvas.put(x, y, half, ink)),
            _ => self.canvas.put(x, y, "██", ink),
        }
    }

    /// Signs at the sides of a square, so that nothing rests on its tint.
    fn marks(&mut self, square: Square, cell: Rect) {
        let look = &self.look;
        let has = |set: u64| set & square.bit() != 0;
        let signs = [
            (look.game.cursor() == Some(&look.target(square)), ["[", "]"]),
            (look.held == Some(square) || has(look.premove), ["(", ")"]),
            (look.choice_on(square).is_some(), ["=", " "]),
            (has(look.hinted), ["»", "«"]),
            (has(look.checked), ["+", "+"]),
            (has(look.destinations) && look.board.piece_at(square).is_some(), ["×", "×"]),
            (has(look.last_move) && !self.has_tints(), ["'", "'"]),
        ];
        if let Some((_, [left, right])) = signs.into_iter().find(|sign| sign.0) {
            let (y, ink) = (self.middle(cell), self.chalk(square));
            self.canvas.put(cell.x, y, left, ink);
            self.canvas.put(cell.right() - 1, y, right, ink);
        }
    }
}
