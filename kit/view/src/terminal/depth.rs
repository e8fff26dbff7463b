//! Fallbacks for terminals with fewer colours.

use super::{Color, Modifier, Theme};
use ratatui_core::buffer::{Buffer, Cell};

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Depth {
    /// None: a strong background becomes reverse video, and a tint is lost.
    Mono,
    /// The terminal's own sixteen, on its own background. Tints are lost.
    Sixteen,
    /// The xterm palette of 256.
    Indexed,
    /// 24-bit colour.
    Full,
}

type Rgb = [i32; 3];

/// A background this far from the theme's, in any channel, is a fill and not a tint.
const STRONG: i32 = 80;

pub(super) fn reduce(theme: Theme, buffer: &mut Buffer) {
    let Some(back) = channels(theme.color("back")).filter(|_| theme.depth != Depth::Full) else { return };
    for cell in &mut buffer.content {
        let (text, behind) = (channels(cell.fg), channels(cell.bg));
        if theme.depth == Depth::Indexed {
            (cell.fg, cell.bg) = (text.map_or(cell.fg, indexed), behind.map_or(cell.bg, indexed));
            continue;
        }
        let fill = behind.filter(|behind| (0..3).any(|channel| (behind[channel] - back[channel]).abs() > STRONG));
        match theme.depth {
            Depth::Mono => to_mono(cell, fill.is_some()),
            _ => to_sixteen(cell, text, fill, theme.dark),
        }
    }
}

fn channels(color: Color) -> Option<Rgb> {
    let Color::Rgb(red, green, blue) = color else { return None };
    Some([red, green, blue].map(i32::from))
}

fn to_mono(cell: &mut Cell, filled: bool) {
    (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
    if filled {
        cell.modifier.toggle(Modifier::REVERSED);
    }
}

fn to_sixteen(cell: &mut Cell, text: Option<Rgb>, fill: Option<Rgb>, dark: bool) {
    let Some(fill) = fill else {
        (cell.fg, cell.bg) = (text.and_then(|text| hue(text, dark)).unwrap_or(Color::Reset), Color::Reset);
        return;
    };
    cell.bg = by_shade(fill);
    cell.fg = match text.map(by_shade) {
        Some(color) if color != cell.bg => color,
        _ if is_light(fill) => Color::Black,
        _ => Color::White,
    };
}

fn by_shade(rgb: Rgb) -> Color {
    hue(rgb, is_light(rgb)).unwrap_or(if is_light(rgb) { Color::White } else { Color::Black })
}

fn is_light([red, green, blue]: Rgb) -> bool {
    299 * red + 587 * green + 114 * blue > 128_000
}

/// The nearest of the six hues, or none for a grey.
fn hue(rgb: Rgb, bright: bool) -> Option<Color> {
    use Color::*;
    let (low, high) = (rgb.into_iter().min()?, rgb.into_iter().max()?);
    let lit = rgb.map(|channel| usize::from(2 * channel > low + high));
    let hues = match bright {
        true => [LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan],
        false => [Red, Green, Yellow, Blue, Magenta, Cyan],
    };
    (high - low >= 50).then(|| hues[lit[0] + 2 * lit[1] + 4 * lit[2] - 1])
}

/// The nearest colour of the 6×6×6 cube or the grey ramp.
fn indexed(rgb: Rgb) -> Color {
    let level = |step: i32| if step == 0 { 0 } else { 55 + 40 * step };
    let steps = rgb.map(|channel| (0..6).min_by_key(|&step| (level(step) - channel).abs()).unwrap_or(0));
    let grey = ((rgb.iter().sum::<i32>() / 3 - 3) / 10).clamp(0, 23);
    let distance = |other: Rgb| (0..3).map(|channel| (other[channel] - rgb[channel]).pow(2)).sum::<i32>();
    let index = match distance(steps.map(level)) <= distance([8 + 10 * grey; 3]) {
        true => 16 + 36 * steps[0] + 6 * steps[1] + steps[2],
        false => 232 + grey,
    };
    Color::Indexed(index as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::style::PALETTE;
    use crate::terminal::{Rect, Style};

    #[test]
    fn text_never_takes_the_colour_of_its_background() {
        for theme in
            [true, false].into_iter().flat_map(|dark| [Depth::Sixteen, Depth::Mono].map(|d| Theme::new(dark, d)))
        {
            for (text, behind) in PALETTE.iter().flat_map(|a| PALETTE.iter().map(move |b| (a.name(), b.name()))) {
                let mut buffer = Buffer::empty(Rect::new(0, 0, 1, 1));
                buffer.set_string(0, 0, "x", Style::new().fg(theme.color(text)).bg(theme.color(behind)));
                theme.reduce(&mut buffer);
                let cell = &buffer.content[0];
                assert!(cell.fg != cell.bg || cell.fg == Color::Reset, "{text} on {behind}");
                assert!(channels(cell.fg).or(channels(cell.bg)).is_none());
            }
        }
    }

    #[test]
    fn the_palette_of_256_is_matched_exactly() {
        assert_eq!([[255, 135, 0], [18, 18, 18]].map(indexed), [208, 233].map(Color::Indexed));
    }
}
