//! The list of games, with a picture of the highlighted one.

use super::{SIDE_WIDTH, board, divide, is_too_small, least_size, title_bar};
use crate::command::{Command, Page};
use crate::painter::{Painter, inset, row};
use parlor_core::Info;
use parlor_core::terminal::{Rect, Size};
use parlor_host::{AnyComponent, Host};
use serde_json::Map;

const EXTRAS: [&str; 4] = ["Statistics", "Settings", "Help", "Quit"];

pub(crate) struct Menu {
    games: Vec<&'static Info>,
    pub selected: usize,
    /// The last game that was highlighted, as it was left or as it would start.
    preview: Option<Box<dyn AnyComponent>>,
}

impl Menu {
    pub fn new(host: &Host) -> Self {
        Self {
            games: host.catalogue().entries().iter().map(|entry| entry.info()).collect(),
            selected: 0,
            preview: None,
        }
    }

    /// The game whose picture is shown.
    pub fn game(&self) -> Option<&'static Info> {
        self.preview.as_ref().map(|preview| preview.info())
    }

    pub fn reopen(&mut self, game: Option<&str>, host: &mut Host) {
        self.select(self.games.iter().position(|info| Some(info.name) == game).unwrap_or(0), host);
    }

    pub fn select(&mut self, index: usize, host: &mut Host) {
        self.selected = index;
        if let Some(info) = self.games.get(index) {
            let fresh = |host: &Host| host.catalogue().find(info.name).ok()?.create(&Map::new(), 1).ok();
            self.preview = host.last_position(info.name).ok().flatten().or_else(|| fresh(host));
        }
    }

    /// What the highlighted line does.
    pub fn command(&self) -> Command {
        self.command_at(self.selected)
    }

    fn command_at(&self, index: usize) -> Command {
        match index.checked_sub(self.games.len()) {
            None => Command::Play(self.games[index].name),
            Some(0) => Command::Show(Page::Statistics),
            Some(1) => Command::Show(Page::Settings),
            Some(2) => Command::Show(Page::Help),
            Some(_) => Command::Quit,
        }
    }

    pub fn press(&mut self, key: &str, host: &mut Host) -> Option<Command> {
        let count = self.games.len() + EXTRAS.len();
        match key {
            "Up" | "k" | "BackTab" => self.select((self.selected + count - 1) % count, host),
            "Down" | "j" | "Tab" => self.select((self.selected + 1) % count, host),
            "Enter" | "Space" => return Some(self.command()),
            "O" | "o" => return self.game().map(|info| Command::PlayWithOptions(info.name)),
            "?" | "F1" => return Some(Command::Show(Page::Help)),
            "q" | "Escape" => return Some(Command::Quit),
            _ => {
                return self.games.get(key.parse::<usize>().ok()?.checked_sub(1)?).map(|info| Command::Play(info.name));
            }
        }
        None
    }

    pub fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        if is_too_small(painter, area, Size::new(SIDE_WIDTH + 5, (self.games.len() + EXTRAS.len()) as u16 + 6)) {
            return;
        }
        let [top, main, message, bottom] = divide(area);
        title_bar(painter, top, "Choose a game");
        let list = Rect { width: SIDE_WIDTH, height: main.height + message.height, ..main };
        painter.fill(list, "surface");
        self.draw_list(painter, list);
        let beside = |area: Rect| Rect { x: list.right(), width: main.width - SIDE_WIDTH, ..area };
        if let Some(preview) = &self.preview {
            let (picture, least, panel) = (beside(main), least_size(&**preview), preview.panel());
            if picture.width >= least.width && picture.height >= least.height {
                board(painter, picture, &**preview);
                painter.clickable.push((picture, Command::Play(preview.info().name)));
            }
            painter.centre(row(beside(message), 0), preview.info().tagline, painter.ink("ink"));
            if panel.unfinished {
                painter.centre(
                    row(beside(message), 1),
                    &format!("{} · in progress", panel.variant),
                    painter.ink("accent"),
                );
            }
        }
        painter.fill(bottom, "raised");
        let keys = vec![
            ("↑↓".into(), "choose", None),
            ("Enter".into(), "play", Some(self.command())),
            ("O".into(), "options", self.game().map(|info| Command::PlayWithOptions(info.name))),
            ("?".into(), "help", Some(Command::Show(Page::Help))),
            ("q".into(), "quit", Some(Command::Quit)),
        ];
        painter.key_bar(inset(bottom, 1), keys);
    }

    fn draw_list(&self, painter: &mut Painter<'_>, list: Rect) {
        let spacing = if usize::from(list.height) >= 2 * self.games.len() + EXTRAS.len() + 2 { 2 } else { 1 };
        let games =
            (0..).zip(&self.games).map(|(index, info)| (1 + spacing * index, format!("{}", index + 1), info.title));
        let extras = (list.height - EXTRAS.len() as u16 - 1..).zip(EXTRAS).map(|(y, label)| (y, " ".into(), label));
        for (index, (y, number, label)) in games.chain(extras).enumerate() {
            let (line, is_selected) = (inset(row(list, y), 1), index == self.selected);
            if is_selected {
                painter.fill(line, "accent");
            }
            let (faint, plain) = if is_selected { ("on-accent", "on-accent") } else { ("muted", "ink") };
            let rest =
                painter.left(line, &format!("{}{number} ", if is_selected { "▸" } else { " " }), painter.ink(faint));
            painter.left(rest, label, if is_selected { painter.ink(plain).bold() } else { painter.ink(plain) });
            let click = if index < self.games.len() { Command::PickInMenu(index) } else { self.command_at(index) };
            painter.clickable.push((line, click));
        }
    }
}
