//! The position for screen readers and pipes.

use crate::piece::bounds;
use crate::{DrawMode, Pentomino, Piece, Square};
use parlor_core::Component;

pub(crate) fn describe(game: &Component<Pentomino>) -> String {
    let mark_primary = game.properties().mark_primary;
    if game.properties().draw_mode == DrawMode::Piece {
        let (piece, orientation) = game.properties().lone_piece();
        return gallery(piece, orientation..orientation + 1, mark_primary);
    }
    let (puzzle, board) = (game.rules(), game.rules().board());
    let mark = |square| match puzzle.covering(square) {
        Some(placement) => placement.piece.letter(),
        None if board.contains(square) => '-',
        None => ' ',
    };
    let row = |label: String, mark: &dyn Fn(u8) -> char| {
        let marks: String = (0..board.width() as u8).flat_map(|x| [' ', mark(x)]).collect();
        format!("{label:>2}{marks}").trim_end().to_owned()
    };
    let mut lines = vec![row(String::new(), &|x| char::from(b'a' + x))];
    lines.extend((0..board.height() as i64).map(|y| row((y + 1).to_string(), &|x| mark(Square::new(x.into(), y)))));
    for (title, pieces) in [("Fixed", puzzle.fixed().iter().map(|it| it.piece).collect()), ("Unused", puzzle.unused())]
    {
        if !pieces.is_empty() {
            lines.push(format!("{title}: {}", pieces.iter().map(Piece::to_string).collect::<Vec<_>>().join(" ")));
        }
    }
    lines.extend(game.view.on_show.map(|piece| gallery(piece, 0..piece.orientations(), mark_primary)));
    lines.join("\n")
}

/// Some orientations of a piece side by side, each under its name.
fn gallery(piece: Piece, orientations: std::ops::Range<u8>, mark_primary: bool) -> String {
    let mut lines = vec![String::new(); 6];
    for orientation in orientations {
        let form = piece.form(orientation);
        lines[0] += &format!("{piece}{orientation:<7}");
        for (y, line) in (bounds(form).0..).zip(&mut lines[1..]) {
            line.extend((0..8).map(|x| match (x, y) {
                (0, 0) if mark_primary => '@',
                step if form.contains(&step) => '#',
                _ => ' ',
            }));
        }
    }
    lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
