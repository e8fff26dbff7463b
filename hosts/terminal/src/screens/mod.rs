//! The screens that dialogs open over.

mod best_lines;
mod legend;
pub(crate) mod menu;
mod move_list;
pub(crate) mod play;
pub(crate) mod room;
mod side_panel;
pub(crate) mod splash;

use crate::painter::{Painter, inset, row, wrap};
use parlor_core::terminal::{Rect, Size};
use parlor_host::AnyComponent;

/// The width of the menu's list and of the panel beside a board.
const SIDE_WIDTH: u16 = 25;

/// The bar at the top, the main area, two rows for a message, and the bar of keys.
fn divide(area: Rect) -> [Rect; 4] {
    let main = Rect { y: area.y + 1, height: area.height.saturating_sub(4), ..area };
    let message = inset(Rect { y: main.bottom(), height: 2, ..area }, 1);
    [row(area, 0), main, message, row(area, area.height.saturating_sub(1))]
}

/// Draws the top bar, and returns what is left of it.
fn title_bar(painter: &mut Painter<'_>, bar: Rect, title: &str) -> Rect {
    painter.fill(bar, "raised");
    let rest = painter.left(bar, " ◆ Parlor ", painter.paint("on-accent", "accent").bold());
    painter.left(inset(rest, 1), title, painter.ink("ink").bold())
}

/// A component with no drawing of its own gets this much for its text.
fn least_size(game: &dyn AnyComponent) -> Size {
    game.least_size().unwrap_or(Size::new(30, 8))
}

/// Draws a board that fits in `area`, and returns where its targets are.
fn board(painter: &mut Painter<'_>, area: Rect, game: &dyn AnyComponent) -> Vec<(Rect, String)> {
    if game.least_size().is_some() {
        return game.draw(area, painter.buffer, painter.theme);
    }
    let (area, text) = (inset(area, 2), game.text());
    let lines = text.lines().flat_map(|line| wrap(&parlor_core::text::printable(line), area.width));
    for (index, line) in (1..area.height).zip(lines) {
        painter.left(row(area, index), &line, painter.ink("ink"));
    }
    Vec::new()
}

/// Says how large the window must be, if it is smaller.
fn is_too_small(painter: &mut Painter<'_>, area: Rect, needed: Size) -> bool {
    let is_too_small = area.width < needed.width || area.height < needed.height;
    if is_too_small {
        let words = format!(
            "This needs a window of {}×{}, and has {}×{}.",
            needed.width, needed.height, area.width, area.height
        );
        for (index, line) in (area.height.saturating_sub(2) / 2..).zip(wrap(&words, area.width)) {
            painter.centre(row(area, index), &line, painter.ink("ink"));
        }
    }
    is_too_small
}
