//! Propagation and the choice of a guess, for all lanes at once.
//!
//! There are no closures here, because one that was not inlined would lose the caller's instruction set.

use super::vector::{LANES, Lanes, Vector};

const ALL_DIGITS: u16 = 0x1ff;
/// The first cell of each box, and the offsets of a box's cells from its first.
const CORNERS: [usize; 9] = [0, 3, 6, 27, 30, 33, 54, 57, 60];
const OFFSETS: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];
/// Each box shares a band or a stack with the one before it, so news travels far within one sweep.
const SWEEP_ORDER: [usize; 9] = [0, 1, 2, 5, 3, 4, 7, 8, 6];
/// A choice is a score in multiples of this, plus the cell.
const SCORE_UNIT: u16 = 128;

/// An array of three or nine, written out.
macro_rules! each {
    ($i:ident in 3: $value:expr) => { each!($i in [0 1 2] $value) };
    ($i:ident in 9: $value:expr) => { each!($i in [0 1 2 3 4 5 6 7 8] $value) };
    ($i:ident in [$($index:literal)*] $value:expr) => { [$({ let $i: usize = $index; $value }),*] };
}

/// Sixteen grids.
pub(super) struct Grids {
    pub cells: [Lanes; 81],
    /// The digits that can be in each box's three rows.
    rows: [[Lanes; 3]; 9],
    /// The digits that can be in each box's three columns.
    columns: [[Lanes; 3]; 9],
}

impl Default for Grids {
    fn default() -> Self {
        Self { cells: [Lanes::default(); 81], rows: Default::default(), columns: Default::default() }
    }
}

#[inline(always)]
fn rows_of<V: Vector>(cells: &[V; 9]) -> [V; 3] {
    each!(row in 3: cells[3 * row].or(cells[3 * row + 1]).or(cells[3 * row + 2]))
}

#[inline(always)]
fn columns_of<V: Vector>(cells: &[V; 9]) -> [V; 3] {
    each!(column in 3: cells[column].or(cells[column + 3]).or(cells[column + 6]))
}

#[inline(always)]
fn in_two_of<V: Vector>([a, b, c]: [V; 3]) -> V {
    a.and(b).or(c.and(a.or(b)))
}

/// The digits that can be in each line of a box: those that the two other boxes can have in the two other lines.
/// This one rule covers the line's singles, pointing and claiming.
#[inline(always)]
fn supported<V: Vector>(first: &[Lanes; 3], second: &[Lanes; 3]) -> [V; 3] {
    let (first, second) = (each!(line in 3: V::load(&first[line])), each!(line in 3: V::load(&second[line])));
    each!(line in 3: {
        let (next, last) = ((line + 1) % 3, (line + 2) % 3);
        first[next].and(second[last]).or(first[last].and(second[next]))
    })
}

impl Grids {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> [u16; 81] {
        let mut options = [0; 81];
        for (option, cell) in options.iter_mut().zip(&self.cells) {
            *option = cell.0[lane % LANES];
        }
        options
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, options: &[u16; 81]) {
        for (&option, cell) in options.iter().zip(&mut self.cells) {
            cell.0[lane % LANES] = option;
        }
    }

    #[inline(always)]
    fn load_box<V: Vector>(&self, number: usize) -> [V; 9] {
        let cells = &self.cells[CORNERS[number]..][..21];
        each!(cell in 9: V::load(&cells[OFFSETS[cell]]))
    }

    /// Keeps a box's lines, and returns the digits that are anywhere in it.
    #[inline(always)]
    fn store_lines<V: Vector>(&mut self, number: usize, cells: &[V; 9]) -> V {
        let (rows, columns) = (rows_of(cells), columns_of(cells));
        each!(line in 3: {
            rows[line].store(&mut self.rows[number][line]);
            columns[line].store(&mut self.columns[number][line]);
        });
        rows[0].or(rows[1]).or(rows[2])
    }

    /// Brings the boxes' lines up to date after cells were changed from outside.
    #[inline(always)]
    pub fn summarise<V: Vector>(&mut self) {
        for number in 0..9 {
            self.store_lines(number, &self.load_box::<V>(number));
        }
    }

