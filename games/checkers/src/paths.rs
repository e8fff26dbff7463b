//! Moves as the squares that a piece visits, found square by square. The search has a faster way of its own.

use crate::Move;
use crate::solver::board::{Board, Ply};
use crate::square::{Piece, Square, listed, name};
use parlor_core::two_players::Side;
use parlor_core::{Cause, Illegal};

const MUST_CAPTURE: Cause = Cause::new("must_capture");

pub(crate) type Path = Vec<Square>;

/// Every legal move, in the order of their squares.
pub(crate) fn legal(board: &Board) -> Vec<Path> {
    let (mut steps, mut captures) = (Vec::new(), Vec::new());
    for from in Square::each_of(board.own) {
        let Some(piece) = board.piece(from) else { continue };
        let landings = reached(from, piece, 1).filter(|&to| board.piece(to).is_none());
        steps.extend(landings.map(|to| vec![from, to]));
        let mut lifted = *board;
        lifted.put(from, None);
        jump(lifted, piece, &mut vec![from], &mut captures);
    }
    if captures.is_empty() { steps } else { captures }
}

/// The squares at this distance, in the directions that the piece may take.
fn reached(from: Square, piece: Piece, distance: i8) -> impl Iterator<Item = Square> {
    let ((column, row), forward) = (from.cell(), if piece.side == Side::First { 1 } else { -1 });
    let directions = [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter();
    directions
        .filter(move |&(_, down)| piece.is_king || down == forward)
        .filter_map(move |(right, down)| Square::at(column + distance * right, row + distance * down))
}

/// A man stays a man throughout, so its move ends on the far row.
fn jump(board: Board, piece: Piece, path: &mut Path, captures: &mut Vec<Path>) {
    let (from, found) = (path[path.len() - 1], captures.len());
    for to in reached(from, piece, 2).filter(|&to| board.piece(to).is_none()) {
        if let Some(victim) = from.toward(to).filter(|over| board.other & over.bit() != 0) {
            let mut after = board;
            after.put(victim, None);
            path.push(to);
            jump(after, piece, path, captures);
            path.pop();
        }
    }
    if captures.len() == found && path.len() > 1 {
        captures.push(path.clone());
    }
}

/// The squares that a path jumps over.
pub(crate) fn jumped(path: &[Square]) -> impl Iterator<Item = Square> {
    path.windows(2).filter_map(|hop| hop[0].toward(hop[1]))
}

/// What a legal path does.
pub(crate) fn effect(path: &[Square]) -> Ply {
    let taken = jumped(path).fold(0, |taken, square| taken | square.bit());
    Ply { from: path[0].bit(), to: path[path.len() - 1].bit(), taken }
}

/// The legal move with these squares: all of them, or the first, some between and the last, or the last alone.
pub(crate) fn resolve(board: &Board, named: &[Square]) -> Result<Path, Illegal> {
    let mut paths = legal(board);
    if paths.iter().any(|path| path == named) {
        return Ok(named.to_vec());
    }
    paths.retain(|path| {
        let mut visited = path.iter();
        let starts_right = named.len() == 1 || path.first() == named.first();
        starts_right && path.last() == named.last() && named.iter().all(|square| visited.any(|seen| seen == square))
    });
    only(paths)?.ok_or_else(|| fault(board, named))
}

/// The one move among these, if there is any. Two ways round the same pieces count as one.
pub(crate) fn only(mut paths: Vec<Path>) -> Result<Option<Path>, Illegal> {
    if paths.iter().any(|path| effect(path) != effect(&paths[0])) {
        let choices = listed(paths.into_iter().take(4).map(Move::Path), "or");
        return Err(Cause::AMBIGUOUS_MOVE.illegal(format!("That is ambiguous: it could be {choices}.")));
    }
    paths.truncate(1);
    Ok(paths.pop())
}

/// Which pieces must capture, in words.
pub(crate) fn duty(board: &Board) -> Option<Illegal> {
    let (jumpers, side) = (listed(Square::each_of(board.jumpers()), "or"), name(board.turn()));
    (!jumpers.is_empty()).then(|| MUST_CAPTURE.illegal(format!("{side} must capture, with the piece on {jumpers}.")))
}

/// Why the piece on a square cannot move at all, if it cannot.
pub(crate) fn hindrance(board: &Board, from: Square) -> Option<Illegal> {
    match board.piece(from) {
        None => Some(Cause::NOTHING_THERE.illegal(format!("There is no piece on {from}."))),
        Some(piece) if piece.side != board.turn() => {
            Some(Cause::OUT_OF_TURN.illegal(format!("It is {}'s turn, and {from} has a {piece}.", name(board.turn()))))
        }
        Some(_) if legal(board).iter().any(|path| path[0] == from) => None,
        Some(piece) => duty(board).or(Some(Cause::UNREACHABLE.illegal(format!("The {piece} on {from} is blocked.")))),
    }
}

/// Why these squares are not a legal move.
pub(crate) fn fault(board: &Board, named: &[Square]) -> Illegal {
    let &[from, .., to] = named else {
        return duty(board)
            .unwrap_or(Cause::UNREACHABLE.illegal(format!("No piece can move to {}.", listed(named, "or"))));
    };
    let own_paths: Vec<_> = legal(board).into_iter().filter(|path| path[0] == from).collect();
    let is_backward = (to.cell().1 > from.cell().1) != board.is_blacks_turn && to.cell().1 != from.cell().1;
    if let Some(hindrance) = hindrance(board, from) {
        hindrance
    } else if board.jumpers() != 0 {
        let is_begun = own_paths.iter().any(|path| path.starts_with(named));
        let rule = if is_begun { "A jump must be finished" } else { "A capture is compulsory" };
        MUST_CAPTURE.illegal(format!("{rule}: {}.", listed(own_paths.into_iter().take(4).map(Move::Path), "or")))
    } else if board.piece(to).is_some() {
        Cause::OCCUPIED.illegal(format!("Square {to} is taken."))
    } else if is_backward && board.kings & from.bit() == 0 {
        Cause::UNREACHABLE.illegal("Only a king moves backward.")
    } else {
        let places = listed(own_paths.iter().map(|path| path[1]), "or");
        Cause::UNREACHABLE.illegal(format!("The piece on {from} can move only to {places}."))
    }
}
