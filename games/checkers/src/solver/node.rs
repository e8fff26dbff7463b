//! Checkers as the shared search sees it.

use super::board::{Board, Ply};
use super::endgame::Repeated;
use super::{endgame, evaluation};
use parlor_search::{Position, Score, Tension, WIN};

/// The game is drawn after this many plies with no capture and no man moved.
pub(crate) const QUIET_LIMIT: u8 = 80;
/// No win in the table takes more plies than this to reach a capture or a man's move.
pub(super) const LONGEST_LULL: u8 = 58;
/// What the table's win is worth when the forty-move rule may come first.
pub(crate) const LIKELY_WIN: Score = 2000;

/// A position in the search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) board: Board,
    pub(crate) quiet_plies: u8,
    /// Whether the endgame table has been prepared, and may be used.
    pub(crate) has_table: bool,
}

impl Node {
    #[inline]
    pub(crate) fn is_in_table(&self) -> bool {
        let without_lowest = |set: u64, _| set & set.wrapping_sub(1);
        self.has_table && (0..endgame::MOST_PIECES).fold(self.board.own | self.board.other, without_lowest) == 0
    }

    /// Whether one of the table's wins is sure to come before the forty-move rule.
    fn ends_in_time(&self, plies: u8) -> bool {
        self.quiet_plies + plies.min(LONGEST_LULL) <= QUIET_LIMIT
    }

    /// The score of a move that stays within a slice in which positions have been repeated. A win by a detour may have
    /// a longer lull than any in the table.
    pub(crate) fn score_among(&self, ply: Ply, repeated: &Repeated) -> Option<Score> {
        let next = Some(self.after(ply)).filter(|next| repeated.holds(&next.board))?;
        Some(match repeated.plies_left(&next.board) {
            Some(plies) if plies == 0 || next.quiet_plies.saturating_add(plies) <= QUIET_LIMIT => {
                for_mover(plies + 1, WIN)
            }
            Some(plies) if next.quiet_plies < QUIET_LIMIT => for_mover(plies + 1, LIKELY_WIN),
            _ => 0,
        })
    }
}

fn for_mover(plies: u8, win: Score) -> Score {
    if plies % 2 == 1 { win - Score::from(plies) } else { Score::from(plies) - win }
}

impl Position for Node {
    type Move = Ply;

    const SAFE_LEAD: Option<Score> = Some(30);

    #[inline]
    fn moves(&self, moves: &mut Vec<Ply>) {
        self.board.each_move(|ply| moves.push(ply));
    }

    #[inline]
    fn after(&self, ply: Ply) -> Self {
        let is_quiet = ply.taken == 0 && self.board.kings & ply.from != 0;
        Self { board: self.board.after(ply), quiet_plies: if is_quiet { self.quiet_plies + 1 } else { 0 }, ..*self }
    }

    #[inline]
    fn key(&self) -> u64 {
        self.board.key()
    }

    #[inline]
    fn known(&self) -> Option<Score> {
        let can_capture = self.board.jumpers() != 0;
        if !can_capture && self.board.steps().iter().fold(0, |all, steps| all | steps) == 0 {
            return Some(-WIN);
        }
        if self.quiet_plies >= QUIET_LIMIT {
            return Some(0);
        }
        if can_capture || !self.is_in_table() {
            return None;
        }
        match endgame::plies_left(&self.board) {
            Some(plies) => self.ends_in_time(plies).then(|| for_mover(plies, WIN)),
            // Of two draws, the one in which the other side has more to get wrong is a little better.
            None => Some((evaluation::evaluate(&self.board) / 24).clamp(-8, 8)),
        }
    }

    #[inline]
    fn estimate(&self) -> Score {
        if self.is_in_table() {
            return endgame::plies_left(&self.board).map_or(0, |plies| for_mover(plies, LIKELY_WIN));
        }
        // A lead fades as the draw comes nearer, which urges the side ahead to get on.
        evaluation::evaluate(&self.board) * (128 - Score::from(self.quiet_plies)) / 128
    }

    #[inline]
    fn tension(&self) -> Tension {
        if self.board.jumpers() != 0 {
            Tension::Forced
        } else if self.board.passed().jumpers() != 0 {
            Tension::Threatened
        } else {
            Tension::Quiet
        }
    }

    #[inline]
    fn slot(ply: Ply) -> usize {
        (35 * ply.from.trailing_zeros() + ply.to.trailing_zeros()) as usize
    }

    #[inline]
    fn promise(&self, ply: Ply) -> i32 {
        2 * i32::from(ply.taken & ply.taken.wrapping_sub(1) != 0) + i32::from(ply.taken & self.board.kings != 0)
    }

    #[inline]
    fn horizon(&self) -> Option<u32> {
        // A capture takes the search past its depth, so one ply reaches a known score in every line that matters.
        let next = Self { quiet_plies: self.quiet_plies + 1, ..*self };
        let ends_in_time = |plies: u8| next.ends_in_time(plies.saturating_sub(1));
        (self.is_in_table() && endgame::plies_left(&self.board).is_none_or(ends_in_time)).then_some(1)
    }

    #[inline]
    fn reversible_plies(&self) -> usize {
        self.quiet_plies.into()
    }
}
