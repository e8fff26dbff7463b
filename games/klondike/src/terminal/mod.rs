//! The terminal drawing.

mod cards;

use crate::autoplay::CELEBRATION_FRAMES;
use crate::card::KING;
use crate::spot::Spot;
use crate::{Card, Column, Klondike, Suit, controller};
use cards::{Emphasis, Painter};
use parlor_core::Component;
use parlor_core::terminal::{Canvas, Rect, Size, TerminalView};

/// A card's width and height, and the gap between columns, from the smallest up.
const SIZES: [(u16, u16, u16); 6] = [(6, 4, 1), (7, 4, 2), (9, 5, 2), (11, 7, 3), (13, 9, 3), (15, 9, 3)];

/// The room for cards of one size: a row of keys, the top row, a row of keys, and the columns. The longest
/// needs 14 rows, with one for its face-down cards and its last card cut short.
fn room_for((width, height, gap): (u16, u16, u16)) -> Size {
    Size::new(7 * (width + gap) + gap, 1 + height + 1 + 14 + 3 * (height - 4))
}

struct Drawing<'a, 'b> {
    game: &'a Component<Klondike>,
    painter: Painter<'a, 'b>,
    board: Rect,
    card: Size,
    gap: u16,
    held: Option<Card>,
    /// Where what is held may go.
    destinations: Vec<Spot>,
}

impl TerminalView for Klondike {
    fn least_size(_: &Component<Self>) -> Size {
        room_for(SIZES[0])
    }

    fn draw(game: &Component<Self>, canvas: &mut Canvas<'_>) {
        let (area, table) = (canvas.area(), game.rules());
        let fits = |&size: &_| room_for(size).width <= area.width && room_for(size).height <= area.height;
        let size @ (width, height, gap) = SIZES.into_iter().rfind(fits).unwrap_or(SIZES[0]);
        let board = canvas.centred(room_for(size).width, area.height);
        let held = controller::held(game);
        let places = |(card, from)| table.destinations(card, from).map(move |to| Spot::receiving(table, card, to));
        let (destinations, held) = (held.into_iter().flat_map(places).collect(), held.map(|(card, _)| card));
        let painter = Painter { canvas, four_colors: game.properties().four_colors };
        if !painter.is_outlined() {
            painter.canvas.fill(area, painter.canvas.paint("on-felt", "felt"));
        }
        let mut drawing = Drawing { game, painter, board, card: Size::new(width, height), gap, held, destinations };
        drawing.talon();
        Suit::ALL.into_iter().for_each(|suit| drawing.foundation(suit));
        (0..).zip(&table.layout.columns).for_each(|(index, column)| drawing.column(index, column));
        if let Some(frame @ ..CELEBRATION_FRAMES) = game.view.celebration {
            drawing.celebrate(frame);
        }
    }
}

impl Drawing<'_, '_> {
    /// The place of a card in the top row.
    fn place(&self, column: u16) -> Rect {
        let x = self.board.x + self.gap + column * (self.card.width + self.gap);
        Rect::new(x, self.board.y + 1, self.card.width, self.card.height)
    }

    fn is_hinted(&self, spot: Spot) -> bool {
        self.game.hinted().contains(&spot.to_string())
    }

    fn emphasis(&self, card: Card, spot: Spot) -> Emphasis {
        Emphasis { is_held: self.held == Some(card), is_hinted: self.is_hinted(spot) }
    }

    /// Writes a pile's key above it, with arrows if what is held may go there.
    fn heading(&mut self, area: Rect, key: &str, spot: Spot) {
        let (words, style) = match self.destinations.contains(&spot) {
            true => (format!("▾{key}▾"), self.painter.ink("gold", "accent").bold()),
            false => (key.into(), self.painter.ink("on-felt", "muted")),
        };
        self.painter.canvas.put_centred(area.x + (area.width - 1) / 2, area.y - 1, &words, style);
    }

    /// Makes an area stand for a spot, with signs for the cursor, a hint and being held.
    fn target(&mut self, area: Rect, spot: Spot) {
        let id = spot.to_string();
        if self.is_hinted(spot) {
            self.painter.canvas.put(area.right() - 1, area.y, "◆", self.painter.canvas.paint("black-suit", "gold"));
        }
        if self.game.held() == Some(&id) {
            self.painter.canvas.put(area.x - 1, area.y, "»", self.painter.ink("card", "accent").bold());
        }
        if self.game.cursor() == Some(&id) {
            self.painter.canvas.put(area.x - 1, area.y, "▶", self.painter.ink("gold", "accent"));
        }
        self.painter.canvas.target(area, id);
    }

