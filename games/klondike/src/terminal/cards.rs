//! Cards in terminal cells.

use crate::{Card, Suit, art};
use parlor_core::terminal::{Canvas, Depth, Rect, Style};

/// How a card stands out.
#[derive(Clone, Copy, Default)]
pub(super) struct Emphasis {
    pub is_held: bool,
    pub is_hinted: bool,
}

pub(super) struct Painter<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    pub four_colors: bool,
}

/// Where a large card has its pips, in columns and rows from its middle.
fn pips(rank: u8) -> Vec<(i16, i16)> {
    let (sides, middle): (&[i16], &[i16]) = match rank {
        2 => (&[], &[-2, 2]),
        3 => (&[], &[-2, 0, 2]),
        4 => (&[-2, 2], &[]),
        5 => (&[-2, 2], &[0]),
        6 => (&[-2, 0, 2], &[]),
        7 => (&[-2, 0, 2], &[-1]),
        8 => (&[-2, 0, 2], &[-1, 1]),
        9 => (&[-3, -1, 1, 3], &[0]),
        10 => (&[-3, -1, 1, 3], &[-2, 2]),
        _ => (&[], &[0]),
    };
    sides.iter().flat_map(|&row| [(-3, row), (3, row)]).chain(middle.iter().map(|&row| (0, row))).collect()
}

impl Painter<'_, '_> {
    /// With few colours there is no felt, and cards have outlines in place of paper.
    pub fn is_outlined(&self) -> bool {
        self.canvas.depth() <= Depth::Sixteen
    }

    /// Text on the table.
    pub fn ink(&self, on_felt: &str, otherwise: &str) -> Style {
        self.canvas.ink(if self.is_outlined() { otherwise } else { on_felt })
    }

    /// Without colour, the red suits are the hollow ones.
    pub fn sign(&self, suit: Suit) -> &'static str {
        let signs = if self.canvas.depth() == Depth::Mono {
            ["♣", "♢", "♡", "♠"]
        } else {
            ["♣", "♦", "♥", "♠"]
        };
        signs[suit as usize]
    }

    fn outline(&mut self, area: Rect, filling: &str, style: Style) {
        let inside = usize::from(area.width - 2);
        self.canvas.fill(area, self.canvas.paint("ink", "back"));
        for y in area.top()..area.bottom() {
            let row = match y {
                _ if y == area.top() => format!("╭{}╮", "─".repeat(inside)),
                _ if y + 1 == area.bottom() => format!("╰{}╯", "─".repeat(inside)),
                _ => format!("│{}│", filling.repeat(inside)),
            };
            self.canvas.put(area.x, y, &row, style);
        }
    }

    /// A face-up card, of which `area` is the part in sight.
    pub fn face(&mut self, card: Card, area: Rect, Emphasis { is_held, is_hinted }: Emphasis) {
        let (ink, sign) = (self.suit_ink(card.suit), self.sign(card.suit));
        let index = format!("{}{sign}", card.numeral());
        let (ink, inset) = if self.is_outlined() {
            let edge = self.canvas.ink(if is_hinted { "hint" } else { "muted" });
            self.outline(area, " ", edge);
            (if is_held { ink.reversed() } else { ink }, 1)
        } else {
            let paper = match (is_held, is_hinted) {
                (true, _) => "card-held",
                (_, true) => "card-hinted",
                _ => "card",
            };
            self.canvas.fill(area, self.canvas.paint("card-edge", paper));
            self.canvas.put(area.x, area.y, &"▔".repeat(area.width.into()), self.canvas.ink("card-edge"));
            (ink, u16::from(area.width > 6))
        };
        self.canvas.put(area.x + inset, area.y, &index, ink);
        if area.height >= 3 {
            let crown = if card.rank > 10 && area.width > 6 {
                ["♞", "♛", "♚"][usize::from(card.rank - 11)]
            } else {
                sign
            };
            let (x, y) = (area.x + (area.width - 1) / 2, area.y + (area.height - 1) / 2);
            for (across, down) in if area.height >= 9 { pips(card.rank) } else { vec![(0, 0)] } {
                self.canvas.put(x.saturating_add_signed(across), y.saturating_add_signed(down), crown, ink);
            }
            let start = area.right() - inset - index.chars().count() as u16;
            self.canvas.put(start, area.bottom() - 1, &index, ink);
        }
    }

    /// The left edge of a card of the waste.
    pub fn covered_face(&mut self, card: Card, area: Rect) {
        if self.is_outlined() {
            self.outline(Rect { width: area.width + 1, ..area }, " ", self.canvas.ink("muted"));
        } else {
            self.canvas.fill(area, self.canvas.paint("card-edge", "parchment"));
            for y in area.top()..area.bottom() {
                self.canvas.put(area.right() - 1, y, "▕", Style::new());
            }
        }
        let (x, ink) = (area.x + u16::from(self.is_outlined()), self.suit_ink(card.suit));
        self.canvas.put(x, area.y, card.numeral(), ink);
        self.canvas.put(x, area.y + 1, self.sign(card.suit), ink);
    }

    fn suit_ink(&self, suit: Suit) -> Style {
        let color = art::suit_color(suit, self.four_colors);
        self.canvas.ink(if self.is_outlined() && color == "black-suit" { "ink" } else { color }).bold()
    }

    /// The back of a card, with a count on it if that is not zero.
    pub fn back(&mut self, area: Rect, count: usize) {
        let mut ink = self.canvas.ink("ink");
        if self.is_outlined() {
            self.outline(area, "░", self.canvas.ink("card-pattern"));
            self.canvas.put(area.x + 1, area.y, &"░".repeat(usize::from(area.width - 2)), Style::new());
        } else {
            self.canvas.fill(area, self.canvas.paint("card-pattern", "card-back"));
            for y in area.top()..area.bottom() {
                let pattern = if y == area.y { "▔" } else { "░" };
                self.canvas.put(area.x, y, &pattern.repeat(area.width.into()), Style::new());
            }
            ink = self.canvas.ink("card");
        }
        if count > 0 {
            self.canvas.put_centred(
                area.x + area.width / 2,
                area.y + (area.height - 1) / 2,
                &format!(" {count} "),
                ink.bold(),
            );
        }
    }

    /// An empty place, with a sign of what belongs there.
    pub fn slot(&mut self, area: Rect, sign: &str) {
        if self.is_outlined() {
            self.outline(area, " ", self.canvas.ink("line").dim());
        } else {
            self.canvas.fill(area, self.canvas.paint("on-felt", "felt-dark"));
        }
        self.canvas.put(
            area.x + (area.width - 1) / 2,
            area.y + (area.height - 1) / 2,
            sign,
            self.ink("on-felt", "muted"),
        );
    }
}
