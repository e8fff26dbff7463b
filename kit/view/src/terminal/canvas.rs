//! The surface that a game draws on.

use super::{Color, Depth, Rect, Style, Theme};
use crate::style::Swatch;
use ratatui_core::buffer::Buffer;

/// Part of a terminal, with the game's colours. Whatever falls outside its area is left out.
pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    theme: Theme,
    palette: &'static [Swatch],
    back: Option<Color>,
    targets: Vec<(Rect, String)>,
}

impl<'a> Canvas<'a> {
    #[doc(hidden)]
    pub fn new(
        buffer: &'a mut Buffer,
        area: Rect,
        theme: Theme,
        palette: &'static [Swatch],
        back: Option<crate::Color>,
    ) -> Self {
        let theme = Theme { dark: back.map_or(theme.dark, |color| color.is_dark()), ..theme };
        let area = area.intersection(buffer.area);
        let mut canvas = Self { buffer, area, theme, palette, back: back.map(super::rgb), targets: Vec::new() };
        canvas.fill(area, canvas.paint("ink", "back"));
        canvas
    }

    #[doc(hidden)]
    pub fn into_targets(self) -> Vec<(Rect, String)> {
        self.targets
    }

    /// All the room there is.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// A rectangle of this size in the middle of the area.
    pub fn centred(&self, width: u16, height: u16) -> Rect {
        let Rect { x, y, width: room_across, height: room_down } = self.area;
        Rect::new(x + room_across.saturating_sub(width) / 2, y + room_down.saturating_sub(height) / 2, width, height)
    }

    /// How many colours the terminal has. Draw in full colour; look here only to add a shape where tints are lost.
    pub fn depth(&self) -> Depth {
        self.theme.depth
    }

    /// The colour of one of the game's swatches or a common one.
    pub fn color(&self, name: &str) -> Color {
        self.back.filter(|_| name == "back").unwrap_or_else(|| self.theme.color_among(self.palette, name))
    }

    /// Text of one colour, on whatever is behind it.
    pub fn ink(&self, name: &str) -> Style {
        Style::new().fg(self.color(name))
    }

    /// Text of one colour on another.
    pub fn paint(&self, text: &str, behind: &str) -> Style {
        self.ink(text).bg(self.color(behind))
    }

    /// Writes one line of text.
    pub fn put(&mut self, x: u16, y: u16, text: &str, style: Style) {
        if self.area.contains((x, y).into()) {
            self.buffer.set_stringn(x, y, text, usize::from(self.area.right() - x), style);
        }
    }

    /// Writes one line of narrow characters with its middle at `x`.
    pub fn put_centred(&mut self, x: u16, y: u16, text: &str, style: Style) {
        self.put(x.saturating_sub(text.chars().count() as u16 / 2).max(self.area.x), y, text, style);
    }

    /// Blanks a rectangle.
    pub fn fill(&mut self, rect: Rect, style: Style) {
        for position in rect.intersection(self.area).positions() {
            self.buffer[position].reset();
            self.buffer[position].set_style(style);
        }
    }

    /// Restyles a rectangle, keeping its text.
    pub fn tint(&mut self, rect: Rect, style: Style) {
        self.buffer.set_style(rect.intersection(self.area), style);
    }

    /// Makes a rectangle stand for one of the scene's targets, in front of those marked so far.
    pub fn target(&mut self, rect: Rect, id: impl Into<String>) {
        self.targets.push((rect.intersection(self.area), id.into()));
    }
}
