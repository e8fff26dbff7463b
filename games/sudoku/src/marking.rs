//! Selecting cells, and writing digits, marks and colours in them.

use crate::digits::symbol;
use crate::layout::Cells;
use crate::view::Pen;
use crate::{Candidates, Cell, Digits, Edit, Move, Sudoku, draft, drills, look};
use parlor_core::{Cause, Component, Illegal, Rules};

/// While selecting, a click takes a cell in or out.
pub(crate) fn click(game: &mut Component<Sudoku>, target: &str) {
    game.view.clicked = look::index_of(game, Some(target));
    match game.view.clicked {
        _ if !game.view.selecting => game.view.selected.clear(),
        Some(index) if game.view.selected.contains(&index) => game.view.selected.retain(|&cell| cell != index),
        Some(index) => game.view.select(index),
        None => {}
    }
}

/// A drag selects the cells that it passes over.
pub(crate) fn sweep(game: &mut Component<Sudoku>, targets: &[String], adds: bool) {
    if !adds && !game.view.selecting {
        game.view.selected.clear();
    }
    // A click with Shift or Ctrl adds to the cell that was chosen before it.
    if adds && game.view.selected.is_empty() {
        game.view.selected.extend(game.view.clicked);
    }
    for target in targets {
        look::index_of(game, Some(target)).into_iter().for_each(|index| game.view.select(index));
    }
}

/// Where only its ends are known, a drag selects the rectangle between them.
pub(crate) fn span(game: &mut Component<Sudoku>, from: &str, to: &str) {
    let (Ok(from), Ok(to)) = (from.parse::<Cell>(), to.parse::<Cell>()) else { return };
    let run =
        |from: u8, to: u8| (0..=from.abs_diff(to)).map(move |step| if to < from { from - step } else { from + step });
    game.view.selecting = true;
    for cell in
        run(from.row, to.row).flat_map(|row| run(from.column, to.column).map(move |column| Cell { row, column }))
    {
        game.rules().layout().index(cell).into_iter().for_each(|index| game.view.select(index));
    }
}

fn those(cells: impl IntoIterator<Item = usize>, test: impl Fn(usize) -> bool) -> Cells {
    cells.into_iter().filter(|&index| test(index)).fold(Cells::NONE, Cells::with)
}

/// Pencils every digit that fits into the cells that have no marks yet.
pub(crate) fn fill_marks(game: &mut Component<Sudoku>) -> Result<(), Illegal> {
    let (board, fitting) = (game.rules(), game.rules().fitting());
    let bare = those(board.layout().indices(), |index| board.marks(index).is_empty() && !fitting[index].is_empty());
    bare.first().ok_or_else(|| Cause::NO_CHANGE.illegal("Every empty cell has its marks."))?;
    game.play(Move::to_each(board.layout(), bare, &|index| Edit::Mark(fitting[index])))
}

/// The pen that a plain digit key has. A drill's answer is a digit, or a mark that is rubbed out.
pub(crate) fn pen(game: &Component<Sudoku>) -> Pen {
    match game.drill_topic().map(drills::places_a_digit) {
        Some(false) => Pen::Centre,
        _ if game.is_exercising() => Pen::Digit,
        _ => game.view.pen,
    }
}

/// The cells that a digit key acts on.
fn chosen(game: &Component<Sudoku>) -> Cells {
    match game.view.selected[..] {
        [] => Cells::of(&Vec::from_iter(look::cursor(game))),
        _ => game.view.selection(),
    }
}

/// While plain digits make marks, the marks of that kind that all the chosen cells show.
pub(crate) fn shared_marks(game: &Component<Sudoku>) -> Option<Digits> {
    let board = game.rules();
    let shown: &dyn Fn(usize) -> Digits = match pen(game) {
        Pen::Centre if shows_all(game) => &|index| board.candidates(index),
        Pen::Centre => &|index| board.marks(index),
        Pen::Corner => &|index| board.corners(index),
        Pen::Digit | Pen::Color => return None,
    };
    let blanks = chosen(game).into_iter().filter(|&index| board.digits()[index] == 0);
    Some(blanks.map(shown).reduce(|all, own| all & own).unwrap_or(Digits::NONE))
}

/// Acts on a digit key, or without a digit on the erase key.
pub(crate) fn press(game: &mut Component<Sudoku>, pen: Pen, digit: Option<u8>) -> Result<(), Illegal> {
    let board = game.rules();
    board.status().expect_playing()?;
    if pen != Pen::Color && digit.is_some_and(|digit| digit > board.layout().size()) {
        return Err(Cause::UNREADABLE_MOVE.illegal(format!("Digits go from 1 to {}.", symbol(board.layout().size()))));
    }
    let cells = chosen(game);
    let first = cells.first().ok_or_else(|| Cause::NOTHING_THERE.illegal("Choose a cell first."))?;
    let is_one = game.view.selected.is_empty() || cells.len() == 1 && !game.view.selecting;
    let has = |what: &dyn Fn(usize) -> bool| cells.into_iter().any(what);
    // Erasing takes what the pen makes, and otherwise the first there is of digits, centres, corners and colours.
    let pen = match digit {
        None if draft::is_open(game) => pen,
        None if pen == Pen::Color && has(&|cell| !board.colors(cell).is_empty()) => pen,
        None if pen == Pen::Corner && has(&|cell| !board.corners(cell).is_empty()) => pen,
        None if has(&|cell| is_one && board.digits()[cell] != board.givens()[cell]) => Pen::Digit,
        None if has(&|cell| !board.marks(cell).is_empty()) => Pen::Centre,
        None if has(&|cell| !board.corners(cell).is_empty()) => Pen::Corner,
        None if has(&|cell| !board.colors(cell).is_empty()) => Pen::Color,
        None => Pen::Digit,
        Some(_) => pen,
    };
    match pen {
        Pen::Color | Pen::Corner => note(game, pen, cells, digit),
        _ if is_one => write(game, first, pen == Pen::Centre, digit),
        _ => mark_all(game, cells, digit),
    }
}

