//! The opening screen.

use crate::painter::{Painter, row};
use parlor_core::terminal::Rect;

const NAME: [&str; 5] = [
    "█▀▀▀▄   ▄▀▀▀▄   █▀▀▀▄   █       ▄▀▀▀▄   █▀▀▀▄",
    "█   █   █   █   █   █   █       █   █   █   █",
    "█▄▄▄▀   █▄▄▄█   █▄▄▄▀   █       █   █   █▄▄▄▀",
    "█       █   █   █  ▀▄   █       █   █   █  ▀▄",
    "▀       ▀   ▀   ▀   ▀   ▀▀▀▀▀    ▀▀▀    ▀   ▀",
];

pub(crate) fn draw(painter: &mut Painter<'_>, area: Rect) {
    let top = area.height.saturating_sub(12) / 2;
    let name: &[&str] = if area.width < 47 { &["P A R L O R"] } else { &NAME };
    for (index, line) in (top..).zip(name) {
        painter.centre(row(area, index), line, painter.ink("accent"));
    }
    painter.centre(row(area, top + 6), "─────────────  ♠  ♥  ♣  ♦  ─────────────", painter.ink("hint"));
    painter.centre(row(area, top + 8), "Classic games, with a coach at your side", painter.ink("ink"));
    painter.centre(row(area, top + 11), "Press any key", painter.ink("muted"));
}
