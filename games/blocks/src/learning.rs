//! Falling blocks as an environment. An action turns a piece where it appears, slides it and drops it.

use crate::well::PREVIEWS;
use crate::{Blocks, Cell, Deed, Field, Landing, Match, Move, Piece, Place, Step, VISIBLE, WIDTH, Well};
use parlor_core::capability::{Learnable, Space};
use parlor_core::two_players::Side;

/// The rows of the field that are observed: those in view, and the two in which a piece appears.
const ROWS: usize = VISIBLE + 2;
/// The rows below them name the piece in play, the held one, and the next ones.
const PIECE_ROWS: usize = 2 + PREVIEWS;
/// The turns that lead to each facing.
const TURNS: [&[Step]; 4] = [&[], &[Step::Clockwise], &[Step::Clockwise; 2], &[Step::Anticlockwise]];

/// Where the piece in play starts, or else the one that a hold would bring.
fn start(well: &Well, holds: bool) -> Option<Landing> {
    if holds { well.swapped_in() } else { well.falling() }
}

fn after(field: &Field, from: Landing, step: Step) -> Option<Landing> {
    step.applied(field, from.place).map(|(place, spin)| Landing::new(place, spin))
}

fn turned(field: &Field, start: Landing, turns: &[Step]) -> Option<Landing> {
    turns.iter().try_fold(start, |at, &turn| after(field, at, turn))
}

/// Every column that a piece can slide to.
fn slides(field: &Field, from: Landing) -> impl Iterator<Item = Landing> {
    let way = move |step| std::iter::successors(Some(from), move |&at| after(field, at, step));
    way(Step::Left).chain(way(Step::Right).skip(1))
}

fn leftmost(place: Place) -> usize {
    place.unordered_cells().into_iter().map(|(x, _)| x as usize).min().unwrap_or(0)
}

/// How many facings of a piece cover different cells.
fn facings(piece: Piece) -> usize {
    match piece {
        Piece::O => 1,
        Piece::I | Piece::S | Piece::Z => 2,
        _ => TURNS.len(),
    }
}

impl Learnable for Blocks {
    fn space(_: &Match) -> Space {
        Space::new(2 * TURNS.len() * WIDTH, [1, ROWS + PIECE_ROWS, WIDTH]).within(10_000)
    }

    fn actions(game: &Match, actions: &mut Vec<u32>) {
        let (well, own) = (&game.wells()[0], start(&game.wells()[0], false).filter(|_| !game.is_over()));
        let other = start(well, true).filter(|other| own.is_some_and(|own| own.place.piece != other.place.piece));
        for (holds, start) in [own, other].into_iter().enumerate() {
            let Some(start) = start else { continue };
            for (facing, turns) in TURNS.iter().enumerate().take(facings(start.place.piece)) {
                let columns = turned(well.field(), start, turns).into_iter().flat_map(|it| slides(well.field(), it));
                actions.extend(columns.map(|it| ((holds * TURNS.len() + facing) * WIDTH + leftmost(it.place)) as u32));
            }
        }
    }

    fn action_move(game: &Match, action: u32) -> Option<Move> {
        let (well, row, column) = (&game.wells()[0], action as usize / WIDTH, action as usize % WIDTH);
        let from = turned(well.field(), start(well, row >= TURNS.len())?, TURNS[row % TURNS.len()])?;
        let above = slides(well.field(), from).find(|it| leftmost(it.place) == column)?;
        Some(Move::By(0, Deed::Place(after(well.field(), above, Step::Drop).unwrap_or(above))))
    }

    fn observe(game: &Match, _: Side, planes: &mut [u8]) {
        let (well, mut rows) = (&game.wells()[0], planes.chunks_mut(WIDTH));
        for (cells, row) in well.field().rows[..ROWS].iter().rev().zip(&mut rows) {
            cells.iter().zip(row).for_each(|(&cell, seen)| *seen = u8::from(cell != Cell::Empty));
        }
        let next = well.next().iter().take(game.previews()).map(|&piece| Some(piece));
        let pieces = [well.falling().map(|now| now.place.piece), well.held()].into_iter().chain(next);
        pieces.zip(rows).for_each(|(piece, row)| piece.into_iter().for_each(|piece| row[piece as usize] = 1));
    }

    fn score(game: &Match) -> f32 {
        game.wells()[0].lines() as f32
    }
}
