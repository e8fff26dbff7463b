//! What the search needs to know of a game.

/// How good a position is for the side to move. 100 is a clear advantage.
pub type Score = i32;

/// The score of a game that is won now. A win in `n` plies scores `WIN - n`, and a loss the negative.
pub const WIN: Score = 30_000;

/// Estimates stay below this, so a score beyond it is a proof.
pub(crate) const DECIDED: Score = WIN - 1000;

/// The plies until the game ends, if the score is a proved win or loss.
pub fn plies_to_end(score: Score) -> Option<u32> {
    (score.abs() > DECIDED).then(|| (WIN - score.abs()) as u32)
}

/// The moves that the winner has yet to make, if the score is a proved win or loss.
pub fn moves_to_end(score: Score) -> Option<u32> {
    plies_to_end(score).map(|plies| plies.div_ceil(2))
}

/// Spreads a number's bits, for making keys.
#[inline]
pub fn scramble(bits: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let bits = (bits ^ bits >> 32).wrapping_mul(ODD);
    let bits = (bits ^ bits >> 29).wrapping_mul(ODD);
    bits ^ bits >> 32
}

/// Whether a position can be judged as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tension {
    /// It can.
    Quiet,
    /// The side to move faces a threat, so one more ply is worth a look.
    Threatened,
    /// The side to move has no free choice, so the search goes on.
    Forced,
}

/// A position of a game in which two sides take turns.
pub trait Position: Sized {
    /// One move.
    type Move: Copy;

    /// How many of a position's most promising moves are tried, unless all of those lose.
    const WIDTH: usize = usize::MAX;
    /// A lead that a shallower search may confirm. With none, every lead gets the full depth.
    const SAFE_LEAD: Option<Score> = None;

    /// Adds every legal move. A side with none has lost, unless [`known`](Self::known) says otherwise.
    fn moves(&self, moves: &mut Vec<Self::Move>);

    /// Adds the legal moves, perhaps without some that are certainly no better than the rest.
    fn sensible_moves(&self, moves: &mut Vec<Self::Move>) {
        self.moves(moves);
    }

    /// The position after a move.
    fn after(&self, mv: Self::Move) -> Self;

    /// A well-spread number that tells this position from others.
    fn key(&self) -> u64;

    /// The score, if it is certain without a search.
    fn known(&self) -> Option<Score>;

    /// A guess at the score.
    fn estimate(&self) -> Score;

    /// Whether the guess can be trusted.
    fn tension(&self) -> Tension;

    /// A number below 2,048 by which to remember a move.
    fn slot(mv: Self::Move) -> usize;

    /// How early a move should be tried, from 0 to 65,535.
    fn promise(&self, mv: Self::Move) -> i32;

    /// A depth at which a search sees every line to a known score.
    fn horizon(&self) -> Option<u32>;

    /// How many of the positions before this one could come again.
    fn reversible_plies(&self) -> usize {
        0
    }
}
