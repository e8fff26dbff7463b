//! Drawing in half rows, which are about square.

use parlor_core::terminal::{Canvas, Color, Rect, Style};

/// What shows in one half of a character.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pixel {
    Clear,
    /// A colour that a terminal with few of them may drop.
    Tint(Color),
    Solid(Color),
}

/// A rectangle of the terminal, two pixels to a character.
pub(super) struct Pixels {
    area: Rect,
    pixels: Vec<Pixel>,
}

impl Pixels {
    pub fn new(area: Rect) -> Self {
        Self { area, pixels: vec![Pixel::Clear; 2 * area.area() as usize] }
    }

    /// Fills a block given in pixels from the top left corner.
    pub fn fill(&mut self, (left, top): (i32, i32), (width, height): (i32, i32), pixel: Pixel) {
        let (columns, rows) = (i32::from(self.area.width), 2 * i32::from(self.area.height));
        for y in top.max(0)..rows.min(top + height) {
            for x in left.max(0)..columns.min(left + width) {
                self.pixels[(y * columns + x) as usize] = pixel;
            }
        }
    }

    /// Fills squares of `side` pixels that are joined to each other, and `gap` pixels away from all else.
    pub fn fill_squares(&mut self, origin: (i32, i32), squares: &[(i8, i8)], side: i32, gap: i32, pixel: Pixel) {
        for &(x, y) in squares {
            let corner = (origin.0 + side * i32::from(x), origin.1 + side * i32::from(y));
            let [right, below, both] = [(x + 1, y), (x, y + 1), (x + 1, y + 1)].map(|next| squares.contains(&next));
            let reach = |is_joined| if is_joined { side } else { side - gap };
            self.fill(corner, (reach(right), side - gap), pixel);
            self.fill(corner, (reach(right && below && both), reach(below)), pixel);
        }
    }

    /// Draws the pixels over what is on the canvas. Where there is `tints_lost`, tints are left out.
    pub fn show(&self, canvas: &mut Canvas<'_>, tints_lost: bool) {
        let color = |pixel| match pixel {
            Pixel::Solid(color) => Some(color),
            Pixel::Tint(color) if !tints_lost => Some(color),
            _ => None,
        };
        let width = usize::from(self.area.width).max(1);
        for (y, rows) in (self.area.y..).zip(self.pixels.chunks(2 * width)) {
            for (x, (&upper, &lower)) in (self.area.x..).zip(rows.iter().zip(&rows[width..])) {
                let (glyph, style) = match (color(upper), color(lower)) {
                    (None, None) => continue,
                    (Some(upper), Some(lower)) if upper == lower => (" ", Style::new().bg(upper)),
                    (Some(upper), Some(lower)) => ("▀", Style::new().fg(upper).bg(lower)),
                    (Some(upper), None) => ("▀", Style::new().fg(upper)),
                    (None, Some(lower)) => ("▄", Style::new().fg(lower)),
                };
                canvas.put(x, y, glyph, style);
            }
        }
    }
}
