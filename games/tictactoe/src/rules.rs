//! The board, and when a row is made.

use parlor_core::grid::Place;
use parlor_core::two_players::{Notation, Side};
use parlor_core::{Cause, Illegal, Invalid, Rules, State, Status, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) const SIDES: [&str; 2] = ["X", "O"];
pub(crate) const LARGEST: usize = 15;

/// A place on the board, and so a move. It is written as its column's letter and its row from the top: `b2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square(pub(crate) u8);

impl Square {
    pub(crate) fn at(column: usize, row: usize) -> Self {
        Self((row * LARGEST + column) as u8)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn place(self) -> Place {
        let (column, row) = self.cell();
        Place { column, row }
    }

    /// Its column and row, from 0.
    pub fn cell(self) -> (usize, usize) {
        (self.index() % LARGEST, self.index() / LARGEST)
    }
}

/// A straight stretch of as many squares as it takes to win.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub from: Square,
    pub to: Square,
    step: usize,
}

impl Line {
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (self.from.0..self.to.0 + 1).step_by(self.step).map(Square)
    }
}

/// Where a game starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The rows from the top, such as `X../.O./...`.
    pub board: String,
    /// How many marks in a row win.
    pub run: usize,
}

impl Setup {
    /// An empty board of this width and height.
    pub fn empty(size: usize, run: usize) -> Self {
        let size = size.min(LARGEST + 1);
        Self { board: vec![".".repeat(size); size].join("/"), run }
    }
}

/// What a move brings about, beside the common events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub enum Event {}

/// A position.
#[derive(Clone, Debug)]
pub struct Grid {
    pub(crate) size: usize,
    pub(crate) run: usize,
    marks: [Option<Side>; LARGEST * LARGEST],
    pub(crate) filled: usize,
    pub(crate) last: Option<Square>,
    pub(crate) won: Option<Line>,
}

impl Grid {
    pub(crate) fn empty(size: usize, run: usize) -> Self {
        Self { size, run, marks: [None; _], filled: 0, last: None, won: None }
    }

    /// The mark on a square. X is the first side.
    pub fn mark(&self, square: Square) -> Option<Side> {
        self.marks[square.index()]
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let size = self.size;
        (0..size).flat_map(move |row| (0..size).map(move |column| Square::at(column, row)))
    }

    pub(crate) fn turn(&self) -> Side {
        [Side::First, Side::Second][self.filled % 2]
    }

