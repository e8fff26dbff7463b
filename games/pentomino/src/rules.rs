//! The setup, and the rules as Parlor asks for them. `puzzle.rs` places the pieces.

use crate::notation::{self, Picture};
use crate::{Board, Piece, Placement, Square};
use crate::{Event, Move, Puzzle, Trail};
use parlor_core::{Illegal, Invalid, Rules, State, Status};
use serde::{Deserialize, Serialize};

/// A board, and the pieces that are fixed on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The rows: `#` for a square to fill, `.` for none, and a letter for a square of a fixed piece.
    pub rows: Vec<String>,
}

impl Setup {
    /// A board with these pieces fixed on it.
    pub fn new(board: &Board, fixed: &[Placement]) -> Self {
        Self { rows: notation::rows(board, fixed, &[]) }
    }
}

impl Rules for Puzzle {
    type Setup = Setup;
    type Move = Move;
    type Event = Event;

    fn start(setup: &Setup) -> Result<Self, Invalid> {
        let Picture { board, mut fixed, loose } = Picture::of_rows(&setup.rows)?;
        fixed.extend(loose);
        Ok(Self { board, fixed, by_hand: Vec::new(), trail: Trail::default(), is_trail_stale: false })
    }

    fn play(&mut self, mv: &Move) -> Result<Vec<Event>, Illegal> {
        let before = std::mem::replace(self, self.after(mv)?);
        let removed = before.beyond(self).into_iter().map(|placement| Event::ShapeRemoved { shape: placement.piece });
        let added = self.beyond(&before).into_iter().map(|Placement { piece, orientation, at }| Event::ShapeAdded {
            shape: piece,
            orientation,
            x: at.x.into(),
            y: at.y.into(),
        });
        Ok(removed.chain(added).collect())
    }

    fn status(&self) -> Status {
        match self.placements().count() == Piece::ALL.len() && self.board.area() == Board::AREA {
            true => Status::over(State::Won, "All twelve pieces fit."),
            false => Status::PLAYING,
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        let (mut moves, space) = (Vec::new(), self.space());
        for piece in Piece::ALL.into_iter().filter(|&piece| !self.is_fixed(piece)) {
            let now = self.placement(piece);
            let is_free = |&square: &Square| space.contains(square) || now.is_some_and(|now| now.covers(square));
            let on = |at| (0..piece.orientations()).map(move |orientation| Placement { piece, orientation, at });
            let places =
                self.board.squares().flat_map(on).filter(|to| Some(*to) != now && to.squares().iter().all(is_free));
            moves.extend(places.map(if now.is_some() { Move::Shift } else { Move::Place }));
            moves.extend(now.map(|_| Move::Remove(piece)));
        }
        moves.extend((!self.is_clear()).then_some(Move::Clear));
        moves
    }

    fn position(&self) -> String {
        notation::rows(&self.board, &self.placements().collect::<Vec<_>>(), &[]).join("/")
    }

    fn read_move(&self, text: &str) -> Result<Move, Illegal> {
        notation::read_move(self, text)
    }

    fn narrate(&self, mv: &Move) -> String {
        let Ok(next) = self.after(mv) else { return String::new() };
        match (mv, &self.beyond(&next)[..], &next.beyond(self)[..]) {
            (Move::Clear, ..) => "Cleared the board.".into(),
            (Move::Shift(to), ..) => format!("Moved {} to {}.", to.piece, to.at),
            (_, [], [added]) => format!("Placed {} at {}.", added.piece, added.at),
            (_, [removed], []) => format!("Removed {}.", removed.piece),
            (_, _, []) => "Started the search again.".into(),
            _ => "Found a solution.".into(),
        }
    }

    fn merge(earlier: &Move, later: &Move) -> Option<Move> {
        let (Move::Search(earlier), Move::Search(later)) = (earlier, later) else { return None };
        Some(Move::Search(Trail { lifted: [&earlier.lifted[..], &later.lifted].concat(), ..later.clone() }))
    }
}
