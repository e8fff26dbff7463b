//! Pieces that are described in Rust, and their text.
//!
//! The text is `#` and four tables in hexadecimal, set apart by `/`: White's moves and captures, then Black's. An
//! empty table repeats the one before. A table is a set of targets for each of the 64 squares, or, where the shape is
//! the same everywhere, 15 rows of 16 bits around the piece.

use super::Way;
use crate::board::{Color, Square, attacks, square::squares};
use parlor_core::Invalid;

pub(super) const MARK: char = '#';

/// How a piece of your own moves. [`AddedPiece::from_shape`](crate::AddedPiece::from_shape) makes it playable.
///
/// A shape looks at two squares alone. The game itself refuses to pass over pieces along a rank, a file or a
/// diagonal, to capture a piece of one's own, and to leave the king in check. Any other shape leaps.
///
/// ```
/// use parlor_chess::{AddedPiece, Army, Board, Color, Shape, Square};
///
/// struct Camel;
///
/// impl Shape for Camel {
///     fn letter(&self) -> char {
///         'C'
///     }
///
///     fn legal_move_shape(&self, _: Color, from: Square, to: Square) -> bool {
///         matches!(((to.file() - from.file()).abs(), (to.rank() - from.rank()).abs()), (1, 3) | (3, 1))
///     }
/// }
///
/// let army = Army::new(vec![AddedPiece::from_shape(&Camel)?])?;
/// let mut board = Board::from_fen_with("4k3/8/8/8/8/8/2C5/4K3 w - - 0 1", army, false)?;
/// board.make_move("c2".parse()?, "d5".parse()?, None)?;
/// assert!(board.in_check(Color::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Shape {
    /// The letter in FEN and in moves: any from A to Z but K, Q, R, B, N and P.
    fn letter(&self) -> char;

    /// Whether a piece of this colour may go from one square to another, empty one.
    fn legal_move_shape(&self, color: Color, from: Square, to: Square) -> bool;

    /// Whether it may capture so. By default it captures as it moves.
    fn legal_capture_shape(&self, color: Color, from: Square, to: Square) -> bool {
        self.legal_move_shape(color, from, to)
    }
}

type Table = [u64; 64];
type Pattern = [u64; 15];

fn tabulate(allows: &dyn Fn(Square, Square) -> bool) -> Table {
    let targets = |from| Square::all().filter(|&to| to != from && allows(from, to)).fold(0, |set, to| set | to.bit());
    std::array::from_fn(|from| targets(Square::at(from)))
}

fn place_in_pattern(from: Square, to: Square) -> (usize, u64) {
    ((to.rank() - from.rank() + 7) as usize, 1 << (to.file() - from.file() + 7))
}

fn spread(pattern: &Pattern) -> Table {
    tabulate(&|from, to| {
        let (row, bit) = place_in_pattern(from, to);
        pattern[row] & bit != 0
    })
}

fn write_table(table: &Table) -> String {
    let mut pattern = Pattern::default();
    for from in Square::all() {
        squares(table[from.index()]).map(|to| place_in_pattern(from, to)).for_each(|(row, bit)| pattern[row] |= bit);
    }
    let (rows, width) = if spread(&pattern) == *table { (&pattern[..], 4) } else { (&table[..], 16) };
    rows.iter().map(|row| format!("{row:0width$x}")).collect()
}

fn read_table(digits: &str) -> Option<Table> {
    let width = if digits.len() == 60 { 4 } else { 16 };
    let row = |start| u64::from_str_radix(digits.get(start..start + width)?, 16).ok();
    let rows: Vec<_> = (0..digits.len()).step_by(width).map(row).collect::<Option<_>>()?;
    if width == 4 { Some(spread(&rows.try_into().ok()?)) } else { rows.try_into().ok() }
}

pub(super) fn write(shape: &dyn Shape) -> String {
    let tables = Color::BOTH.map(|color| {
        [
            write_table(&tabulate(&|from, to| shape.legal_move_shape(color, from, to))),
            write_table(&tabulate(&|from, to| shape.legal_capture_shape(color, from, to))),
        ]
    });
    let tables = tables.as_flattened();
    let later = tables.windows(2).map(|pair| if pair[0] == pair[1] { "" } else { &pair[1] });
    later.fold(format!("{MARK}{}", tables[0]), |text, table| text + "/" + table)
}

pub(super) fn ways(definition: &str) -> Result<Vec<Vec<Way>>, Invalid> {
    let damaged = || Invalid::new("the table of its moves is damaged");
    let mut tables: Vec<Table> = Vec::new();
    for digits in definition[1..].splitn(4, '/') {
        tables.push(if digits.is_empty() { tables.last().copied() } else { read_table(digits) }.ok_or_else(damaged)?);
    }
    let tables: [Table; 4] = tables.try_into().map_err(|_| damaged())?;
    let from_square = |index: usize| {
        let from = Square::at(index);
        let [moves, captures] = [0, 1].map(|mode| tables[index / 64 * 2 + mode][from.index()] & !from.bit());
        let way = |to: Square| Way {
            to,
            path: attacks::between(from, to),
            hurdles: 0,
            moves: moves & to.bit() != 0,
            captures: captures & to.bit() != 0,
        };
        squares(moves | captures).map(way).collect()
    };
    Ok((0..128).map(from_square).collect())
}
