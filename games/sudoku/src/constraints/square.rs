//! What a constraint knows of its grid.

use crate::cells::Cells;

/// Rows down and columns to the right.
pub(crate) type Direction = (isize, isize);

#[derive(Clone, Copy)]
pub(crate) struct Square<'a> {
    pub size: usize,
    pub regions: &'a [Cells],
}

impl Square<'_> {
    pub fn name(&self, cell: usize) -> String {
        format!("r{}c{}", cell / self.size + 1, cell % self.size + 1)
    }

    pub fn place(&self, cell: usize) -> (isize, isize) {
        ((cell / self.size) as isize, (cell % self.size) as isize)
    }

    /// The cell in a row and column, if that is in the grid.
    pub fn at(&self, (row, column): (isize, isize)) -> Option<usize> {
        let inside = |line: isize| usize::try_from(line).ok().filter(|&line| line < self.size);
        Some(inside(row)? * self.size + inside(column)?)
    }

    pub fn step(&self, cell: usize, (down, right): Direction) -> Option<usize> {
        let (row, column) = self.place(cell);
        self.at((row + down, column + right))
    }

    pub fn way(&self, from: usize, to: usize) -> Direction {
        let ((row, column), (to_row, to_column)) = (self.place(from), self.place(to));
        (to_row - row, to_column - column)
    }

    /// The cells from this one to the edge.
    pub fn ray(&self, first: usize, direction: Direction) -> Vec<usize> {
        std::iter::successors(Some(first), |&cell| self.step(cell, direction)).take(self.size).collect()
    }

    /// Every two cells that one of these steps joins.
    pub fn pairs(&self, steps: &[Direction]) -> Vec<[usize; 2]> {
        let from = |cell| steps.iter().filter_map(move |&step| Some([cell, self.step(cell, step)?]));
        (0..self.size * self.size).flat_map(from).collect()
    }

    /// Every two cells that share an edge.
    pub fn neighbours(&self) -> Vec<[usize; 2]> {
        self.pairs(&[(0, 1), (1, 0)])
    }

    pub fn region_of(&self, cell: usize) -> Option<Cells> {
        self.regions.iter().copied().find(|region| region.contains(cell))
    }
}
