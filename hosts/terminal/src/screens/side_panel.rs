//! The panel beside the board: figures, the game's buttons and the coach.

use crate::command::Command;
use crate::keys::{self, Binding};
use crate::painter::{Painter, inset, row, width};
use crate::room::Visit;
use parlor_core::Info;
use parlor_core::coach::{Outlook, Verdict};
use parlor_core::panel::{Activity, Button, Panel};
use parlor_core::style::Swatch;
use parlor_core::terminal::Rect;

/// Writes one row after another.
struct Column<'a, 'b> {
    painter: &'a mut Painter<'b>,
    area: Rect,
    used: u16,
    bindings: &'a [Binding],
    palette: &'a [Swatch],
}

pub(super) fn draw(
    painter: &mut Painter<'_>,
    area: Rect,
    panel: &Panel,
    bindings: &[Binding],
    game: &Info,
    visit: Option<&Visit>,
) {
    painter.fill(area, "surface");
    (0..area.height).for_each(|index| _ = painter.left(row(area, index), "▏", painter.ink("line")));
    let area = Rect { x: area.x + 1, width: area.width - 1, ..area };
    let mut column = Column { painter, area: inset(area, 1), used: 1, bindings, palette: game.palette };
    if let Some(visit) = visit {
        let rest = column.rest();
        column.used += super::room::draw_panel(column.painter, rest, visit) + 1;
    }
    for fact in &panel.facts {
        let line = column.next();
        column.painter.left(line, &fact.label, column.painter.ink("muted"));
        column.painter.right(line, &fact.value, column.painter.ink("ink").bold());
    }
    column.used += u16::from(!panel.facts.is_empty());
    column.keypad(panel.buttons.iter().filter(|button| button.keypad && !game.reflexes));
    for button in panel.buttons.iter().filter(|button| !button.keypad) {
        column.button(&button.action, &button.label, button.pressed);
    }
    column.used += u16::from(!panel.buttons.is_empty());
    if !bindings.iter().any(|binding| binding.action.name == "hint") {
        return;
    }
    let heading = column.next();
    let rest = column.painter.left(heading, "Coach ", column.painter.ink("hint").bold());
    column.painter.left(rest, &"─".repeat(rest.width.into()), column.painter.ink("line"));
    column.button("hint", "Hint", None);
    column.button("outlook", "Outlook", Some(panel.live_outlook));
    column.button("rewind", "Rewind", None);
    column.button("solve", "Show solution", None);
    column.button("review", "Review", None);
    column.used += u16::from(column.area.height.saturating_sub(column.used) > 4);
    match (&panel.activity, &panel.outlook) {
        (Some(activity), _) => column.activity(activity),
        (_, Some(outlook)) => column.outlook(outlook),
        _ => {}
    }
}

impl Column<'_, '_> {
    fn next(&mut self) -> Rect {
        self.used += 1;
        row(self.area, self.used - 1)
    }

    fn rest(&self) -> Rect {
        Rect { height: self.area.height.saturating_sub(self.used), ..row(self.area, self.used) }
    }

    fn button(&mut self, action: &str, label: &str, pressed: Option<bool>) {
        let (line, key) = (self.next(), keys::first(self.bindings, action));
        let rest = self.painter.left(line, &format!("{key:1} "), self.painter.ink("accent").bold());
        self.painter.left(rest, label, self.painter.ink("ink"));
        match pressed {
            Some(true) => self.painter.right(line, "● on ", self.painter.ink("accent").bold()),
            Some(false) => self.painter.right(line, "○ off", self.painter.ink("muted")),
            None => {}
        }
        self.painter.clickable.push((line, Command::Act(action.into())));
    }

    /// Small keys for the mouse, flowing from row to row.
    fn keypad<'a>(&mut self, buttons: impl Iterator<Item = &'a Button>) {
        let mut line = Rect::ZERO;
        for button in buttons {
            let label = format!(" {} ", button.label);
            if width(&label) > line.width {
                line = self.next();
            }
            self.painter.clickable.push((Rect { width: width(&label), ..line }, Command::Act(button.action.clone())));
            let ground = if button.pressed == Some(true) { "accent-soft" } else { "raised" };
            let style = self.painter.paint(if button.spent { "muted" } else { "ink" }, ground);
            let style =
                button.tint.as_ref().map_or(style, |tint| style.bg(self.painter.theme.color_among(self.palette, tint)));
            line = self.painter.left(line, &label, if button.spent { style.crossed_out() } else { style.bold() });
            line = self.painter.left(line, " ", self.painter.ink("ink"));
        }
    }

    fn bar(&mut self, share: f32, color: &str) {
        let line = self.next();
        let filled = (share.clamp(0.0, 1.0) * f32::from(line.width)).round() as usize;
        let rest = self.painter.left(line, &"━".repeat(filled), self.painter.ink(color));
        self.painter.left(rest, &"─".repeat(rest.width.into()), self.painter.ink("line"));
    }

    fn activity(&mut self, activity: &Activity) {
        activity.progress.fraction.into_iter().for_each(|fraction| self.bar(fraction, "accent"));
        let words = if activity.progress.text.is_empty() { "Thinking…" } else { &activity.progress.text };
        let words = format!("{words}{}", if activity.paused { ", paused" } else { "" });
        self.painter.paragraph(self.rest(), &words, self.painter.ink("muted"));
    }

    fn outlook(&mut self, outlook: &Outlook) {
        let (sign, color) = match outlook.verdict {
            Verdict::Winnable => ("✓", "good"),
            Verdict::Lost => ("✗", "bad"),
            Verdict::Drawn => ("=", "ink"),
            Verdict::Unknown if outlook.chance.is_some() => ("≈", "ink"),
            Verdict::Unknown => ("?", "muted"),
        };
        outlook.balance.into_iter().for_each(|balance| self.bar((balance + 1.0) / 2.0, "ink"));
        outlook.chance.into_iter().for_each(|chance| self.bar(chance, "good"));
        self.painter.paragraph(self.rest(), &format!("{sign} {}", outlook.text), self.painter.ink(color));
    }
}