    /// Narrows every box once. Returns a vector that is not 0 where a grid is impossible, and the counts of cells
    /// with several candidates. A grid with none of those that is not impossible is solved: the last box of each band and
    /// stack was checked against the final state of the other two.
    #[inline(always)]
    pub fn sweep<V: Vector>(&mut self) -> (V, V) {
        let (mut open, mut least, mut everywhere) = (V::splat(81), V::splat(1), V::splat(ALL_DIGITS));
        for number in SWEEP_ORDER {
            let (band, stack) = (number / 3 * 3, number % 3);
            let rows: [V; 3] = supported(&self.rows[band + (stack + 1) % 3], &self.rows[band + (stack + 2) % 3]);
            let columns: [V; 3] = supported(&self.columns[(number + 3) % 9], &self.columns[(number + 6) % 9]);
            let cells = self.load_box::<V>(number);
            let cells = each!(cell in 9: cells[cell].and(rows[cell / 3]).and(columns[cell % 3]));

            // Hidden singles: a cell with a digit that is nowhere else in the box loses its other digits.
            let repeated = in_two_of(rows_of(&cells)).or(in_two_of(columns_of(&cells)));
            let cells = each!(cell in 9: cells[cell].without(repeated.when(cells[cell].without(repeated))));

            // Naked singles: their digits leave the box's other cells.
            let single = each!(cell in 9: cells[cell].is_single());
            let mut taken = V::splat(0);
            each!(cell in 9: {
                taken = taken.or(cells[cell].and(single[cell]));
                open = open.plus(single[cell]);
            });
            let cells = each!(cell in 9: cells[cell].without(taken.without(single[cell])));

            let stored = &mut self.cells[CORNERS[number]..][..21];
            each!(cell in 9: {
                least = least.min(cells[cell]);
                cells[cell].store(&mut stored[OFFSETS[cell]]);
            });
            everywhere = everywhere.and(self.store_lines(number, &cells));
        }
        (least.equals(V::splat(0)).or(V::splat(ALL_DIGITS).without(everywhere)), open)
    }

    /// For each lane, the cell with two candidates that has the most open cells in its row, column and box.
    #[inline(always)]
    pub fn choose<V: Vector>(&self) -> Lanes {
        let zero = V::splat(0);
        let (mut in_row, mut in_column, mut in_box, mut is_pair) = ([zero; 9], [zero; 9], [zero; 9], [[zero; 9]; 9]);
        for number in 0..9 {
            let cells = self.load_box::<V>(number);
            let rest = each!(cell in 9: cells[cell].but_lowest());
            is_pair[number] = each!(cell in 9: rest[cell].is_single().when(rest[cell]));
            let open = each!(cell in 9: V::splat(SCORE_UNIT).when(rest[cell]));
            each!(line in 3: {
                let (row, column) = (number / 3 * 3 + line, number % 3 * 3 + line);
                let across = open[3 * line].plus(open[3 * line + 1]).plus(open[3 * line + 2]);
                (in_row[row], in_box[number]) = (in_row[row].plus(across), in_box[number].plus(across));
                in_column[column] = in_column[column].plus(open[line]).plus(open[line + 3]).plus(open[line + 6]);
            });
        }
        let mut best = zero;
        for number in 0..9 {
            let base = in_box[number].plus(V::splat(CORNERS[number] as u16));
            let rows = each!(row in 3: base.plus(in_row[number / 3 * 3 + row]).plus(V::splat(9 * row as u16)));
            let columns = each!(column in 3: in_column[number % 3 * 3 + column].plus(V::splat(column as u16)));
            each!(cell in 9: best = best.max(rows[cell / 3].plus(columns[cell % 3]).and(is_pair[number][cell])));
        }
        let mut choices = Lanes::default();
        best.store(&mut choices);
        choices
    }
}

/// The cell in one lane of [`Grids::choose`], unless no cell had two candidates.
#[inline(always)]
pub(super) fn chosen_cell(choice: u16) -> Option<usize> {
    (choice != 0).then_some(usize::from(choice % SCORE_UNIT))
}

/// The cells of the box that this cell is in.
#[inline(always)]
pub(super) fn box_around(cell: usize) -> [usize; 9] {
    let corner = cell / 27 * 27 + cell % 9 / 3 * 3;
    each!(cell in 9: corner + OFFSETS[cell])
}
