//! The seven pieces, and how they turn under the Super Rotation System.

use parlor_core::Invalid;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A tetromino.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "each is named after its shape")]
pub enum Piece {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl Piece {
    /// All seven.
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    /// Its letter.
    pub const fn letter(self) -> char {
        b"IOTSZJL"[self as usize] as char
    }

    /// The piece of this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    /// Reads letters, skipping spaces and commas.
    pub fn list(letters: &str) -> Result<Vec<Self>, Invalid> {
        let refusal = |(index, letter): (usize, char)| {
            let letter = parlor_core::text::quote(&letter.to_string());
            Invalid::new(format!("letter {}, {letter}, is none of the pieces I O T S Z J L", index + 1))
        };
        let letters = letters.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
        letters.enumerate().map(|it| Self::from_letter(it.1).ok_or_else(|| refusal(it))).collect()
    }

    /// Its cells about its centre, with y growing upwards.
    pub const fn cells(self, facing: Facing) -> [(i8, i8); 4] {
        let mut cells = match self {
            Self::I => [(0, 0), (-1, 0), (1, 0), (2, 0)],
            Self::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
            Self::T => [(0, 0), (-1, 0), (1, 0), (0, 1)],
            Self::S => [(0, 0), (-1, 0), (0, 1), (1, 1)],
            Self::Z => [(0, 0), (1, 0), (0, 1), (-1, 1)],
            Self::J => [(0, 0), (-1, 0), (1, 0), (-1, 1)],
            Self::L => [(0, 0), (-1, 0), (1, 0), (1, 1)],
        };
        let mut index = 0;
        while index < 4 {
            let (x, y) = cells[index];
            cells[index] = [(x, y), (y, -x), (-x, -y), (-y, x)][facing as usize];
            index += 1;
        }
        cells
    }

    /// The moves of the centre that a turn tries, in order.
    pub(crate) const fn kicks(self, from: Facing, clockwise: bool) -> [(i8, i8); 5] {
        // Turning back tries the opposite of turning forward.
        let (start, sign) = if clockwise { (from as usize, 1) } else { (from.turned(false) as usize, -1) };
        let of_box: [(i8, i8); 5] = match (self, start) {
            (Self::O, _) => [(0, 0); 5],
            (Self::I, 0) => [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
            (Self::I, 1) => [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
            (Self::I, 2) => [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
            (Self::I, _) => [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
            (_, 0) => [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
            (_, 1) => [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
            (_, 2) => [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
            (_, _) => [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
        };
        // The centre of an even box goes round within it.
        let (across, up) = match self {
            Self::I => [(1, 0), (0, -1), (-1, 0), (0, 1)][start],
            Self::O => [(0, 1), (1, 0), (0, -1), (-1, 0)][start],
            _ => (0, 0),
        };
        let (mut kicks, mut index) = (of_box, 0);
        while index < 5 {
            kicks[index] = (sign * (of_box[index].0 + across), sign * (of_box[index].1 + up));
            index += 1;
        }
        kicks
    }
}

impl std::fmt::Display for Piece {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.letter())
    }
}

/// Which way a piece points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    /// As it spawns.
    North,
    /// After one clockwise turn.
    East,
    /// After two turns.
    South,
    /// After one anticlockwise turn.
    West,
}

impl Facing {
    /// All four, clockwise.
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub(crate) const fn turned(self, clockwise: bool) -> Self {
        Self::ALL[(self as usize + if clockwise { 1 } else { 3 }) % 4]
    }

    pub(crate) const fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

/// A piece somewhere in a well, in the form of the Tetris Bot Protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Place {
    /// Which piece.
    #[serde(rename = "type")]
    pub piece: Piece,
    /// Which way it points.
    #[serde(rename = "orientation")]
    pub facing: Facing,
    /// The column of its centre, from 0 at the left.
    pub x: i8,
    /// The row of its centre, from 0 at the floor.
    pub y: i8,
}

impl Place {
    /// A piece with its centre in this column and row.
    pub const fn new(piece: Piece, facing: Facing, x: i8, y: i8) -> Self {
        Self { piece, facing, x, y }
    }

    /// Its four cells, in one order for all places that cover the same ones.
    pub fn cells(self) -> [(i8, i8); 4] {
        let mut cells = self.unordered_cells();
        cells.sort_unstable();
        cells
    }

    pub(crate) fn unordered_cells(self) -> [(i8, i8); 4] {
        self.piece.cells(self.facing).map(|(x, y)| (self.x.saturating_add(x), self.y.saturating_add(y)))
    }

    pub(crate) fn moved(self, (across, up): (i8, i8)) -> Self {
        Self { x: self.x + across, y: self.y + up, ..self }
    }

    /// The row of its lowest cell.
    pub(crate) fn bottom(self) -> i8 {
        self.unordered_cells().into_iter().fold(i8::MAX, |lowest, (_, y)| lowest.min(y))
    }
}

/// Whether a T was turned into a tight place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Spin {
    /// It was not.
    #[default]
    None,
    /// A corner in front of it is open.
    Mini,
    /// A full T-spin.
    Full,
}

/// Where a piece locks, and how it got there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Landing {
    /// Where it locks.
    #[serde(rename = "location")]
    pub place: Place,
    /// The spin that it locks with.
    #[serde(default)]
    pub spin: Spin,
}

impl Landing {
    /// A piece that locks there with this spin.
    pub const fn new(place: Place, spin: Spin) -> Self {
        Self { place, spin }
    }
}
