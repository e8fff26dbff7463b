//! Moves as text: `left`, `tick 30`, `2:drop`, `place T east 4 1 full`.

use crate::{Facing, Landing, Piece, Place, Spin, Step};
use parlor_core::{Cause, Illegal, text};
use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

/// One move of a [`Match`](crate::Match).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// This many sixtieths of a second pass.
    Tick(u32),
    /// Player 0 or 1 acts. The text of player 1's moves starts with `2:`.
    By(usize, Deed),
}

/// What a player does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deed {
    /// Presses a key.
    Step(Step),
    /// Takes the piece to a place that steps can reach, through the hold if need be, and locks it.
    Place(Landing),
    /// Chooses a place for a computer player to steer to, or gives one up. The well does not change.
    Aim(Option<Landing>),
    /// Gives the game up, for this reason.
    Forfeit(String),
}

const SPINS: [(Spin, &str); 3] = [(Spin::None, ""), (Spin::Mini, "mini"), (Spin::Full, "full")];

/// `T east 4 1 full`: the piece, its facing, the column and row of its centre from 0, and any spin.
impl Display for Landing {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Place { piece, facing, x, y } = self.place;
        f.write_str(format!("{piece} {} {x} {y} {}", facing.name(), SPINS[self.spin as usize].1).trim_end())
    }
}

fn landing(words: &str) -> Result<Landing, Illegal> {
    let read = || {
        let mut words = words.split_whitespace();
        let mut next = || words.next().unwrap_or_default();
        let piece = Piece::from_letter(next().parse().ok()?)?;
        let (facing, x, y, spin) = (next(), next().parse().ok()?, next().parse().ok()?, next());
        let facing = Facing::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(facing))?;
        let (spin, _) = SPINS.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(spin))?;
        next().is_empty().then_some(Landing { place: Place { piece, facing, x, y }, spin })
    };
    read().ok_or_else(|| {
        Cause::UNREADABLE_MOVE.illegal(format!("{} is no place. Write one as: T east 4 1", text::quote(words)))
    })
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (player, act) = match self {
            Self::Tick(1) => return f.write_str("tick"),
            Self::Tick(count) => return write!(f, "tick {count}"),
            Self::By(player, act) => (player, act),
        };
        f.write_str(if *player == 0 { "" } else { "2:" })?;
        match act {
            Deed::Step(step) => step.fmt(f),
            Deed::Place(landing) => write!(f, "place {landing}"),
            Deed::Aim(Some(landing)) => write!(f, "aim {landing}"),
            Deed::Aim(None) => f.write_str("aim"),
            Deed::Forfeit(words) => f.write_str(format!("forfeit {words}").trim_end()),
        }
    }
}

impl FromStr for Move {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        let (player, text) = match text.trim().split_once(':') {
            Some(("1", rest)) => (0, rest.trim()),
            Some(("2", rest)) => (1, rest.trim()),
            _ => (0, text.trim()),
        };
        let (verb, rest) = text.split_once(' ').map_or((text, ""), |(verb, rest)| (verb, rest.trim()));
        let act = match verb.to_ascii_lowercase().as_str() {
            "tick" if rest.is_empty() => return Ok(Self::Tick(1)),
            "tick" => {
                let count = rest.parse().ok().filter(|&count| count > 0);
                return count
                    .map(Self::Tick)
                    .ok_or_else(|| Cause::UNREADABLE_MOVE.illegal("Ticks are counted from 1, as in: tick 60"));
            }
            "place" => Deed::Place(landing(rest)?),
            "aim" => Deed::Aim((!rest.is_empty()).then(|| landing(rest)).transpose()?),
            "forfeit" => Deed::Forfeit(text::printable(rest)),
            _ => Deed::Step(text.parse()?),
        };
        Ok(Self::By(player, act))
    }
}
