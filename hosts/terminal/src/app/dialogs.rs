//! Opening and closing dialogs, and their keys.

use super::App;
use crate::command::{Command, Page, Prompt};
use crate::dialogs::sheet::Line;
use crate::painter::Painter;
use parlor_core::terminal::Rect;
use parlor_core::text;
use std::time::{Duration, Instant};

/// Longer than any path or comment.
const MAX_TYPED: usize = 100_000;
/// Keys that come this soon after a game of reflexes ends, or a typed move ends a game, were meant for the game.
const REACTION: Duration = Duration::from_millis(700);

#[derive(Clone)]
pub(crate) struct Dialog {
    pub page: Page,
    /// The highlighted choice, or in a page with none the first line shown.
    place: usize,
    /// Why the last thing tried here failed.
    pub problem: Option<String>,
    deaf_until: Instant,
}

impl App {
    /// Opens a dialog. The game waits behind it, unless the dialog is about what the board shows.
    pub fn show(&mut self, page: Page) {
        let was_typing = || self.game().is_some_and(|game| game.panel().typed.is_some());
        let is_sudden = page == Page::GameOver && (self.is_steering() || was_typing());
        if !matches!(page, Page::Review | Page::Prompt(Prompt::Move | Prompt::Comment, _)) || self.is_steering() {
            let _ = self.with_game(|game| game.set_paused(true));
        }
        self.let_go(|_| true);
        let deaf_until = Instant::now() + if is_sudden { REACTION } else { Duration::ZERO };
        self.dialogs.push(Dialog { page, place: 0, problem: None, deaf_until });
    }

    pub fn close_dialogs(&mut self, count: usize) {
        if !self.dialogs.is_empty() && self.dialogs.len() <= count {
            let _ = self.with_game(|game| game.set_paused(false));
        }
        self.dialogs.truncate(self.dialogs.len().saturating_sub(count));
    }

    pub fn draw_dialog(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let Some(sheet) = self.sheet() else { return };
        let side = self.play().and_then(|play| play.side);
        if let Some(dialog) = self.dialogs.last_mut() {
            // The end of a game and a typed move leave the board in view.
            let is_beside = matches!(dialog.page, Page::GameOver | Page::Prompt(Prompt::Move, _));
            let room = side.filter(|_| is_beside).unwrap_or(area);
            if room != area {
                painter.fill(room, "back");
            }
            painter.clickable = vec![(area, Command::Close)];
            sheet.draw(painter, room, &mut dialog.place, dialog.problem.as_deref());
        }
    }

    pub fn pick_in_dialog(&mut self, index: usize) {
        let command = self.sheet().and_then(|sheet| sheet.choices().nth(index).map(|choice| choice.command.clone()));
        if let Some((dialog, command)) = self.dialogs.last_mut().zip(command) {
            dialog.place = index;
            self.execute(command);
        }
    }

    pub fn type_in_dialog(&mut self, more: &str) {
        if let Some(Dialog { page: Page::Prompt(_, typed) | Page::Games(typed, 0) | Page::MyGames(typed, 0), .. }) =
            self.dialogs.last_mut()
            && typed.len() + more.len() <= MAX_TYPED
        {
            typed.push_str(&text::printable(more));
        }
    }

    pub fn press_in_dialog(&mut self, key: &str) {
        let (Some(sheet), action) = (self.sheet(), self.action_for(key).map(|action| action.name)) else { return };
        let Some(dialog) = self.dialogs.last_mut().filter(|dialog| dialog.deaf_until <= Instant::now()) else { return };
        dialog.problem = None;
        let (count, chosen) = (sheet.choices().count(), sheet.choices().nth(dialog.place));
        let sideways = |right: bool| chosen?.steps.as_ref().map(|(less, more)| if right { more } else { less }.clone());
        let shortcut = sheet.lines.iter().find_map(|line| match line {
            Line::Choice(choice) if action.is_some() && choice.shortcut == action => Some(choice.command.clone()),
            _ => None,
        });
        let command = match (&mut dialog.page, key) {
            (_, "Escape") => Some(Command::Close),
            (Page::Capture(id, _), _) => Some(Command::Bind(id.clone(), key.into())),
            (Page::Prompt(..), "Enter") => Some(Command::Submit),
            (Page::Prompt(_, typed) | Page::Games(typed, 0) | Page::MyGames(typed, 0), "Backspace") => {
                typed.pop().and(None)
            }
            (Page::Prompt(_, typed) | Page::Games(typed, 0) | Page::MyGames(typed, 0), "Ctrl+u") => {
                return typed.clear();
            }
            (Page::Prompt(..) | Page::Games(..) | Page::MyGames(..), "Space") => return self.type_in_dialog(" "),
            (Page::Prompt(..) | Page::Games(..) | Page::MyGames(..), _) if key.chars().count() == 1 => {
                return self.type_in_dialog(key);
            }
            (Page::Confirm(_, _, command), "y") => Some((**command).clone()),
            (Page::NewGame(_), "Enter" | "y") => Some(Command::StartNewGame),
            (Page::Confirm(..) | Page::NewGame(_), "n") => Some(Command::Close),
            (_, "Up" | "Down" | "Tab" | "BackTab" | "PageUp" | "PageDown") => {
                return dialog.place = step(dialog.place, count, key);
            }
            (_, "Left" | "Right") => sideways(key == "Right"),
            (_, "Enter" | "Space") => Some(chosen.map_or(Command::Close, |choice| choice.command.clone())),
            _ if shortcut.is_some() => shortcut,
            (Page::GameOver, _) if let Some(action @ ("undo" | "rewind" | "solve" | "back" | "first")) = action => {
                Some(Command::Do(action.into()))
            }
            (Page::GameOver, _) if let Some(action @ ("my_games" | "save_file" | "open_file" | "comment")) = action => {
                Some(Command::Act(action.into()))
            }
            (_, "q" | "?") => Some(Command::Close),
            _ => None,
        };
        command.into_iter().for_each(|command| self.execute(command));
    }
}

/// Choices go round. A page of text only scrolls, and drawing stops it at its end.
fn step(place: usize, choices: usize, key: &str) -> usize {
    match (key, choices) {
        ("PageUp", _) => place.saturating_sub(10),
        ("PageDown", _) => place + 10,
        ("Up" | "BackTab", 0) => place.saturating_sub(1),
        ("Up" | "BackTab", _) => (place + choices - 1) % choices,
        (_, 0) => place + 1,
        _ => (place + 1) % choices,
    }
}
