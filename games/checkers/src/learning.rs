//! Checkers as an environment. White sees the board turned round, so each side starts on squares 1 to 12.

use crate::paths::{self, Path};
use crate::solver::board::gather;
use crate::solver::node::QUIET_LIMIT;
use crate::{Checkers, Draughts, Move, Rules, Square};
use parlor_core::capability::{Learnable, Space};
use parlor_core::two_players::Side;

/// The actions that name a move's first and last square.
const PLAIN: u32 = 32 * 32;
/// The actions after those, for each capture whose two ends an earlier one has too.
const SPARE: u32 = 64;

/// Turns a square's index into this side's view of it, and back.
fn seen(side: Side, index: u32) -> u32 {
    if side == Side::First { index } else { 31 - index }
}

fn ends(game: &Draughts, from: u32, to: u32) -> u32 {
    32 * seen(game.board.turn(), from) + seen(game.board.turn(), to)
}

/// Each legal capture with its action.
fn captures(game: &Draughts) -> impl Iterator<Item = (u32, Path)> {
    let (mut used, mut spare) = (Vec::new(), PLAIN..PLAIN + SPARE);
    paths::legal(&game.board).into_iter().filter_map(move |path| {
        let plain = ends(game, path[0].index() as u32, path[path.len() - 1].index() as u32);
        let action = if used.contains(&plain) { spare.next()? } else { plain };
        used.push(plain);
        Some((action, path))
    })
}

/// Visits the captures' actions if each is one jump, as most are. False, and visits none, if any goes on.
fn single_jumps(game: &Draughts, mut visit: impl FnMut(u32)) -> bool {
    let mut are_single = true;
    game.board.each_capture(game.board.jumpers(), |ply| are_single &= ply.taken.is_power_of_two());
    if are_single {
        game.board.each_capture(game.board.jumpers(), |ply| visit(ends(game, index(ply.from), index(ply.to))));
    }
    are_single
}

fn index(square: u64) -> u32 {
    gather(square).trailing_zeros()
}

impl Learnable for Checkers {
    fn space(_: &Draughts) -> Space {
        Space::new((PLAIN + SPARE) as usize, [5, 8, 8]).up_to(QUIET_LIMIT)
    }

    fn actions(game: &Draughts, actions: &mut Vec<u32>) {
        if game.status().is_over() {
            return;
        }
        if game.board.jumpers() == 0 {
            game.board.each_step(|ply| actions.push(ends(game, index(ply.from), index(ply.to))));
        } else if !single_jumps(game, |action| actions.push(action)) {
            actions.extend(captures(game).map(|(action, _)| action));
        }
    }

    fn action_move(game: &Draughts, action: u32) -> Option<Move> {
        if game.board.jumpers() != 0 && !single_jumps(game, drop) {
            return captures(game).find(|&(number, _)| number == action).map(|(_, path)| Move::Path(path));
        }
        let square = |index: u32| Square::new(seen(game.board.turn(), index % 32) as u8 + 1);
        Some(Move::Path(vec![square(action / 32)?, square(action)?]))
    }

    fn observe(game: &Draughts, side: Side, planes: &mut [u8]) {
        let ([black, white], kings) = (game.board.sides(), game.board.kings);
        let (own, other) = if side == Side::First { (black, white) } else { (white, black) };
        for (plane, pieces) in [own & !kings, own & kings, other & !kings, other & kings].into_iter().enumerate() {
            for (column, row) in Square::each_of(pieces).map(Square::cell) {
                let place = (8 * row + column) as usize;
                planes[64 * plane + if side == Side::First { place } else { 63 - place }] = 1;
            }
        }
        planes[64 * 4..].fill(game.quiet_plies.min(QUIET_LIMIT));
    }
}