/// While givens are typed, erases the one before the cursor, as in a text.
pub(crate) fn erase_back(game: &mut Component<Sudoku>) -> Result<(), Illegal> {
    let Some(index) = look::cursor(game) else { return Ok(()) };
    let index = index.saturating_sub(usize::from(game.rules().digits()[index] == 0));
    write(game, index, false, None)?;
    game.set_cursor(game.rules().layout().cell(index).to_string());
    Ok(())
}

fn no_change() -> Illegal {
    Cause::NO_CHANGE.illegal("That changes none of the selected cells.")
}

/// Adds a corner mark or a colour to some cells, or takes it out if they all have it. Without one, clears them.
fn note(game: &mut Component<Sudoku>, pen: Pen, cells: Cells, digit: Option<u8>) -> Result<(), Illegal> {
    let (board, is_color) = (game.rules(), pen == Pen::Color);
    let digits = digit.map_or(Digits::up_to(16), Digits::only);
    let open = those(cells, |index| is_color || !(board.possible(index) & digits).is_empty());
    let held = |index| if is_color { board.colors(index) } else { board.all_corners(index) };
    match (open.first(), cells.single().zip(digit)) {
        (None, Some((index, digit))) if board.digits()[index] == 0 => return pencil(game, index, digit).map(drop),
        (None, _) => return Err(no_change()),
        _ => {}
    }
    let adds = digit.is_some_and(|digit| open.into_iter().any(|index| !held(index).contains(digit)));
    let edit = if is_color { Edit::Colors } else { Edit::Corners };
    game.play(Move::to_each(board.layout(), open, &|index| {
        edit(if adds { held(index) | digits } else { held(index) - digits })
    }))
}

/// Pencils a digit into some cells, or takes it out if they all show it. Without one, rubs their marks out.
fn mark_all(game: &mut Component<Sudoku>, cells: Cells, digit: Option<u8>) -> Result<(), Illegal> {
    let (board, shows_all) = (game.rules(), shows_all(game));
    let digits = digit.map_or(board.layout().digits(), Digits::only);
    let is_open =
        |index| !(digits & if game.is_exercising() { board.marks(index) } else { board.possible(index) }).is_empty();
    let open = those(cells, is_open);
    open.first().ok_or_else(no_change)?;
    let shown = |index| if shows_all { board.candidates(index) } else { board.marks(index) };
    let edit = match digit {
        Some(digit) if open.into_iter().any(|index| !shown(index).contains(digit)) => Edit::Mark(digits),
        Some(_) if shows_all => Edit::Strike(digits),
        _ => Edit::Unmark(digits),
    };
    game.play(Move::to_each(board.layout(), open, &|_| edit))
}

fn shows_all(game: &Component<Sudoku>) -> bool {
    look::candidates_shown(game) == Candidates::All
}

fn write(game: &mut Component<Sudoku>, index: usize, is_pencil: bool, digit: Option<u8>) -> Result<(), Illegal> {
    let (board, layout) = (game.rules(), game.rules().layout());
    let (cell, held, marks) = (layout.cell(index), board.digits()[index], board.marks(index));
    let typing_givens = draft::is_open(game) && !is_pencil;
    let next = typing_givens.then(|| layout.cell((index + 1) % layout.indices().len()));
    let edit = match digit {
        Some(digit) if is_pencil && held == 0 => Some(pencil(game, index, digit)?),
        Some(digit) if digit != held => Some(Edit::Enter(digit)),
        Some(_) if typing_givens => None,
        _ if held != 0 => Some(Edit::Erase),
        _ => (!marks.is_empty()).then_some(Edit::Unmark(marks)),
    };
    if let Some(edit) = edit {
        game.play(Move::new(cell, edit))?;
    }
    if let Some(next) = next {
        game.view.selected.clear();
        game.set_cursor(next.to_string());
    }
    Ok(())
}

/// Turns over what the cell shows of this digit.
fn pencil(game: &Component<Sudoku>, index: usize, digit: u8) -> Result<Edit, Illegal> {
    let (board, only) = (game.rules(), Digits::only(digit));
    match board.objection(index, digit) {
        _ if shows_all(game) && board.candidates(index).contains(digit) => Ok(Edit::Strike(only)),
        _ if board.marks(index).contains(digit) => Ok(Edit::Unmark(only)),
        Some(objection) => Err(Cause::new("clash").illegal(format!("No {} can go there: {objection}.", symbol(digit)))),
        None if game.drill_topic().is_some() => {
            Err(Cause::NO_CHANGE.illegal(format!("{} is no candidate there.", symbol(digit))))
        }
        None => Ok(Edit::Mark(only)),
    }
}
