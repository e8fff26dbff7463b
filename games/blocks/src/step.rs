//! The things that a player can do to the falling piece.

use crate::{Field, Place, Spin};
use parlor_core::{Cause, Illegal, text};

/// What a key does to the falling piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// One column left.
    Left,
    /// One column right.
    Right,
    /// A clockwise turn.
    Clockwise,
    /// An anticlockwise turn.
    Anticlockwise,
    /// Left until it is stopped.
    FarLeft,
    /// Right until it is stopped.
    FarRight,
    /// To the floor, without locking.
    Sonic,
    /// One row down.
    Down,
    /// To the floor, and locked.
    Drop,
    /// Swapped with the held piece.
    Hold,
    /// A half turn.
    About,
}

impl Step {
    /// Each step with its name in moves.
    pub(crate) const NAMED: [(Self, &str); 11] = [
        (Self::Left, "left"),
        (Self::Right, "right"),
        (Self::Clockwise, "cw"),
        (Self::Anticlockwise, "ccw"),
        (Self::FarLeft, "far_left"),
        (Self::FarRight, "far_right"),
        (Self::Sonic, "sonic"),
        (Self::Down, "down"),
        (Self::Drop, "drop"),
        (Self::Hold, "hold"),
        (Self::About, "180"),
    ];

    /// Where it takes a piece that stays in play, with the spin there. None if it does not move it.
    pub(crate) fn applied(self, field: &Field, place: Place) -> Option<(Place, Spin)> {
        let there = match self {
            Self::Clockwise | Self::Anticlockwise => return field.turned(place, self == Self::Clockwise),
            Self::About => return field.turned_about(place),
            Self::Left => field.shifted(place, (-1, 0))?,
            Self::Right => field.shifted(place, (1, 0))?,
            Self::Down => field.shifted(place, (0, -1))?,
            Self::FarLeft => field.slid(place, (-1, 0)),
            Self::FarRight => field.slid(place, (1, 0)),
            Self::Sonic | Self::Drop => field.slid(place, (0, -1)),
            Self::Hold => return None,
        };
        (there != place).then_some((there, Spin::None))
    }
}

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(Self::NAMED[*self as usize].1)
    }
}

impl std::str::FromStr for Step {
    type Err = Illegal;

    fn from_str(word: &str) -> Result<Self, Illegal> {
        let named = Self::NAMED.into_iter().find(|(_, name)| word.replace('-', "_").eq_ignore_ascii_case(name));
        named.map(|(step, _)| step).ok_or_else(|| {
            let names = Self::NAMED.map(|(_, name)| name).join(" ");
            Cause::UNREADABLE_MOVE.illegal(format!("{} is no step. The steps are: {names}.", text::quote(word)))
        })
    }
}
