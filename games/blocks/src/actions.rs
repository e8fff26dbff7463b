//! The keys: one set for a player alone, and two for a shared keyboard.

use crate::Step;
use parlor_core::action::Action;
use parlor_core::action::Player::{self, Alone, Left, Right};
use parlor_core::panel::Button;

/// What each player's actions do, in the order of [`ACTIONS`].
const STEPS: [Step; 10] = [
    Step::Left,
    Step::Right,
    Step::Down,
    Step::Drop,
    Step::Anticlockwise,
    Step::Clockwise,
    Step::About,
    Step::Hold,
    Step::FarLeft,
    Step::FarRight,
];

const fn key(
    player: Player,
    step: Step,
    name: &'static str,
    label: &'static str,
    keys: &'static [&'static str],
) -> Action {
    let action = Action::new(name, label, keys);
    match step {
        Step::Left => action.held().of(player, "move", &[14]),
        Step::Right => action.held().of(player, "move", &[15]),
        Step::Down => action.held().of(player, "down", &[13]),
        Step::Drop => action.of(player, "drop", &[12]),
        Step::Anticlockwise => action.of(player, "turn", &[0, 2]),
        Step::Clockwise => action.of(player, "turn", &[1, 3]),
        Step::About => action.of(player, "turn", &[]),
        Step::Hold => action.of(player, "hold", &[4, 5, 6, 7]),
        _ => action.of(player, "to wall", &[]),
    }
}

pub(crate) const ACTIONS: &[Action] = &[
    key(Alone, STEPS[0], "move_left", "Move left", &["Left"]),
    key(Alone, STEPS[1], "move_right", "Move right", &["Right"]),
    key(Alone, STEPS[2], "soft_drop", "Soft drop", &["Down"]),
    key(Alone, STEPS[3], "hard_drop", "Hard drop", &["Space"]),
    key(Alone, STEPS[4], "rotate_left", "Rotate left", &["z"]),
    key(Alone, STEPS[5], "rotate_right", "Rotate right", &["Up", "x"]),
    key(Alone, STEPS[6], "rotate_180", "Rotate 180°", &["f"]),
    key(Alone, STEPS[7], "hold", "Hold", &["c"]),
    key(Alone, STEPS[8], "far_left", "To the left wall", &["a"]),
    key(Alone, STEPS[9], "far_right", "To the right wall", &["d"]),
    key(Left, STEPS[0], "p1_move_left", "P1 move left", &["a"]),
    key(Left, STEPS[1], "p1_move_right", "P1 move right", &["d"]),
    key(Left, STEPS[2], "p1_soft_drop", "P1 soft drop", &["s"]),
    key(Left, STEPS[3], "p1_hard_drop", "P1 hard drop", &["Space"]),
    key(Left, STEPS[4], "p1_rotate_left", "P1 rotate left", &["e"]),
    key(Left, STEPS[5], "p1_rotate_right", "P1 rotate right", &["w"]),
    key(Left, STEPS[6], "p1_rotate_180", "P1 rotate 180°", &["f"]),
    key(Left, STEPS[7], "p1_hold", "P1 hold", &["c"]),
    key(Left, STEPS[8], "p1_far_left", "P1 to the left wall", &["z"]),
    key(Left, STEPS[9], "p1_far_right", "P1 to the right wall", &["x"]),
    key(Right, STEPS[0], "p2_move_left", "P2 move left", &["Left"]),
    key(Right, STEPS[1], "p2_move_right", "P2 move right", &["Right"]),
    key(Right, STEPS[2], "p2_soft_drop", "P2 soft drop", &["Down"]),
    key(Right, STEPS[3], "p2_hard_drop", "P2 hard drop", &["Enter"]),
    key(Right, STEPS[4], "p2_rotate_left", "P2 rotate left", &["/"]),
    key(Right, STEPS[5], "p2_rotate_right", "P2 rotate right", &["Up"]),
    key(Right, STEPS[6], "p2_rotate_180", "P2 rotate 180°", &["j"]),
    key(Right, STEPS[7], "p2_hold", "P2 hold", &["."]),
    key(Right, STEPS[8], "p2_far_left", "P2 to the left wall", &["k"]),
    key(Right, STEPS[9], "p2_far_right", "P2 to the right wall", &["l"]),
    Action::new("retry", "Start again at once", &["t", "F4"]).solitary(),
    Action::new("mute", "Mute", &["m"]),
    Action::new("replay", "Watch the replay", &["W"]).solitary(),
];

/// The player, 0 or 1, and the step of an action that steers a piece.
pub(crate) fn step_of(name: &str) -> Option<(usize, Step)> {
    let index = ACTIONS.iter().position(|action| action.name == name && action.player.is_some())?;
    Some((usize::from(ACTIONS[index].player == Some(Right)), STEPS[index % STEPS.len()]))
}

/// The controls for a touch screen, with the left thumb's first.
pub(crate) fn keypad(has_hold: bool) -> impl Iterator<Item = Button> {
    let keys = [("hold", "⇄"), ("move_left", "←"), ("soft_drop", "↓"), ("move_right", "→")];
    let keys = keys.into_iter().chain([("hard_drop", "⤓"), ("rotate_left", "↺"), ("rotate_right", "↻")]);
    keys.skip(usize::from(!has_hold)).map(|(action, sign)| Button::new(action, sign).keypad(false))
}
