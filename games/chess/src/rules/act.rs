//! Everything that can be done in a game, and its text.

use crate::{Color, Move};
use parlor_core::{Cause, Illegal, text};
use std::fmt::{self, Display};
use std::str::FromStr;

/// What a player does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deed {
    /// `e2e4`: moves a piece.
    Move(Move),
    /// `--`: the null move, which only a game from a file may hold.
    Pass,
    /// `resign white`.
    Resign(Color),
    /// `offer white`: offers a draw, which stands until the other side moves or answers.
    Offer(Color),
    /// `accept`: agrees to the draw on offer.
    Accept,
    /// `decline`: turns it down.
    Decline,
    /// `claim`: claims a draw by threefold repetition or the fifty-move rule.
    Claim,
    /// `setup FEN`: goes on from another position, as the editor does.
    Arrange(String),
    /// `flag`: the side to move runs out of time.
    Flag,
    /// `tick`: does nothing while time passes.
    Wait,
}

/// A deed, and the time that then runs off the clock of the side to move.
///
/// As text it is the deed and any milliseconds: `e2e4`, `tick 100`, or `e2e4 tick 3500`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Act {
    /// What is done.
    pub deed: Deed,
    /// The milliseconds that pass after it.
    pub then: u32,
}

impl Act {
    /// Lets time pass.
    pub fn tick(milliseconds: u32) -> Self {
        Self { deed: Deed::Wait, then: milliseconds }
    }
}

impl From<Deed> for Act {
    fn from(deed: Deed) -> Self {
        Self { deed, then: 0 }
    }
}

impl From<Move> for Act {
    fn from(mv: Move) -> Self {
        Deed::Move(mv).into()
    }
}

impl Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.deed {
            Deed::Move(mv) => write!(f, "{mv}"),
            Deed::Pass => f.write_str("--"),
            Deed::Resign(color) => write!(f, "resign {}", color.word()),
            Deed::Offer(color) => write!(f, "offer {}", color.word()),
            Deed::Accept => f.write_str("accept"),
            Deed::Decline => f.write_str("decline"),
            Deed::Claim => f.write_str("claim"),
            Deed::Flag => f.write_str("flag"),
            Deed::Arrange(fen) => write!(f, "setup {fen}"),
            Deed::Wait => return write!(f, "tick {}", self.then),
        }?;
        if self.then > 0 { write!(f, " tick {}", self.then) } else { Ok(()) }
    }
}

impl FromStr for Act {
    type Err = Illegal;

    fn from_str(written: &str) -> Result<Self, Illegal> {
        let (written, time) = written.split_once("tick ").unwrap_or((written, "0"));
        let then = time.trim().parse().map_err(|_| {
            Cause::UNREADABLE_MOVE.illegal(format!("{} is not a number of milliseconds.", text::quote(time)))
        })?;
        let (word, rest) = written.trim().split_once(' ').unwrap_or((written.trim(), ""));
        let color = Color::BOTH.into_iter().find(|color| rest.trim().eq_ignore_ascii_case(color.word()));
        let deed = match (word.to_ascii_lowercase().as_str(), rest, color) {
            ("", ..) if then > 0 => Deed::Wait,
            ("--", "", _) => Deed::Pass,
            ("resign", _, Some(color)) => Deed::Resign(color),
            ("offer", _, Some(color)) => Deed::Offer(color),
            ("accept", "", _) => Deed::Accept,
            ("decline", "", _) => Deed::Decline,
            ("claim", "", _) => Deed::Claim,
            ("flag", "", _) => Deed::Flag,
            ("setup", fen, _) => Deed::Arrange(fen.split_whitespace().collect::<Vec<_>>().join(" ")),
            _ => Deed::Move(written.parse()?),
        };
        Ok(Self { deed, then })
    }
}
