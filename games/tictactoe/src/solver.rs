//! The game as the shared search sees it.
//!
//! A line counts for a side while the other has no mark in it, and counts for more the fewer marks it lacks.

use crate::rules::{Grid, LARGEST, Line, Square};
use parlor_core::two_players::Side;
use parlor_search::{Position, Score, Tension, WIN, scramble};

/// The worth of a line, by the marks that it lacks. One that lacks a single mark outweighs all the others together.
const WORTH: [i32; 6] = [0, THREAT, 64, 12, 3, 1];
const THREAT: i32 = 1 << 12;

/// A position, with sums that are kept up to date as marks are put down.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    grid: Grid,
    key: u64,
    /// For each side, the worth of all its lines.
    totals: [i32; 2],
    /// For each side and square, the worth of its lines through that square.
    worth: [[i32; LARGEST * LARGEST]; 2],
    /// For each side, how many of its lines lack one mark.
    threats: [i32; 2],
    is_won: bool,
}

impl Node {
    pub(crate) fn new(grid: &Grid) -> Self {
        let empty = Grid::empty(grid.size, grid.run);
        let mut node = Self { grid: empty, key: 0, totals: [0; 2], worth: [[0; _]; 2], threats: [0; 2], is_won: false };
        for line in grid.squares().flat_map(|square| grid.lines_through(square).filter(move |line| line.from == square))
        {
            node.revalue(line, Side::First, 0, grid.run);
            node.revalue(line, Side::Second, 0, grid.run);
        }
        for (square, side) in grid.squares().filter_map(|square| Some((square, grid.mark(square)?))) {
            node.put(square, side);
        }
        node
    }

    fn put(&mut self, square: Square, side: Side) {
        for line in self.grid.lines_through(square) {
            let count = |side| line.squares().filter(|&square| self.grid.mark(square) == Some(side)).count();
            let (own, other, run) = (count(side), count(side.other()), self.grid.run);
            if other == 0 {
                self.revalue(line, side, run - own, run - own - 1);
                self.is_won |= own + 1 == run;
            }
            if own == 0 {
                self.revalue(line, side.other(), run - other, 0);
            }
        }
        self.grid.put(square, side);
        self.key ^= scramble((1 + 2 * square.index() + side.index()) as u64);
    }

    /// A line that lacks 0 marks is out of play: it is full, or it is blocked.
    fn revalue(&mut self, line: Line, side: Side, lacked: usize, lacks: usize) {
        let gain = WORTH[lacks] - WORTH[lacked];
        self.totals[side.index()] += gain;
        self.threats[side.index()] += i32::from(lacks == 1) - i32::from(lacked == 1);
        line.squares().for_each(|square| self.worth[side.index()][square.index()] += gain);
    }

    /// The empty squares on which a side would win.
    pub(crate) fn winning_squares(&self, side: Side) -> impl Iterator<Item = Square> {
        let wins = move |square: &Square| self.worth[side.index()][square.index()] >= THREAT;
        self.grid.squares().filter(wins).filter(|&square| self.grid.mark(square).is_none())
    }

    /// The indices of the side to move and of the other.
    fn sides(&self) -> (usize, usize) {
        (self.grid.turn().index(), self.grid.turn().other().index())
    }
}

impl Position for Node {
    type Move = Square;

    const WIDTH: usize = 10;

    fn moves(&self, moves: &mut Vec<Square>) {
        moves.extend(self.grid.squares().filter(|&square| self.grid.mark(square).is_none()));
    }

    fn sensible_moves(&self, moves: &mut Vec<Square>) {
        match self.tension() {
            Tension::Forced => moves.extend(self.winning_squares(self.grid.turn().other()).next()),
            _ => self.moves(moves),
        }
    }

    fn after(&self, square: Square) -> Self {
        let mut node = self.clone();
        node.put(square, self.grid.turn());
        node
    }

    fn key(&self) -> u64 {
        self.key
    }

    fn known(&self) -> Option<Score> {
        match self.sides() {
            _ if self.is_won => Some(-WIN),
            (mover, _) if self.threats[mover] > 0 => Some(WIN - 1),
            // Every line is blocked.
            _ => (self.totals == [0, 0]).then_some(0),
        }
    }

    /// The mover's lines count for more, because it gets to them first.
    fn estimate(&self) -> Score {
        let (mover, other) = self.sides();
        (5 * self.totals[mover] - 4 * self.totals[other]) / 12
    }

    fn tension(&self) -> Tension {
        if self.threats[self.sides().1] > 0 { Tension::Forced } else { Tension::Quiet }
    }

    fn slot(square: Square) -> usize {
        square.index()
    }

    fn promise(&self, square: Square) -> i32 {
        let (mover, other) = self.sides();
        (3 * self.worth[mover][square.index()] + 2 * self.worth[other][square.index()]).min(0xffff)
    }

    fn horizon(&self) -> Option<u32> {
        Some((self.grid.size * self.grid.size - self.grid.filled) as u32)
    }
}
