//! The squares to be filled.

use parlor_core::{Invalid, text};

/// A square, counted from 0 at the top left. Squares are ordered column by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub(crate) x: i8,
    pub(crate) y: i8,
}

/// The steps to a square's four neighbours.
pub(crate) const SIDES: [(i8, i8); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

impl Square {
    /// The square in column `x` and row `y`. One that is far off every board is brought nearer, and stays off them.
    pub fn new(x: i64, y: i64) -> Self {
        Self { x: x.clamp(-50, 50) as i8, y: y.clamp(-50, 50) as i8 }
    }

    /// Its column and row.
    pub fn coordinates(self) -> (i32, i32) {
        (self.x.into(), self.y.into())
    }

    pub(crate) fn step(self, (right, down): (i8, i8)) -> Self {
        Self { x: self.x + right, y: self.y + down }
    }
}

/// Any set of squares within 20×20, with holes or islands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    width: u8,
    height: u8,
    rows: [u32; Self::MAX_SIDE],
}

impl Board {
    /// The most columns, and the most rows.
    pub(crate) const MAX_SIDE: usize = 20;
    /// The area of the twelve pieces.
    pub(crate) const AREA: usize = 60;

    /// A full rectangle.
    pub fn rectangle(width: usize, height: usize) -> Result<Self, Invalid> {
        if [width, height].iter().any(|side| !(1..=Self::MAX_SIDE).contains(side)) {
            return Err(Invalid::new(format!("a board has from 1 to {} rows and columns", Self::MAX_SIDE)));
        }
        let rows = std::array::from_fn(|y| if y < height { (1 << width) - 1 } else { 0 });
        Ok(Self { width: width as u8, height: height as u8, rows })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// The number of squares.
    pub fn area(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Whether a square is one of the board's.
    pub fn contains(&self, Square { x, y }: Square) -> bool {
        (0..self.width as i8).contains(&x) && self.rows.get(y as usize).is_some_and(|row| row >> x & 1 == 1)
    }

    /// The squares, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let row = |y| (0..self.width as i8).map(move |x| Square { x, y });
        (0..self.height as i8).flat_map(row).filter(|&square| self.contains(square))
    }

    pub(crate) fn is_rectangle(&self) -> bool {
        self.area() == self.width() * self.height()
    }

    pub(crate) fn without(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        for square in squares {
            if self.contains(square) {
                self.rows[square.y as usize] ^= 1 << square.x;
            }
        }
        self
    }

    /// The groups of squares that are joined by their sides.
    pub(crate) fn islands(&self) -> Vec<Vec<Square>> {
        let (mut rest, mut islands) = (*self, Vec::new());
        while let Some(first) = { rest }.squares().next() {
            let (mut island, mut visited) = (vec![first], 0);
            rest = rest.without([first]);
            while let Some(&square) = island.get(visited) {
                let neighbours = SIDES.map(|side| square.step(side));
                island.extend(neighbours.iter().filter(|&&next| rest.contains(next)));
                rest = rest.without(neighbours);
                visited += 1;
            }
            islands.push(island);
        }
        islands
    }

    /// Why the twelve pieces cannot fill the board, where counting squares is enough to tell.
    pub fn flaw(&self) -> Option<String> {
        match self.area() {
            Self::AREA => self.uneven_island(),
            area => Some(format!("The board has {}, and the twelve pieces cover 60.", text::count(area, "square"))),
        }
    }

    /// Names the smallest island that no number of pieces fills.
    pub(crate) fn uneven_island(&self) -> Option<String> {
        let island = self.islands().into_iter().filter(|island| island.len() % 5 != 0).min_by_key(Vec::len)?;
        Some(match island[..] {
            [only] => format!("The square {only} is cut off from the rest."),
            _ => format!("The space at {} has {} squares, which is not a multiple of 5.", island[0], island.len()),
        })
    }

    /// The turns and reflections that leave the squares as they are. The first one moves nothing.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        let corner = |kind| {
            let images = self.squares().map(|square| Symmetry { kind, shift: (0, 0) }.apply(square));
            images.reduce(|a, b| Square { x: a.x.min(b.x), y: a.y.min(b.y) }).unwrap_or(Square { x: 0, y: 0 })
        };
        let home = corner(0);
        let fitted = |kind| {
            let away = corner(kind);
            Symmetry { kind, shift: (home.x - away.x, home.y - away.y) }
        };
        (0..8)
            .map(fitted)
            .filter(|symmetry| self.squares().all(|square| self.contains(symmetry.apply(square))))
            .collect()
    }
}

/// A turn or reflection that maps a board onto itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    /// One bit each for: swap the axes, reverse the columns, reverse the rows.
    kind: u8,
    shift: (i8, i8),
}

impl Symmetry {
    pub fn apply(self, Square { x, y }: Square) -> Square {
        let (x, y) = if self.kind & 1 == 0 { (x, y) } else { (y, x) };
        Square { x: if self.kind & 2 == 0 { x } else { -x }, y: if self.kind & 4 == 0 { y } else { -y } }
            .step(self.shift)
    }
}
