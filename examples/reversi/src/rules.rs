//! The board, and which discs a move turns.

use parlor_core::grid::Place;
use parlor_core::two_players::{Notation, Side};
use parlor_core::{Cause, Illegal, Invalid, Nothing, Rules, State, Status, text};

pub const SIDES: [&str; 2] = ["Black", "White"];
/// Bit 0 is a1, bit 7 is h1 and bit 63 is h8.
const FILE_A: u64 = 0x0101_0101_0101_0101;

/// A turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Puts a disc on this square.
    Put(Place),
    /// Only a side with no other move may pass.
    Pass,
}

impl std::fmt::Display for Move {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Self::Put(place) = self { place.fmt(f) } else { f.write_str("pass") }
    }
}

impl std::str::FromStr for Move {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        if text.eq_ignore_ascii_case("pass") { Ok(Self::Pass) } else { text.parse().map(Self::Put) }
    }
}

pub fn bit(Place { column, row }: Place) -> u64 {
    if column.max(row) < 8 { 1 << (8 * row + column) } else { 0 }
}

/// Every disc moved one square in one of the eight directions. None wraps round an edge.
fn shifted(discs: u64, direction: usize) -> u64 {
    let (east, west) = ((discs << 1) & !FILE_A, (discs & !FILE_A) >> 1);
    [east, west, discs << 8, discs >> 8, east << 8, east >> 8, west << 8, west >> 8][direction]
}

/// A position.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    /// The discs of the side to move, and the other's.
    pub(crate) discs: [u64; 2],
    pub(crate) plies: u32,
    pub(crate) last: Option<Place>,
}

impl Board {
    pub(crate) fn turn(&self) -> Side {
        Side::BOTH[self.plies as usize % 2]
    }

    pub(crate) fn discs_of(&self, side: Side) -> u64 {
        self.discs[usize::from(side != self.turn())]
    }

    /// The other side's discs in an unbroken run from these squares.
    fn run(&self, from: u64, direction: usize) -> u64 {
        (0..6).fold(0, |run, _| shifted(run | from, direction) & self.discs[1])
    }

    /// The squares on which the side to move can play.
    pub(crate) fn playable(&self) -> u64 {
        let ends = (0..8).fold(0, |ends, direction| ends | shifted(self.run(self.discs[0], direction), direction));
        ends & !(self.discs[0] | self.discs[1])
    }

    pub(crate) fn turned_by(&self, place: Place) -> u64 {
        let runs = (0..8).map(|direction| (self.run(bit(place), direction), direction));
        runs.filter(|&(run, direction)| shifted(run, direction) & self.discs[0] != 0).map(|(run, _)| run).sum()
    }

    /// The position after a legal move.
    pub(crate) fn after(&self, mv: Move) -> Self {
        let ([own, other], plies) = (self.discs, self.plies + 1);
        let Move::Put(place) = mv else { return Self { discs: [other, own], plies, ..*self } };
        let turned = self.turned_by(place);
        Self { discs: [other ^ turned, own | turned | bit(place)], plies, last: Some(place) }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.playable() == 0 && self.after(Move::Pass).playable() == 0
    }
}

impl Rules for Board {
    type Setup = ();
    type Move = Move;
    type Event = Nothing;

    fn start((): &()) -> Result<Self, Invalid> {
        Ok(Self { discs: [1 << 28 | 1 << 35, 1 << 27 | 1 << 36], plies: 0, last: None })
    }

    fn play(&mut self, &mv: &Move) -> Result<Vec<Nothing>, Illegal> {
        self.status().expect_playing()?;
        if !self.legal_moves().contains(&mv) {
            return Err(match mv {
                Move::Pass => Cause::UNAVAILABLE.illegal("Only a side with no move may pass."),
                Move::Put(_) => {
                    Cause::new("turns_nothing").illegal(format!("{mv} is no empty square that turns a disc."))
                }
            });
        }
        *self = self.after(mv);
        Ok(Vec::new())
    }

    fn status(&self) -> Status {
        let [black, white] = Side::BOTH.map(|side| self.discs_of(side).count_ones());
        let (winner, name) = (Side::BOTH[usize::from(white > black)], SIDES[usize::from(white > black)]);
        match self.is_over() {
            false => Status::PLAYING,
            true if black == white => Status::over(State::Drawn, format!("Drawn, with {black} discs each.")),
            true => {
                Status::won_by_side(winner, name, format!("{name} wins, {}–{}.", black.max(white), black.min(white)))
            }
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        let (playable, place) = (self.playable(), |at: usize| Move::Put(Place { column: at % 8, row: at / 8 }));
        let moves = (0..64).filter(|at| playable >> at & 1 == 1).map(place);
        moves.chain((playable == 0 && !self.is_over()).then_some(Move::Pass)).collect()
    }

    fn position(&self) -> String {
        let [black, white] = Side::BOTH.map(|side| self.discs_of(side));
        let squares: String =
            (0..64).map(|at| ['-', 'X', 'O'][((black >> at & 1) + 2 * (white >> at & 1)) as usize]).collect();
        format!("{squares} {}", ['X', 'O'][self.turn().index()])
    }

    fn narrate(&self, mv: &Move) -> String {
        let side = SIDES[self.turn().index()];
        let Move::Put(place) = *mv else { return format!("{side} has no move, and passes.") };
        format!("{side} plays {place}, turning {}.", text::count(self.turned_by(place).count_ones(), "disc"))
    }

    fn to_move(&self) -> Option<Side> {
        Some(self.turn())
    }

    fn notate(&self, mv: &Move) -> Option<Notation> {
        Some(Notation::new(self.plies / 2 + 1, self.turn(), mv.to_string()))
    }
}