    fn talon(&mut self) {
        let (table, stock) = (self.game.rules(), self.place(0));
        match table.layout.stock().len() {
            0 => self.painter.slot(stock, if table.may_redeal() && table.layout.turned > 0 { "↻" } else { "×" }),
            count => self.painter.back(stock, count),
        }
        self.heading(stock, "d", Spot::Stock);
        self.target(stock, Spot::Stock);
        let (mut area, fan) = (self.place(1), table.fan());
        let step = (self.card.width + self.gap) / 2;
        if fan.is_empty() {
            self.painter.slot(area, "");
        }
        for (index, &card) in (1..).zip(fan) {
            if index == fan.len() {
                self.painter.face(card, area, self.emphasis(card, Spot::Waste));
            } else {
                self.painter.covered_face(card, Rect { width: step, ..area });
                area.x += step;
            }
        }
        self.heading(area, "e", Spot::Waste);
        let first = self.place(1);
        self.target(first.union(area), Spot::Waste);
    }

    fn foundation(&mut self, suit: Suit) {
        let (area, spot) = (self.place(3 + suit as u16), Spot::Foundation(suit));
        match self.game.rules().layout.foundation(suit) {
            Some(card) => self.painter.face(card, area, self.emphasis(card, spot)),
            None => self.painter.slot(area, self.painter.sign(suit)),
        }
        self.heading(area, "f", spot);
        self.target(area, spot);
    }

    fn column(&mut self, index: u8, column: &Column) {
        let mut area = self.place(index.into());
        area.y += area.height + 1;
        let (build, end) = (column.face_up(), Spot::end_of(self.game.rules(), index));
        self.heading(area, &(index + 1).to_string(), end);
        let whole = Rect { height: self.board.bottom() - area.y, ..area };
        self.painter.canvas.target(whole, end.to_string());
        if build.is_empty() {
            self.painter.slot(area, "K");
            return self.target(area, end);
        }
        // Where the column is too long, one row with their count stands for the face-down cards.
        let is_spread = column.cards.len() as u16 - 1 + area.height <= whole.height;
        for _ in 0..if is_spread { column.hidden } else { column.hidden.min(1) } {
            self.painter.back(Rect { height: 1, ..area }, if is_spread { 0 } else { column.hidden });
            area.y += 1;
        }
        for (depth, &card) in build.iter().enumerate() {
            let seen = if depth + 1 == build.len() { area.intersection(whole) } else { Rect { height: 1, ..area } };
            let is_held = self.held.is_some_and(|held| build[..=depth].contains(&held));
            self.painter.face(card, seen, Emphasis { is_held, ..self.emphasis(card, Spot::Card(card)) });
            self.target(seen, Spot::Card(card));
            area.y += 1;
        }
    }

    /// After a win the cards bounce off the table one after another.
    fn celebrate(&mut self, frame: u32) {
        let area = self.painter.canvas.area();
        let (top, floor) = (f32::from(self.board.y + 1), f32::from(area.bottom() - self.card.height));
        let scale = f32::from(self.card.height) / 4.0;
        for order in 0..CELEBRATION_FRAMES / 8 {
            let card = Card { rank: KING - (order / 4) as u8, suit: Suit::ALL[order as usize % 4] };
            let start = self.place(3 + card.suit as u16);
            let speed = [-1.3, -2.1, 1.1, -1.7, -0.9, 1.6, -2.6][order as usize % 7] * scale;
            let (mut x, mut y, mut fall) = (f32::from(start.x), top, 0.0);
            for _ in 0..frame.saturating_sub(6 * order) {
                (x, y, fall) = (x + speed, y + fall, fall + 0.3 * scale);
                if y > floor {
                    (y, fall) = (floor, -0.72 * fall);
                }
            }
            if frame > 6 * order && x >= f32::from(area.x) && x + f32::from(start.width) <= f32::from(area.right()) {
                self.painter.face(card, Rect { x: x as u16, y: y.max(top) as u16, ..start }, Emphasis::default());
            }
        }
    }
}
