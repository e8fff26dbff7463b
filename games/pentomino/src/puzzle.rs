//! Pieces on a board, and the moves that lay and lift them.

use crate::{Board, Piece, Placement, Square};
use parlor_core::{Cause, Illegal};
use schemars::JsonSchema;
use serde::Serialize;

/// Where the watched search stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trail {
    /// The search's own pieces, oldest first.
    pub(crate) laid: Vec<Placement>,
    /// What it has just taken back. It goes on with the choice after this one.
    pub(crate) tried: Option<Placement>,
    /// The last of the player's placements that it gave up.
    pub(crate) barred: Option<Placement>,
    /// The player's pieces that it lifts on the way here.
    pub(crate) lifted: Vec<Piece>,
}

/// One move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Lays an unused piece: `F3 c2`.
    Place(Placement),
    /// Puts a piece that is on the board somewhere else: `move F3 c2`.
    Shift(Placement),
    /// Takes a piece off: `remove F`.
    Remove(Piece),
    /// Takes off every piece that is not fixed: `clear`.
    Clear,
    /// Brings the watched search to another place. Only the coach makes these.
    Search(Trail),
}

/// What a move brings about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A piece was laid on the board.
    #[non_exhaustive]
    ShapeAdded {
        /// Which one.
        shape: Piece,
        /// How it lies.
        orientation: u8,
        /// The column of its primary square.
        x: i32,
        /// The row of its primary square.
        y: i32,
    },
    /// A piece was taken off the board.
    #[non_exhaustive]
    ShapeRemoved {
        /// Which one.
        shape: Piece,
    },
}

/// A board with some of the pieces on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) board: Board,
    pub(crate) fixed: Vec<Placement>,
    pub(crate) by_hand: Vec<Placement>,
    pub(crate) trail: Trail,
    pub(crate) is_trail_stale: bool,
}

impl Puzzle {
    /// The squares to be filled.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Every piece on the board.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        self.fixed.iter().copied().chain(self.movable())
    }

    /// The pieces that a challenge starts with.
    pub fn fixed(&self) -> &[Placement] {
        &self.fixed
    }

    /// The pieces that are not on the board.
    pub fn unused(&self) -> Vec<Piece> {
        Piece::ALL.into_iter().filter(|&piece| self.placement(piece).is_none()).collect()
    }

    /// Where a piece lies, if it is on the board.
    pub fn placement(&self, piece: Piece) -> Option<Placement> {
        self.placements().find(|placement| placement.piece == piece)
    }

    /// The piece that covers a square.
    pub fn covering(&self, square: Square) -> Option<Placement> {
        self.placements().find(|placement| placement.covers(square))
    }

    pub(crate) fn movable(&self) -> impl Iterator<Item = Placement> {
        self.by_hand.iter().chain(&self.trail.laid).copied()
    }

    pub(crate) fn is_fixed(&self, piece: Piece) -> bool {
        self.fixed.iter().any(|placement| placement.piece == piece)
    }

    pub(crate) fn by_hand(&self) -> &[Placement] {
        &self.by_hand
    }

    pub(crate) fn trail(&self) -> &Trail {
        &self.trail
    }

    /// Whether the player has moved since the search laid its pieces, so that it cannot go on from them.
    pub(crate) fn is_trail_stale(&self) -> bool {
        self.is_trail_stale
    }

    /// Whether clearing would change nothing.
    pub(crate) fn is_clear(&self) -> bool {
        self.by_hand.is_empty() && self.trail == Trail::default()
    }

    /// The squares that are still empty.
    pub(crate) fn space(&self) -> Board {
        self.board.without(self.placements().flat_map(Placement::squares))
    }

    /// Checks that a piece has room, if it leaves the place where it is now.
    pub(crate) fn check_room(&self, placement: Placement) -> Result<(), Illegal> {
        let (piece, squares) = (placement.piece, placement.squares());
        if !squares.iter().all(|&square| self.board.contains(square)) {
            return Err(Cause::OFF_BOARD.illegal(format!("{piece} would be off the board there.")));
        }
        let mut others = self.placements().filter(|other| other.piece != piece);
        match others.find_map(|other| Some((other.piece, squares.into_iter().find(|&square| other.covers(square))?))) {
            Some((other, square)) => {
                Err(Cause::OCCUPIED.illegal(format!("{piece} would be overlapping {other} at {square}.")))
            }
            None => Ok(()),
        }
    }

    fn check_new(&self, placement: Placement) -> Result<Placement, Illegal> {
        match self.placement(placement.piece) {
            Some(Placement { piece, at, .. }) => {
                Err(Cause::new("piece_used").illegal(format!("{piece} is already used, at {at}.")))
            }
            None => self.check_room(placement).map(|()| placement),
        }
    }

    fn lift(&mut self, piece: Piece) -> Result<Placement, Illegal> {
        let placement = self
            .placement(piece)
            .ok_or_else(|| Cause::NOTHING_THERE.illegal(format!("{piece} is not on the board.")))?;
        if self.is_fixed(piece) {
            return Err(Cause::FIXED.illegal(format!("{piece} is fixed in this challenge.")));
        }
        self.by_hand.retain(|other| other.piece != piece);
        self.trail.laid.retain(|other| other.piece != piece);
        Ok(placement)
    }

    pub(crate) fn after(&self, mv: &Move) -> Result<Self, Illegal> {
        let mut next = self.clone();
        (next.trail.tried, next.trail.barred) = (None, None);
        match mv {
            Move::Place(placement) => next.by_hand.push(self.check_new(*placement)?),
            Move::Shift(placement) => {
                if next.lift(placement.piece)? == *placement {
                    return Err(Cause::NO_CHANGE.illegal(format!("{} is there already.", placement.piece)));
                }
                next.by_hand.push(next.check_new(*placement)?);
            }
            Move::Remove(piece) => _ = next.lift(*piece)?,
            Move::Clear if self.is_clear() => return Err(Cause::NO_CHANGE.illegal("There is nothing to clear.")),
            Move::Clear => (next.by_hand, next.trail) = Default::default(),
            Move::Search(trail) => {
                next.trail = Trail { tried: trail.tried, barred: trail.barred, ..Trail::default() };
                for &piece in &trail.lifted {
                    next.lift(piece)?;
                }
                for &placement in &trail.laid {
                    next.trail.laid.push(next.check_new(placement)?);
                }
            }
        }
        next.is_trail_stale = !matches!(mv, Move::Search(_)) && !next.trail.laid.is_empty();
        Ok(next)
    }

    /// The placements that `other` does not have.
    pub(crate) fn beyond(&self, other: &Self) -> Vec<Placement> {
        self.movable().filter(|&placement| other.placement(placement.piece) != Some(placement)).collect()
    }
}
