//! Drawing in a terminal: a canvas in full colour, and a theme that brings it down to the colours there are.

mod canvas;
mod depth;
mod shape;

pub use canvas::Canvas;
pub use depth::Depth;
pub use ratatui_core::buffer::Buffer;
pub use ratatui_core::layout::{Position, Rect, Size};
pub use ratatui_core::style::{Color, Modifier, Style};

use crate::style::{PALETTE, Swatch};

/// Light or dark, and how many colours the terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theme {
    /// Whether the dark colours are used.
    pub dark: bool,
    /// How many colours there are.
    pub depth: Depth,
}

impl Theme {
    /// A theme.
    pub fn new(dark: bool, depth: Depth) -> Self {
        Self { dark, depth }
    }

    /// One of the colours that all games share, such as `accent`.
    pub fn color(&self, name: &str) -> Color {
        self.color_among(&[], name)
    }

    /// The colour of one of a game's own swatches, or of a common one.
    pub fn color_among(&self, own: &[Swatch], name: &str) -> Color {
        let swatch = own.iter().chain(PALETTE).find(|swatch| swatch.name() == name);
        debug_assert!(swatch.is_some(), "there is no swatch named {name}");
        swatch.map_or(Color::Reset, |swatch| rgb(swatch.color(self.dark)))
    }

    /// Brings a buffer drawn in full colour down to the terminal's depth. Call it once, after all drawing.
    pub fn reduce(&self, buffer: &mut Buffer) {
        depth::reduce(*self, buffer);
    }
}

fn rgb(color: crate::Color) -> Color {
    let [red, green, blue] = color.channels();
    Color::Rgb(red, green, blue)
}
