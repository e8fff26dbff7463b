//! Drawing text, frames and things to click.

use crate::command::Command;
use parlor_core::terminal::{Buffer, Rect, Style, Theme};
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

/// One frame being drawn.
pub(crate) struct Painter<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    /// What a click does where, back to front.
    pub clickable: Vec<(Rect, Command)>,
}

pub(crate) fn width(text: &str) -> u16 {
    Span::raw(text).width().try_into().unwrap_or(u16::MAX)
}

pub(crate) fn wrap(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width.max(1))).into_iter().map(String::from).collect()
}

/// Row `index` of an area, which is empty if the area has no such row.
pub(crate) fn row(area: Rect, index: u16) -> Rect {
    Rect { y: area.y.saturating_add(index), height: u16::from(index < area.height), ..area }
}

/// An area without this many columns at each side.
pub(crate) fn inset(area: Rect, columns: u16) -> Rect {
    Rect { x: area.x + columns, width: area.width.saturating_sub(2 * columns), ..area }
}

impl Painter<'_> {
    pub fn ink(&self, name: &str) -> Style {
        Style::new().fg(self.theme.color(name))
    }

    pub fn paint(&self, text: &str, behind: &str) -> Style {
        self.ink(text).bg(self.theme.color(behind))
    }

    pub fn fill(&mut self, area: Rect, behind: &str) {
        Clear.render(area.intersection(self.buffer.area), self.buffer);
        self.buffer.set_style(area, self.paint("ink", behind));
    }

    /// Writes from the left of a row, and returns the rest of the row.
    pub fn left(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return area;
        }
        let (x, _) = self.buffer.set_stringn(area.x, area.y, text, area.width.into(), style);
        Rect { x, width: area.right().saturating_sub(x), ..area }
    }

    pub fn right(&mut self, area: Rect, text: &str, style: Style) {
        let width = width(text).min(area.width);
        self.left(Rect { x: area.right() - width, width, ..area }, text, style);
    }

    pub fn centre(&mut self, area: Rect, text: &str, style: Style) {
        self.left(inset(area, area.width.saturating_sub(width(text)) / 2), text, style);
    }

    /// Writes wrapped text, ending in an ellipsis if it does not fit, and returns the rows used.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style) -> u16 {
        let lines = wrap(text, area.width);
        for (index, line) in (0..area.height).zip(&lines) {
            self.left(row(area, index), line, style);
        }
        if lines.len() > area.height.into() {
            self.right(row(area, area.height.saturating_sub(1)), "…", style);
        }
        lines.len().min(area.height.into()) as u16
    }

    /// Draws a rounded box with a title, and returns its inside.
    pub fn frame(&mut self, area: Rect, title: &str) -> Rect {
        self.fill(area, "surface");
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(self.ink("accent"));
        let inside = block.inner(area);
        block.render(area.intersection(self.buffer.area), self.buffer);
        self.left(inset(row(area, 0), 2), &format!(" {title} "), self.ink("ink").bold());
        inside
    }

    /// Writes keys and what they do along a row, as many as fit, and makes each clickable.
    pub fn key_bar(&mut self, mut area: Rect, entries: Vec<(String, &str, Option<Command>)>) {
        for (key, label, command) in entries {
            let length = width(&key) + 1 + width(label);
            if length > area.width {
                continue;
            }
            self.clickable.extend(command.map(|command| (Rect { width: length, ..area }, command)));
            area = self.left(area, &key, self.ink("accent").bold());
            area = self.left(area, &format!(" {label}  "), self.ink("muted"));
        }
    }
}
