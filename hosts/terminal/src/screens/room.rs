//! What a room adds to the screen: its players and choices, and the link while friends are awaited.

use super::{SIDE_WIDTH, divide, title_bar};
use crate::command::{Command, Page};
use crate::painter::{Painter, inset, row, width, wrap};
use crate::room::Visit;
use parlor_core::terminal::{Rect, Style};
use parlor_core::text;
use parlor_rooms::{Player, qr};
use ratatui::style::Color;
use std::time::Duration;

/// The keys of a room's choices. None begins a typed move.
const KEYS: [(&str, &str); 7] = [
    ("start", "Enter"),
    ("resign", "X"),
    ("draw", "D"),
    ("take_back", "u"),
    ("rematch", "n"),
    ("decline", "Z"),
    ("review", "v"),
];

/// What can be done in the room now: each thing's key, its words and its command.
pub(crate) fn choices(visit: &Visit) -> Vec<(&'static str, String, Command)> {
    let key = |method: &str| KEYS.iter().find(|(known, _)| *known == method).map_or("", |&(_, key)| key);
    let own = visit.standing().choices.iter().map(|choice| {
        let command = Command::InRoom(choice.method.clone());
        let asked = choice
            .question
            .as_deref()
            .map(|question| Command::Show(Page::Confirm(text::printable(question), "Yes", Box::new(command.clone()))));
        (key(&choice.method), text::printable(&choice.label), asked.unwrap_or(command))
    });
    own.chain(visit.record().map(|_| (key("review"), "Leave and review".into(), Command::ReviewRoomGame))).collect()
}

fn clock(left: Duration) -> String {
    match left.as_millis() {
        few @ 0..10_000 => format!("0:{:02}.{}", few / 1000, few / 100 % 10),
        _ => text::clock(left + Duration::from_millis(999)),
    }
}

/// The clocks or the race's time, for the top bar.
pub(super) fn figures(visit: &Visit, has_panel: bool) -> Vec<String> {
    let figure = |player: &Player| {
        let value = visit.clock(player).map_or(text::printable(&player.note), clock);
        format!("{} {value}", text::shorten(&player.name, 8))
    };
    let time = visit.race_time().map(|time| text::clock(Duration::from_millis(time.max(0) as u64)));
    let terms = (has_panel && time.is_none()).then(|| text::printable(&visit.standing().terms));
    visit.standing().players.iter().filter(|_| !has_panel).take(3).map(figure).chain(time).chain(terms).collect()
}

/// Draws the players, the news and the choices from the top of `area`, and gives the number of rows used.
pub(super) fn draw_panel(painter: &mut Painter<'_>, area: Rect, visit: &Visit) -> u16 {
    let (standing, mut rows) = (visit.standing(), 0..);
    let mut next = || row(area, rows.next().unwrap_or_default());
    for player in &standing.players {
        let (line, note, left) = (next(), text::printable(&player.note), visit.clock(player));
        let is_short = left.is_some_and(|left| left.as_secs() < 20);
        let figure = left.map_or(note.clone(), clock);
        let (sign, color) = if player.is_connected { ("● ", "good") } else { ("○ ", "muted") };
        let rest = painter.left(line, sign, painter.ink(color));
        let own = if Some(player.seat) == standing.seat { " (you)" } else { "" };
        let name = text::shorten(&player.name, rest.width.saturating_sub(width(&figure) + width(own) + 2).into());
        let style = painter.ink(if player.is_to_move { "accent" } else { "ink" });
        let rest = painter.left(rest, &name, if player.is_to_move { style.bold() } else { style });
        painter.left(rest, own, painter.ink("muted"));
        painter.right(line, &figure, painter.ink(if is_short { "bad" } else { "ink" }).bold());
    }
    if standing.watchers > 0 {
        painter.left(next(), &format!("  {} watching", standing.watchers), painter.ink("muted"));
    }
    next();
    let is_urgent = !visit.is_connected() || standing.choices.iter().any(|choice| choice.is_urgent);
    for line in wrap(&visit.notice(), area.width) {
        painter.left(next(), &line, painter.ink(if is_urgent { "hint" } else { "ink" }));
    }
    for (key, label, command) in choices(visit) {
        let line = next();
        let rest = painter.left(line, &format!("{key} "), painter.ink("accent").bold());
        painter.left(rest, &label, painter.ink("ink"));
        painter.clickable.push((line, command));
    }
    next().y.saturating_sub(area.y)
}

pub(crate) fn draw_lobby(painter: &mut Painter<'_>, area: Rect, title: &str, visit: &Visit) {
    let [top, mut main, message, bottom] = divide(area);
    let rest = title_bar(painter, top, title);
    painter.left(rest, &format!(" · {}", text::printable(&visit.standing().terms)), painter.ink("muted"));
    main.width = main.width.saturating_sub(SIDE_WIDTH);
    let side = Rect { x: main.right(), width: area.width - main.width, ..main };
    painter.fill(side, "surface");
    draw_panel(painter, inset(Rect { y: side.y + 1, height: side.height.saturating_sub(1), ..side }, 2), visit);
    if let Some(time) = visit.race_time() {
        let seconds = (time.unsigned_abs().div_ceil(1000)).max(1);
        painter.centre(row(main, main.height / 2), &format!("Starting in {seconds}…"), painter.ink("accent").bold());
    } else {
        draw_code(painter, main, &visit.address);
    }
    for (index, line) in (0..).zip(wrap(&visit.address, message.width)) {
        painter.left(row(message, index), &line, painter.ink("accent").bold());
    }
    painter.fill(bottom, "raised");
    painter.key_bar(inset(bottom, 1), vec![("q".into(), "quit", Some(Command::Quit))]);
}

/// A camera needs dark on light, whatever the theme. Each character is two squares high.
fn draw_code(painter: &mut Painter<'_>, area: Rect, link: &str) {
    const MARGIN: usize = 2;
    let rows = qr::rows(link).unwrap_or_default();
    let size = rows.len() + 2 * MARGIN;
    if size.div_ceil(2) > area.height.into() || size > area.width.into() {
        return;
    }
    let is_dark = |x: usize, y: usize| {
        let square = rows.get(y.wrapping_sub(MARGIN)).and_then(|row| row.as_bytes().get(x.wrapping_sub(MARGIN)));
        usize::from(square == Some(&b'#'))
    };
    let top = (area.height - size.div_ceil(2) as u16) / 2;
    for (index, y) in (top..).zip((0..size).step_by(2)) {
        let line: String = (0..size).map(|x| [' ', '▀', '▄', '█'][is_dark(x, y) + 2 * is_dark(x, y + 1)]).collect();
        painter.centre(row(area, index), &line, Style::new().fg(Color::Rgb(0, 0, 0)).bg(Color::Rgb(255, 255, 255)));
    }
}
