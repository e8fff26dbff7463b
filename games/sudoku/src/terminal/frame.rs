//! Where the cells are on the screen, and the lines between them.

use crate::Layout;
use crate::constraints::{Constraint, Form};
use crate::layout::Kind;
use crate::look;
use parlor_core::terminal::{Canvas, Rect, Size};

/// Joints by their arms: 1 up, 2 right, 4 down and 8 left.
const THIN_JOINTS: &str = " ╵╶└╷│┌├╴┘─┴┐┤┬┼";
const THICK_JOINTS: &str = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋";

const WIDE: u16 = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    None,
    Thin,
    /// A region's wall that runs through a cage.
    Dashed,
    Thick,
}

pub(super) struct Frame<'a> {
    layout: &'a Layout,
    /// The inside of a cell.
    pub width: u16,
    pub height: u16,
    /// Without a line under every row, only boxes are framed.
    pub is_ruled: bool,
    /// The grid's corner, below and beside the numbers.
    pub x: u16,
    pub y: u16,
}

impl<'a> Frame<'a> {
    /// The frames that can show a layout, largest first.
    pub fn all(layout: &'a Layout) -> Vec<Self> {
        let (columns, rows) = look::miniature(layout);
        let (columns, rows) = (u16::from(columns.max(3)), u16::from(rows.max(3)));
        let mut sizes = vec![(4 * columns - 1, rows + 2, true), (2 * columns + 1, rows, true), (3, 1, true)];
        if layout.size() > 9
            && layout.plan().box_height().is_some()
            && layout.sums().is_empty()
            && !layout.plan().is_variant()
        {
            sizes.extend([(3, 1, false), (2, 1, false)]);
        }
        sizes
            .into_iter()
            .map(|(width, height, is_ruled)| Self { layout, width, height, is_ruled, x: 0, y: 0 })
            .collect()
    }

    /// The frame with room for five marks in a cell, which 80 columns have only without the numbers of the rows.
    pub fn widened(&self) -> Self {
        Self { width: WIDE, ..*self }
    }

    pub fn is_widened(&self) -> bool {
        (self.width, self.height) == (WIDE, 1)
    }

    fn size(&self) -> u16 {
        self.layout.size().into()
    }

    fn has_line_above(&self, row: u16) -> bool {
        let box_height = || self.layout.plan().box_height().unwrap_or(1) as u16;
        // The largest grid has no room for its top and bottom edges.
        self.is_ruled || row.is_multiple_of(box_height()) && (self.size() < 16 || !row.is_multiple_of(16))
    }

    /// How far down a row starts.
    fn top(&self, row: u16) -> u16 {
        row * self.height + (0..=row).filter(|&row| self.has_line_above(row)).count() as u16
    }

    /// Whether clues stand where the numbers of the rows and columns would.
    pub fn has_clues_outside(&self) -> bool {
        self.layout.constraints().iter().any(|it| matches!(it.kind.form, Form::Side | Form::Diagonal))
    }

    /// The room for the row numbers.
    pub fn margin(&self) -> u16 {
        match self.size() > 9 || self.has_clues_outside() {
            true => 3,
            false if self.is_widened() => 0,
            false => 2,
        }
    }

    /// The grid with its numbers.
    pub fn extent(&self) -> Size {
        let margins = self.margin() * (1 + u16::from(self.has_clues_outside()));
        Size::new(self.size() * (self.width + 1) + 1 + margins, self.top(self.size()) + 1)
    }

    pub fn cell(&self, index: usize) -> Rect {
        let cell = self.layout.cell(index);
        let (x, y) = (u16::from(cell.column) * (self.width + 1) + 1, self.top(cell.row.into()));
        Rect::new(self.x + x, self.y + y, self.width, self.height)
    }

    /// The line between two places, each a column and a row. Either may be off the grid.
    fn line(&self, one: (i32, i32), other: (i32, i32)) -> Line {
        let size = i32::from(self.size());
        let index = |(x, y): (i32, i32)| (x.min(y) >= 0 && x.max(y) < size).then_some((y * size + x) as usize);
        let (one, other) = match (index(one), index(other)) {
            (Some(one), Some(other)) => (one, other),
            (None, None) => return Line::None,
            _ => return Line::Thick,
        };
        let share = |kind| self.layout.house_of(one, kind).is_some_and(|house| house.set.contains(other));
        let is_bare_cage = |it: &Constraint| it.kind.form == Form::Cells && it.covers(one) && it.covers(other);
        let is_wall = !self.layout.plan().regions.is_empty() && !share(Kind::Region);
        match (is_wall, share(Kind::Cage) || self.layout.constraints().iter().any(is_bare_cage)) {
            (true, true) => Line::Dashed,
            (true, false) => Line::Thick,
            (false, false) if self.is_ruled => Line::Thin,
            _ => Line::None,
        }
    }

    pub fn draw_lines(&self, canvas: &mut Canvas<'_>) {
        let has_cages = !self.layout.sums().is_empty();
        for row in 0..=self.size() {
            let (top, has_line) = (self.y + self.top(row), self.has_line_above(row));
            for column in 0..=self.size() {
                let (left, x, y) = (self.x + column * (self.width + 1), i32::from(column), i32::from(row));
                let around = [(x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)];
                let arms = [0, 1, 2, 3].map(|arm| self.line(around[arm], around[(arm + 1) % 4]));
                let mut put = |x: u16, y: u16, line: Line, text: &str| {
                    canvas.put(
                        x,
                        y,
                        text,
                        canvas.paint(if line > Line::Thin || has_cages { "frame" } else { "line" }, "surface"),
                    );
                };
                for down in 0..if row < self.size() { self.height } else { 0 } {
                    put(left, top + down, arms[2], [" ", "│", "╏", "┃"][arms[2] as usize]);
                }
                if has_line {
                    let (least, joints) = match arms.iter().any(|&arm| arm > Line::Thin) {
                        true => (Line::Dashed, THICK_JOINTS),
                        false => (Line::Thin, THIN_JOINTS),
                    };
                    let joint = (0..4).filter(|&arm| arms[arm] >= least).map(|arm| 1 << arm).sum();
                    put(left, top - 1, least, &joints.chars().nth(joint).unwrap_or(' ').to_string());
                    let width = if column < self.size() { self.width.into() } else { 0 };
                    put(left + 1, top - 1, arms[1], &[" ", "─", "╍", "━"][arms[1] as usize].repeat(width));
                }
            }
        }
    }
}
