//! Sharing the room between the board and the tray.

use crate::{Board, Piece, Square};
use parlor_core::terminal::{Canvas, Rect, Size};

/// Columns of the tray, and whether it is beside the board, in the order of preference.
const TRAYS: [(u16, bool); 6] = [(6, false), (3, true), (4, true), (2, true), (12, false), (4, false)];

/// The sizes chosen for the room there is.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The side of a square, in columns and in half rows.
    pub side: u16,
    /// The same for a piece in the tray.
    pub tray_side: u16,
    columns: u16,
    is_beside: bool,
    board: Rect,
    tray: Rect,
}

impl Plan {
    fn new(board: &Board, side: u16, tray_side: u16, (columns, is_beside): (u16, bool), is_airy: bool) -> Self {
        let slot = Size::new(5 * tray_side + 2, (5 * tray_side).div_ceil(2));
        let slot = if is_airy { Size::new(slot.width + 1, slot.height + 1) } else { slot };
        let board = Rect::new(0, 0, side * board.width() as u16, (side * board.height() as u16).div_ceil(2));
        let tray = Rect::new(0, 0, columns * slot.width, 12 / columns * slot.height);
        Self { side, tray_side, columns, is_beside, board, tray }
    }

    fn size(self) -> Size {
        let Self { board, tray, .. } = self;
        match self.is_beside {
            true => Size::new(board.width + 1 + tray.width, board.height.max(tray.height)),
            false => Size::new(board.width.max(tray.width), board.height + 1 + tray.height),
        }
    }

    fn smallest(board: &Board) -> Self {
        let below = Self::new(board, 2, 1, (6, false), false);
        if below.size().height <= 20 { below } else { Self::new(board, 2, 1, (2, true), false) }
    }

    pub fn least_size(board: &Board) -> Size {
        Self::smallest(board).size()
    }

    /// The largest squares that fit. With `whole_rows`, no character is shared between two squares.
    pub fn fit(board: &Board, canvas: &Canvas<'_>, whole_rows: bool) -> Self {
        let sides = [12, 10, 8, 6, 4, 3, 2].into_iter().filter(|side| side % 2 == 0 || !whole_rows);
        let scales =
            sides.flat_map(|side| [2, 1].into_iter().filter(move |small| 2 * small <= side).map(move |it| (side, it)));
        let mut plans = scales.flat_map(|(side, small)| {
            TRAYS.into_iter().flat_map(move |tray| [true, false].map(|airy| Self::new(board, side, small, tray, airy)))
        });
        let fits = |plan: &Self| plan.size().width <= canvas.area().width && plan.size().height <= canvas.area().height;
        let mut plan = plans.find(fits).unwrap_or_else(|| Self::smallest(board));
        let whole = canvas.centred(plan.size().width, plan.size().height);
        for (part, is_first) in [(&mut plan.board, true), (&mut plan.tray, false)] {
            let (spare_across, spare_down) = (whole.width - part.width, whole.height - part.height);
            (part.x, part.y) = match plan.is_beside {
                true => (whole.x + if is_first { 0 } else { spare_across }, whole.y + spare_down / 2),
                false => (whole.x + spare_across / 2, whole.y + if is_first { 0 } else { spare_down }),
            };
        }
        // Large squares end in a gap of their own, so the blank line does more good at the edge of the room.
        if plan.side >= 4 {
            plan.board.x += u16::from(plan.is_beside && plan.board.x == canvas.area().x);
            plan.board.y += u16::from(!plan.is_beside && plan.board.y == canvas.area().y);
        }
        plan
    }

    pub fn board(self) -> Rect {
        self.board
    }

    /// The characters of a square of the board.
    pub fn square(self, square: Square) -> Rect {
        let (x, y) = (square.x as u16, square.y as u16);
        let (top, bottom) = ((self.side * y).div_ceil(2), (self.side * (y + 1)).div_ceil(2));
        Rect::new(self.board.x + self.side * x, self.board.y + top, self.side, bottom - top)
    }

    pub fn slot(self, piece: Piece) -> Rect {
        let (width, height) = (self.tray.width / self.columns, self.tray.height / (12 / self.columns));
        let (column, row) = (piece as u16 % self.columns, piece as u16 / self.columns);
        Rect::new(self.tray.x + column * width, self.tray.y + row * height, width, height)
    }
}
