//! The contents of a dialog, and how they are drawn.

use crate::command::Command;
use crate::painter::{Painter, inset, row, width, wrap};
use parlor_core::terminal::Rect;

pub(crate) struct Sheet {
    pub title: String,
    pub width: u16,
    pub lines: Vec<Line>,
    /// The keys, for the bottom edge.
    pub footer: &'static str,
}

#[derive(Clone)]
pub(crate) enum Line {
    Gap,
    Heading(String),
    /// Wrapped, in this swatch.
    Text(String, &'static str),
    /// A row of a table, which is not wrapped.
    Fixed(String, &'static str),
    /// A label and a value.
    Pair(String, String),
    Field(String),
    Choice(Box<Choice>),
}

#[derive(Clone)]
pub(crate) struct Choice {
    pub label: String,
    pub value: String,
    pub command: Command,
    /// What Left and Right do.
    pub steps: Option<(Command, Command)>,
    /// The action whose key also picks it.
    pub shortcut: Option<&'static str>,
    /// Shown while it is highlighted.
    pub about: String,
}

impl Choice {
    pub fn new(label: impl Into<String>, command: Command) -> Self {
        Self { label: label.into(), value: String::new(), command, steps: None, shortcut: None, about: String::new() }
    }
}

impl From<Choice> for Line {
    fn from(choice: Choice) -> Self {
        Self::Choice(Box::new(choice))
    }
}

impl Sheet {
    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.lines.iter().filter_map(|line| if let Line::Choice(choice) = line { Some(&**choice) } else { None })
    }

    /// Draws the sheet in the middle of `room`, and keeps `place` within it.
    pub fn draw(&self, painter: &mut Painter<'_>, room: Rect, place: &mut usize, problem: Option<&str>) {
        let outer_width = self.width.min(room.width);
        let wrapped = |words: &str, color| {
            wrap(words, outer_width.saturating_sub(4)).into_iter().map(move |line| Line::Fixed(line, color))
        };
        let unfold = |line: &Line| {
            if let Line::Text(words, color) = line { wrapped(words, *color).collect() } else { vec![line.clone()] }
        };
        let lines: Vec<Line> = self.lines.iter().flat_map(unfold).collect();
        let rows_of_choices: Vec<usize> =
            (0..lines.len()).filter(|&index| matches!(lines[index], Line::Choice(_))).collect();
        *place = (*place).min(rows_of_choices.len().checked_sub(1).unwrap_or(usize::MAX));
        let mut notes: Vec<Line> = match problem {
            Some(problem) => wrapped(&format!("✗ {problem}"), "bad").take(4).collect(),
            None => self
                .choices()
                .nth(*place)
                .filter(|it| !it.about.is_empty())
                .map_or(Vec::new(), |it| wrapped(&it.about, "muted").collect()),
        };
        if self.choices().any(|choice| !choice.about.is_empty()) {
            notes.resize(notes.len().max(2), Line::Gap);
        }
        notes.splice(..0, (!notes.is_empty()).then_some(Line::Gap));

        let height = (lines.len() + notes.len() + 4).min(room.height.into()) as u16;
        let outer = Rect::new(
            room.x + (room.width - outer_width) / 2,
            room.y + (room.height - height) / 2,
            outer_width,
            height,
        );
        let inside = painter.frame(outer, &self.title);
        painter.clickable.push((outer, Command::PickInDialog(usize::MAX)));
        painter.right(
            inset(row(outer, height.saturating_sub(1)), 2),
            &format!(" {} ", self.footer),
            painter.ink("muted"),
        );
        let visible = usize::from(inside.height).saturating_sub(notes.len() + 2).max(1);
        let last_first = lines.len().saturating_sub(visible);
        let first = rows_of_choices.get(*place).map_or(*place, |row| row.saturating_sub(visible / 2)).min(last_first);
        if rows_of_choices.is_empty() {
            *place = first;
        }
        let shown =
            lines.iter().enumerate().skip(first).take(visible).chain(notes.iter().map(|note| (usize::MAX, note)));
        for (y, (index, line)) in (1..).zip(shown) {
            let choice = rows_of_choices.binary_search(&index).ok();
            draw_line(painter, row(inside, y), line, choice, choice == Some(*place));
        }
        for (y, sign, more) in
            [(0, "▲ more ", first > 0), (inside.height.saturating_sub(1), "▼ more ", first < last_first)]
        {
            painter.right(row(inside, y), if more { sign } else { "" }, painter.ink("accent"));
        }
    }
}

fn draw_line(painter: &mut Painter<'_>, whole: Rect, line: &Line, choice_index: Option<usize>, is_selected: bool) {
    let area = inset(whole, 1);
    match line {
        Line::Gap => {}
        Line::Heading(words) => _ = painter.left(area, words, painter.ink("accent").bold()),
        Line::Text(words, color) | Line::Fixed(words, color) => _ = painter.left(area, words, painter.ink(color)),
        Line::Pair(label, value) => {
            painter.left(area, label, painter.ink("muted"));
            painter.right(area, value, painter.ink("ink").bold());
        }
        Line::Field(typed) => {
            painter.fill(area, "raised");
            let tail = typed.char_indices().map(|(start, _)| &typed[start..]).find(|tail| width(tail) + 3 < area.width);
            let rest = painter.left(area, &format!("› {}", tail.unwrap_or_default()), painter.ink("ink"));
            painter.left(rest, " ", painter.paint("on-accent", "accent"));
        }
        Line::Choice(choice) => {
            if is_selected {
                painter.fill(whole, "accent");
                painter.left(whole, "▸", painter.ink("on-accent"));
            }
            let style = |plain| if is_selected { painter.ink("on-accent").bold() } else { painter.ink(plain) };
            let (label, value) = (style("ink"), style("accent"));
            let shown = if choice.steps.is_some() { format!("‹ {} ›", choice.value) } else { choice.value.clone() };
            painter.left(area, &choice.label, label);
            painter.right(area, &shown, value);
            painter.clickable.extend(choice_index.map(|index| (whole, Command::PickInDialog(index))));
            if let Some((less, _)) = &choice.steps {
                let arrow = Rect { x: area.right().saturating_sub(width(&shown) + 1), width: 3, ..area };
                painter.clickable.push((arrow, less.clone()));
            }
        }
    }
}
