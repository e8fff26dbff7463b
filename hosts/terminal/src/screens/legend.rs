//! The keys of a game of reflexes, which stay on screen.

use crate::command::Command;
use crate::keys::{self, Binding};
use crate::painter::{Painter, inset};
use parlor_core::action::Player;
use parlor_core::terminal::Rect;

/// Writes one player's keys along a row. Neighbours with one caption share it.
pub(super) fn draw(painter: &mut Painter<'_>, row: Rect, bindings: &[Binding], player: Player) {
    painter.fill(row, "raised");
    let name = match player {
        Player::Alone => "",
        Player::Left => "Player 1  ",
        Player::Right => "Player 2  ",
    };
    let rest = painter.left(inset(row, 1), name, painter.ink("ink").bold());
    let own: Vec<_> = bindings.iter().filter(|binding| binding.action.player == Some(player)).collect();
    let entries = own.chunk_by(|one, next| one.action.caption == next.action.caption).map(|group| {
        let keys: Vec<_> = group.iter().map(|binding| keys::first(bindings, binding.action.name)).collect();
        (keys.join(" "), group[0].action.caption, None)
    });
    let help =
        (player != Player::Left).then(|| (keys::first(bindings, "help"), "help", Some(Command::Act("help".into()))));
    painter.key_bar(rest, entries.filter(|(_, caption, _)| !caption.is_empty()).chain(help).collect());
}