    /// Every line that includes this square.
    pub(crate) fn lines_through(&self, square: Square) -> impl Iterator<Item = Line> + use<> {
        let (size, last) = (self.size as isize, self.run as isize - 1);
        let (column, row) = (square.cell().0 as isize, square.cell().1 as isize);
        [(1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().flat_map(move |(right, down)| {
            let away = move |steps: isize| {
                let (column, row) = (column + steps * right, row + steps * down);
                ((0..size).contains(&column) && (0..size).contains(&row)).then(|| Square::at(column as _, row as _))
            };
            let step = (right + down * LARGEST as isize) as usize;
            (-last..=0).filter_map(move |start| Some(Line { from: away(start)?, to: away(start + last)?, step }))
        })
    }

    /// Puts a mark down, with no thought of whether that wins.
    pub(crate) fn put(&mut self, square: Square, side: Side) {
        self.marks[square.index()] = Some(side);
        self.filled += 1;
    }

    /// A line that is full of the mark on this square.
    fn row_through(&self, square: Square) -> Option<Line> {
        // Most positions have too few marks for any row.
        let mark = self.mark(square).filter(|_| self.filled + 1 >= 2 * self.run)?;
        self.lines_through(square).find(|line| line.squares().all(|other| self.mark(other) == Some(mark)))
    }
}

impl Rules for Grid {
    type Setup = Setup;
    type Move = Square;
    type Event = Event;

    fn start(setup: &Setup) -> Result<Self, Invalid> {
        let mut grid = read_board(&setup.board, setup.run)?;
        for square in grid.squares() {
            match grid.mark(square).zip(grid.row_through(square)) {
                Some((side, _)) if side == grid.turn() => {
                    return Err(Invalid::new("play went on after a row was made"));
                }
                Some((_, row)) => grid.won = Some(row),
                None => {}
            }
        }
        Ok(grid)
    }

    fn play(&mut self, &square: &Square) -> Result<Vec<Event>, Illegal> {
        self.status().expect_playing()?;
        if square.cell().0.max(square.cell().1) >= self.size {
            return Err(Cause::OFF_BOARD.illegal(format!("Square {square} is off the board.")));
        }
        if self.mark(square).is_some() {
            return Err(Cause::OCCUPIED.illegal(format!("Square {square} is taken.")));
        }
        self.put(square, self.turn());
        (self.last, self.won) = (Some(square), self.row_through(square));
        Ok(Vec::new())
    }

    fn status(&self) -> Status {
        let last_mover = SIDES[self.turn().other().index()];
        match self.won {
            Some(Line { from, to, .. }) => {
                Status::won_by_side(self.turn().other(), last_mover, format!("{last_mover} wins, from {from} to {to}."))
            }
            None if self.filled == self.size * self.size => Status::over(State::Drawn, "Drawn: the board is full."),
            None => Status::PLAYING,
        }
    }

    fn legal_moves(&self) -> Vec<Square> {
        self.squares().filter(|&square| self.won.is_none() && self.mark(square).is_none()).collect()
    }

    fn position(&self) -> String {
        rows(self).join("/")
    }

    fn narrate(&self, square: &Square) -> String {
        format!("{} takes {square}.", SIDES[self.turn().index()])
    }

    fn to_move(&self) -> Option<Side> {
        Some(self.turn())
    }

    fn notate(&self, square: &Square) -> Option<Notation> {
        Some(Notation::new(self.filled as u32 / 2 + 1, self.turn(), square.to_string()))
    }
}

impl std::fmt::Display for Square {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.place().fmt(f)
    }
}

impl std::str::FromStr for Square {
    type Err = Illegal;

    fn from_str(written: &str) -> Result<Self, Illegal> {
        match written.parse()? {
            Place { column: column @ ..LARGEST, row: row @ ..LARGEST } => Ok(Self::at(column, row)),
            _ => Err(Cause::UNREADABLE_MOVE.illegal(format!("{} is not a square such as b2.", text::quote(written)))),
        }
    }
}

pub(crate) fn rows(grid: &Grid) -> Vec<String> {
    let signs: Vec<_> =
        grid.squares().map(|square| grid.mark(square).map_or(".", |side| SIDES[side.index()])).collect();
    signs.chunks(grid.size).map(<[_]>::concat).collect()
}

fn read_board(board: &str, run: usize) -> Result<Grid, Invalid> {
    let size = board.split('/').count();
    if !(3..=LARGEST).contains(&size) {
        return Err(Invalid::new(format!("a board has 3 to {LARGEST} rows of X, O and dots, not {size}")));
    }
    if !(3..=size.min(5)).contains(&run) {
        return Err(Invalid::new(format!("this board takes from 3 to {} in a row, not {run}", size.min(5))));
    }
    let mut grid = Grid::empty(size, run);
    for (row, signs) in board.split('/').enumerate() {
        if signs.len() != size || signs.contains(|sign| !"XO.".contains(sign)) {
            return Err(Invalid::new(format!(
                "row {} is {}, not {size} of X, O and dots",
                row + 1,
                text::quote(signs)
            )));
        }
        for (column, sign) in signs.match_indices(['X', 'O']) {
            grid.put(Square::at(column, row), if sign == "X" { Side::First } else { Side::Second });
        }
    }
    if board.matches('X').count() != grid.filled.div_ceil(2) {
        return Err(Invalid::new("X moves first, so it has as many marks as O, or one more"));
    }
    Ok(grid)
}
