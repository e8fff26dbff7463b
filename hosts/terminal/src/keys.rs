//! Key names, and which action a key stands for.

use crate::settings::Settings;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use parlor_core::action::Action;
use parlor_core::{Info, Phase};
use parlor_host::{AnyComponent, Catalogue};

/// The arcade's own actions during play.
const ARCADE: &[Action] = &[
    Action::new("help", "Help", &["?", "F1"]),
    Action::new("options", "Options", &["O", "F3"]),
    Action::new("type_move", "Type a move", &[":"]),
    Action::new("open_file", "Open a file", &["Ctrl+o"]),
    Action::new("games", "Games in the file", &["G"]),
    Action::new("my_games", "My games", &["M"]),
    Action::new("progress", "Progress", &["I"]),
    Action::new("comment", "Comment on the move", &[";"]).studying(),
    Action::new("save_file", "Save to a file", &["Ctrl+s"]),
    Action::new("leave", "Leave the game", &["q"]),
];

const CURSOR: [&str; 5] = ["left", "right", "up", "down", "activate"];

/// A key's name as actions give it: `h`, `R`, `Left`, `Ctrl+z`.
pub(crate) fn name(key: KeyEvent) -> Option<String> {
    let base = match key.code {
        KeyCode::Char(' ') => "Space".into(),
        KeyCode::Char(character) => character.into(),
        KeyCode::F(number) => format!("F{number}"),
        KeyCode::Esc => "Escape".into(),
        code @ (KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down | KeyCode::Enter | KeyCode::Tab)
        | code @ (KeyCode::Backspace | KeyCode::Delete | KeyCode::Insert | KeyCode::Home | KeyCode::End)
        | code @ (KeyCode::PageUp | KeyCode::PageDown | KeyCode::BackTab) => format!("{code:?}"),
        KeyCode::Modifier(modifier) => return Some(format!("{modifier:?}")),
        _ => return None,
    };
    // Windows reports AltGr, which only picks a character, as both.
    Some(match (key.modifiers.contains(KeyModifiers::CONTROL), key.modifiers.contains(KeyModifiers::ALT)) {
        (true, false) => format!("Ctrl+{base}"),
        (false, true) => format!("Alt+{base}"),
        _ => base,
    })
}

/// A key's name as the screen shows it.
pub(crate) fn shown(name: &str) -> String {
    const SHORT: [(&str, &str); 7] = [
        ("Left", "←"),
        ("Right", "→"),
        ("Up", "↑"),
        ("Down", "↓"),
        ("Escape", "Esc"),
        ("Backspace", "Bksp"),
        ("Delete", "Del"),
    ];
    let short = SHORT.iter().find(|(long, _)| *long == name).map_or(name, |(_, short)| short);
    parlor_core::text::printable(short)
}

/// An action and the keys that it has now.
#[derive(Clone)]
pub(crate) struct Binding {
    /// Its name in the settings.
    pub id: String,
    pub action: &'static Action,
    pub keys: Vec<String>,
}

/// The bindings of one game, or with none the common ones. The first that has a key gets it.
pub(crate) fn bindings(settings: &Settings, game: Option<&Info>) -> Vec<Binding> {
    let own = game
        .into_iter()
        .flat_map(|info| info.own_actions().map(|action| (format!("{}.{}", info.name, action.name), action)));
    let common =
        game.unwrap_or(&Info::BLANK).common_actions().chain(ARCADE).map(|action| (action.name.to_owned(), action));
    let bind = |(id, action): (String, &'static Action)| {
        let keys =
            settings.keys.get(&id).cloned().unwrap_or_else(|| action.keys.iter().map(|&key| key.into()).collect());
        Binding { id, action, keys }
    };
    own.chain(common).map(bind).collect()
}

/// Whether an action of the game or of the arcade may be used. A room has few of them.
pub(crate) fn is_offered(game: &dyn AnyComponent, action: &str) -> bool {
    game.offers(action) || ["help", "type_move", "save_file", "leave"].contains(&action)
}

/// The bindings that work in a game as it is now, each without the keys that an earlier one has.
pub(crate) fn live(settings: &Settings, game: &dyn AnyComponent) -> Vec<Binding> {
    let (is_shared, mut taken) = (game.shares_keyboard(), Vec::new());
    let mut all = bindings(settings, Some(game.info()));
    all.retain(|binding| binding.action.is_live(is_shared) && is_offered(game, binding.action.name));
    // A key that the player chose may since have become another action's default.
    let (chosen, others): (Vec<_>, Vec<_>) = all.iter_mut().partition(|it| settings.keys.contains_key(&it.id));
    let panel = game.panel();
    let starts = game.info().move_starts.chars().filter(|_| panel.status.phase != Phase::Setup);
    // A letter on the keypad is typed in either case.
    let lettered = panel.buttons.iter().filter(|it| it.keypad && it.label.len() == 1 && !it.borrowed);
    let lettered: Vec<_> = lettered.map(|it| (it.action.as_str(), it.label.to_ascii_lowercase())).collect();
    for binding in chosen {
        binding.keys.retain(|key| !taken.contains(key));
        taken.extend(binding.keys.clone());
    }
    taken.extend(starts.map(String::from));
    for binding in others {
        let is_free =
            |key: &String| lettered.iter().all(|(action, letter)| letter != key || *action == binding.action.name);
        let own = lettered.iter().filter(|(action, _)| *action == binding.action.name).map(|(_, letter)| letter);
        binding.keys.extend(own.filter(|letter| letter.parse::<u8>().is_err()).cloned());
        binding.keys.retain(|key| !taken.contains(key) && is_free(key));
        taken.extend(binding.keys.clone());
    }
    all
}

/// The first key of an action, as the screen shows it.
pub(crate) fn first(bindings: &[Binding], action: &str) -> String {
    let binding = bindings.iter().find(|binding| binding.action.name == action);
    binding.and_then(|binding| binding.keys.first()).map(|key| shown(key)).unwrap_or_default()
}

/// What already uses `key` in some game where the binding `id` is used too.
pub(crate) fn rival(settings: &Settings, catalogue: &Catalogue, id: &str, key: &str) -> Option<String> {
    catalogue.entries().iter().find_map(|entry| {
        let all = bindings(settings, Some(entry.info()));
        let own = all.iter().find(|binding| binding.id == id)?.action;
        let can_meet =
            |other: &Action| [false, true].iter().any(|&shared| own.is_live(shared) && other.is_live(shared));
        // A game of reflexes has no cursor, so its players may have the cursor's keys, and those of study.
        let is_idle =
            |other: &Action| entry.info().reflexes && (CURSOR.contains(&other.name) || other.studies && !own.studies);
        let mut rivals = all.iter().filter(|other| other.id != id && can_meet(other.action) && !is_idle(other.action));
        let other = rivals.find(|other| other.keys.iter().any(|taken| taken == key))?;
        let place = if other.id.contains('.') { format!(" in {}", entry.info().title) } else { String::new() };
        Some(format!("“{}”{place}", other.action.label))
    })
}
