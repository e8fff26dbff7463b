//! Chess as an environment. Black sees the board with its ranks mirrored, so both sides play upwards.

use crate::board::square::squares;
use crate::board::{Color, Kind, Move, Square};
use crate::{Act, Chess, Contest, rules};
use parlor_core::capability::{Learnable, Space};
use parlor_core::two_players::Side;

/// The actions that name two squares. The promotions to anything but a queen follow, 64 for each piece.
const PLAIN: usize = 64 * 64;
/// The planes after those of the pieces: castling rooks, en passant, repetition and quiet plies.
const OTHER_PLANES: usize = 4;
const LONGEST_QUIET: u8 = 150;

fn kinds(game: &Contest) -> usize {
    Kind::LETTERS.len() + game.board().army().pieces().len()
}

impl Learnable for Chess {
    fn space(game: &Contest) -> Space {
        let actions = PLAIN + 64 * (game.board().army().promotions().count() - 1);
        Space::new(actions, [2 * kinds(game) + OTHER_PLANES, 8, 8]).up_to(LONGEST_QUIET)
    }

    fn actions(game: &Contest, actions: &mut Vec<u32>) {
        let (board, turn) = (game.board(), game.board().turn());
        let plies = if game.finish().is_some() { Vec::new() } else { board.plies() };
        actions.extend(plies.into_iter().map(|ply| {
            let (from, to) = (ply.from(), if ply.is_castling() { board.public(ply).to } else { ply.to() });
            match ply.promotion().and_then(|kind| board.army().promotions().skip(1).position(|other| other == kind)) {
                Some(piece) => (PLAIN + 64 * piece) as u32 + (8 * from.file() + to.file()) as u32,
                None => (64 * turn.view(from).index() + turn.view(to).index()) as u32,
            }
        }));
    }

    fn action_move(game: &Contest, action: u32) -> Option<Act> {
        let (board, turn, action) = (game.board(), game.board().turn(), action as usize);
        let (from, to, piece) = match action.checked_sub(PLAIN) {
            None => (action / 64, action % 64, 0),
            Some(rest) => (48 + rest / 8 % 8, 56 + rest % 8, 1 + rest / 64),
        };
        let promotes = to >= 56 && board.position.kind_at(turn.view(Square::at(from))) == Kind::PAWN;
        let promotion = board.army().promotions().nth(piece).filter(|_| promotes).map(|it| board.army().letter(it));
        Some(Move::new(turn.view(Square::at(from)), turn.view(Square::at(to)), promotion).into())
    }

    fn observe(game: &Contest, side: Side, planes: &mut [u8]) {
        let (position, own, kinds): (_, Color, _) = (&game.board().position, rules::color(side), kinds(game));
        let mut mark = |plane: usize, square: Square| planes[64 * plane + own.view(square).index()] = 1;
        for square in squares(position.occupied()) {
            mark(
                usize::from(position.color_at(square) != own) * kinds + usize::from(position.kind_at(square).0),
                square,
            );
        }
        squares(position.castling).for_each(|rook| mark(2 * kinds, rook));
        squares(position.en_passant).for_each(|passed| mark(2 * kinds + 1, passed));
        let (repeated, quiet) = planes[64 * (2 * kinds + 2)..].split_at_mut(64);
        repeated.fill((game.board().repetitions() - 1).min(4) as u8);
        quiet.fill(position.quiet_plies.min(LONGEST_QUIET.into()) as u8);
    }
}
