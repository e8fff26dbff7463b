//! What each square shows. `GridView` draws it, in pages, pictures, terminals and plain text.

use crate::rules::Square;
use crate::{TicTacToe, coach};
use parlor_core::Component;
use parlor_core::grid::{Cell, Glyph, GridView, Token};
use parlor_core::style::Swatch;

pub(crate) const PALETTE: &[Swatch] = &[
    Swatch::new("cross", 0xd1493f, 0xff8a78),
    Swatch::new("nought", 0x1f6fc4, 0x6db8ff),
    Swatch::new("win", 0x24702f, 0x7fd48a),
    Swatch::new("draw", 0x686050, 0x9ba6b2),
    Swatch::new("loss", 0xb3261e, 0xff8f85),
];

const MARKS: [Token; 2] = [Token::new(Glyph::Cross, "cross", 'X', "X"), Token::new(Glyph::Ring, "nought", 'O', "O")];

pub(crate) fn view(game: &Component<TicTacToe>) -> GridView {
    let grid = game.rules();
    let preview = (grid.won.is_none() && !game.is_computers_turn()).then_some(MARKS[grid.turn().index()]);
    let view = game.grid_view(grid.size, grid.size, |place| {
        let square = Square::at(place.column, place.row);
        let mark = grid.mark(square).map(|side| MARKS[side.index()]);
        Cell::new(mark).preview(preview).caption(coach::caption(game, square)).last(grid.last == Some(square))
    });
    view.struck(grid.won.map(|row| [row.from.place(), row.to.place()]))
}

#[cfg(feature = "terminal")]
impl parlor_core::terminal::TerminalView for TicTacToe {
    fn least_size(game: &Component<Self>) -> parlor_core::terminal::Size {
        view(game).least_size()
    }

    fn draw(game: &Component<Self>, canvas: &mut parlor_core::terminal::Canvas<'_>) {
        view(game).draw(canvas);
    }
}
