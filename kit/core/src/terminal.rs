//! Drawing a component in a terminal.

pub use parlor_view::terminal::*;

use crate::{Component, Game};
use ratatui_core::widgets::Widget;

/// A game's terminal face.
pub trait TerminalView: Game {
    /// The least room that the board needs. Up to 54×20 leaves room for the side panel at 80×24, and 80×20 fits.
    fn least_size(component: &Component<Self>) -> Size;

    /// Draws the board in the canvas's area, which is at least that large, and marks its targets.
    fn draw(component: &Component<Self>, canvas: &mut Canvas<'_>);
}

/// A component's board as a ratatui widget.
pub struct Board<'a, G: TerminalView> {
    component: &'a Component<G>,
    theme: Theme,
}

impl<'a, G: TerminalView> Board<'a, G> {
    /// The widget for a component.
    pub fn new(component: &'a Component<G>, theme: Theme) -> Self {
        Self { component, theme }
    }

    /// Draws the board if it fits, and returns where its targets are, back to front.
    pub fn draw(self, area: Rect, buffer: &mut Buffer) -> Vec<(Rect, String)> {
        let back = self.component.common_properties().back_color;
        let mut canvas = Canvas::new(buffer, area, self.theme, G::INFO.palette, back);
        let (least, area) = (G::least_size(self.component), canvas.area());
        if area.width >= least.width && area.height >= least.height {
            G::draw(self.component, &mut canvas);
        }
        canvas.into_targets()
    }
}

impl<G: TerminalView> Widget for Board<'_, G> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        self.draw(area, buffer);
    }
}
