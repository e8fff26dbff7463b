//! The keys that are down in a game of reflexes.
//!
//! A terminal is asked to report releases, and is believed once it has reported one. Until then each press is a
//! tap, and the system's own key repeat stands in for holding.

use super::App;
use crate::command::Page;
use crate::keys;
use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use parlor_core::Input;

#[derive(Default)]
pub(crate) struct HeldKeys {
    pub has_releases: bool,
    down: Vec<(KeyCode, &'static str)>,
}

/// Shift may change between a press and its release.
fn physical(code: KeyCode) -> KeyCode {
    if let KeyCode::Char(character) = code { KeyCode::Char(character.to_ascii_lowercase()) } else { code }
}

impl App {
    /// Whether a game of reflexes has the keyboard.
    pub fn is_steering(&self) -> bool {
        self.dialogs.is_empty() && self.game().is_some_and(|game| game.info().reflexes)
    }

    /// Whether a new key for steering is awaited, which may be Shift or Ctrl alone.
    pub fn is_binding_steering(&self) -> bool {
        let Some(Page::Capture(id, _)) = self.dialogs.last().map(|dialog| &dialog.page) else { return false };
        let games = self.host.catalogue().entries().iter();
        let mut all = games.flat_map(|entry| keys::bindings(&self.settings, Some(entry.info())));
        all.any(|binding| binding.id == *id && binding.action.player.is_some())
    }

    /// Takes a release, or a key that steers. False for any other key.
    pub fn steer(&mut self, key: KeyEvent) -> bool {
        if key.kind == KeyEventKind::Release {
            self.held.has_releases = true;
            self.let_go(|code| code == physical(key.code));
            return true;
        }
        // Caps Lock, or a modifier that is held for a step of its own, does not change what a key steers.
        let is_modifier_held = self.held.down.iter().any(|(code, _)| matches!(code, KeyCode::Modifier(_)));
        let modifiers = if is_modifier_held { KeyModifiers::NONE } else { key.modifiers };
        let names = [key, KeyEvent::new(physical(key.code), modifiers - KeyModifiers::SHIFT)].map(keys::name);
        let mut actions = names.iter().flatten().filter(|_| self.is_steering()).filter_map(|name| self.bound_to(name));
        let Some(action) = actions.find(|action| action.player.is_some()) else { return false };
        let is_down = self.held.down.iter().any(|&(code, _)| code == physical(key.code));
        if key.kind == KeyEventKind::Press && !is_down {
            self.input(&Input::action(action.name));
            self.held.down.push((physical(key.code), action.name));
        }
        if !self.held.has_releases {
            self.let_go(|_| true);
        }
        true
    }

    pub fn let_go(&mut self, is_up: impl Fn(KeyCode) -> bool) {
        for (_, action) in self.held.down.extract_if(.., |(code, _)| is_up(*code)).collect::<Vec<_>>() {
            self.input(&Input::Release { action: action.into() });
        }
    }
}
