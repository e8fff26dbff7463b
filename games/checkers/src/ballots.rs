//! Three-move ballots: openings drawn by lot, so that games differ.

use crate::solver::board::Board;
use crate::{Draughts, Move, Setup, paths};
use parlor_core::{Invalid, Random, Rules, text};

/// How far ahead an opening is checked for the loss of a piece. Looking further changes nothing.
const FORESIGHT: i32 = 4;

/// The ballots that tournaments bar, because analysis has shown them to be lost.
const BARRED: &str = "\
    9-13 21-17 10-14, 9-13 22-18 13-17, 9-13 23-18 10-14, 9-13 24-20 12-16, 9-14 22-17 10-15, 9-14 22-18 12-16, \
    9-14 23-19 10-15, 9-14 24-19 10-15, 10-14 24-19 11-15, 10-15 21-17 9-14, 10-15 24-20 11-16, 11-15 21-17 10-14, \
    11-16 21-17 10-14, 11-16 22-18 10-15, 11-16 24-19 10-15, 12-16 23-18 9-14, 12-16 23-19 16x23";

/// The 174 ballots: every position after three moves in which neither side can win a piece by force.
///
/// Where two orders of moves reach one position, the first stands for both.
pub fn ballots() -> Vec<Setup> {
    let mut openings = vec![(Vec::new(), Board::START)];
    for _ in 0..3 {
        for (moves, board) in std::mem::take(&mut openings) {
            for path in paths::legal(&board) {
                let after = board.after(paths::effect(&path));
                if openings.iter().all(|&(_, seen)| seen != after) {
                    openings.push(([&moves[..], &[Move::Path(path).to_string()]].concat(), after));
                }
            }
        }
    }
    openings.retain(|(_, board)| lead(board, FORESIGHT, -1, 1) == 0);
    openings.into_iter().map(|(ballot, _)| Setup { ballot, ..Setup::default() }).collect()
}

fn sound() -> Vec<Setup> {
    let is_sound = |setup: &Setup| BARRED.split(", ").all(|barred| barred != setup.ballot.join(" "));
    ballots().into_iter().filter(is_sound).collect()
}

/// One of the ballots that are not barred.
pub(crate) fn draw(random: &mut Random) -> Setup {
    random.choose(&sound()).cloned().unwrap_or_default()
}

/// The ballot with these moves, in any order that reaches its position.
pub(crate) fn named(moves: &str) -> Result<Setup, Invalid> {
    let named = Setup { ballot: moves.split_whitespace().take(4).map(String::from).collect(), ..Setup::default() };
    let board = Draughts::start(&named)?.board;
    let leads_there = |ballot: &Setup| Draughts::start(ballot).is_ok_and(|game| game.board == board);
    let refusal = || Invalid::new(format!("{} is not one of the three-move ballots", text::quote(moves)));
    ballots().iter().any(leads_there).then_some(named).ok_or_else(refusal)
}

/// The mover's lead in pieces once the captures have died down, kept within `least` and `most`.
fn lead(board: &Board, depth: i32, mut least: i32, most: i32) -> i32 {
    if depth <= 0 && board.jumpers() == 0 {
        return board.own.count_ones() as i32 - board.other.count_ones() as i32;
    }
    board.each_move(|ply| {
        if least < most {
            least = least.max(-lead(&board.after(ply), depth - 1, -most, -least));
        }
    });
    least
}

#[test]
fn the_lot_is_drawn_from_157() {
    assert_eq!(sound().len(), 157);
}
