//! Moves and results in words.

use super::{Contest, Deed};
use crate::board::{Board, Color, Piece, Ply};
use parlor_core::{State, Status};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Each of these three names the loser.
    Checkmate(Color),
    Resignation(Color),
    Time(Color),
    /// With the words for why.
    Draw(&'static str),
}

impl Outcome {
    fn loser(self) -> Option<Color> {
        match self {
            Self::Checkmate(loser) | Self::Resignation(loser) | Self::Time(loser) => Some(loser),
            Self::Draw(_) => None,
        }
    }

    /// As PGN writes it.
    pub fn result(self) -> &'static str {
        self.loser().map_or("1/2-1/2", |loser| loser.pick("0-1", "1-0"))
    }

    pub fn status(self) -> Status {
        let (loser, how) = match self {
            Self::Checkmate(loser) => (loser, "Checkmate!".into()),
            Self::Resignation(loser) => (loser, format!("{loser} resigns.")),
            Self::Time(loser) => (loser, format!("{loser}'s time is up.")),
            Self::Draw(why) => return Status::over(State::Drawn, format!("{why}. The game is drawn.")),
        };
        Status::won_by_side(super::side(!loser), (!loser).to_string(), format!("{how} {} wins.", !loser))
    }
}

/// "knight from g1 to f3", for a legal move.
pub(crate) fn spelled(board: &Board, ply: Ply) -> String {
    let (from, to) = (ply.from(), ply.to());
    if ply.is_castling() {
        return format!("castling {}", if to > from { "kingside" } else { "queenside" });
    }
    let noun = board.piece_at(from).map(Piece::noun).unwrap_or_default();
    let mut words = match board.victim(ply) {
        Some(_) if ply.special() == Ply::EN_PASSANT => format!("pawn from {from} to {to}, taking en passant"),
        Some(victim) => format!("{noun} from {from} takes the {} on {to}", victim.noun()),
        None => format!("{noun} from {from} to {to}"),
    };
    if let Some(letter) = board.public(ply).promotion {
        words += &format!(", promoting to {}", Piece::new(board.turn(), letter).noun());
    }
    words
}

impl Contest {
    pub(super) fn describe(&self, deed: &Deed) -> String {
        let (board, turn) = (&self.board, self.board.turn());
        match deed {
            Deed::Move(mv) => board.check(*mv).map_or(String::new(), |ply| {
                let san = board.write(ply);
                format!(
                    "{turn} plays {san}: {}.{}",
                    spelled(board, ply),
                    if san.ends_with('+') { " Check!" } else { "" }
                )
            }),
            Deed::Pass => format!("{turn} passes."),
            Deed::Resign(color) => format!("{color} gives up."),
            Deed::Offer(color) => format!("{color} offers a draw, which {} may accept, or decline by moving.", !*color),
            Deed::Accept => "The draw is accepted.".into(),
            Deed::Decline => "The draw is declined.".into(),
            Deed::Claim => "A draw is claimed.".into(),
            Deed::Arrange(_) => "The position is changed.".into(),
            Deed::Flag | Deed::Wait => String::new(),
        }
    }
}
