//! The pure model of a game.

use crate::two_players::{Notation, Side};
use crate::{Illegal, Invalid, Status};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{fmt::Display, str::FromStr};

/// A position and the moves that lead on from it.
///
/// The same setup and moves give the same game everywhere. Rules know no display, clock or file: in a real-time
/// game, the passing of ticks is a move too.
pub trait Rules: Clone + Send + 'static {
    /// The dealt position, unchecked. It is stored in saves, so it holds the deal itself and not only a seed.
    type Setup: Clone + Send + Serialize + DeserializeOwned;
    /// One move. Its text is stored in saves, so it must read back without the position.
    type Move: Clone + Send + Display + FromStr<Err = Illegal>;
    /// What a move brings about: an enum with `#[serde(tag = "event", rename_all = "snake_case")]`.
    type Event: Serialize + JsonSchema;

    /// Checks a setup and gives its first position.
    fn start(setup: &Self::Setup) -> Result<Self, Invalid>;

    /// Makes a move. An error changes nothing and says why.
    fn play(&mut self, mv: &Self::Move) -> Result<Vec<Self::Event>, Illegal>;

    /// Whether the game goes on, and how it ended.
    fn status(&self) -> Status;

    /// The moves that can be played now.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// The position as one piece of text.
    fn position(&self) -> String;

    /// Reads a move as a person would type it, which may depend on the position.
    fn read_move(&self, text: &str) -> Result<Self::Move, Illegal> {
        text.parse()
    }

    /// Says in words what a move that is about to be played does. An empty text is not announced.
    fn narrate(&self, mv: &Self::Move) -> String {
        mv.to_string()
    }

    /// What the coach calls a move that the list of moves does not show.
    fn name_move(mv: &Self::Move) -> String {
        mv.to_string()
    }

    /// The side whose turn it is, in a game for two that take turns.
    fn to_move(&self) -> Option<Side> {
        None
    }

    /// How the list of moves shows one that is about to be played, if it does. The move may be illegal.
    fn notate(&self, _mv: &Self::Move) -> Option<Notation> {
        None
    }

    /// A number that stays the same while an answer to `question` stays good, such as through the ticks of a clock.
    /// Without one, every move stops the jobs and puts the advice away.
    fn phase(&self, _question: Question) -> Option<u64> {
        None
    }

    /// One move with the effect of both, where the history should keep them as one (a run of ticks).
    fn merge(_earlier: &Self::Move, _later: &Self::Move) -> Option<Self::Move> {
        None
    }

    /// A setup that starts at this position, where the past does not matter. It spares the coach a replay.
    fn snapshot(&self) -> Option<Self::Setup> {
        None
    }
}

/// What the coach is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Question {
    /// A good move.
    Hint,
    /// Whether the game can still be won.
    Outlook,
    /// The last position that could be won.
    Rewind,
    /// The moves that win.
    Solve,
    /// The moves that mattered.
    Review,
    /// A computer player's move.
    Reply,
    /// The best lines of a position.
    Analysis,
    /// What the other side would play if it were to move.
    Threat,
    /// Whether the last move was good enough, in a lesson.
    Attempt,
}
