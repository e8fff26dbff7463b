//! Pentominoes as an environment. An action lays an unused piece.

use crate::{Move, Pentomino, Piece, Placement, Puzzle, Square};
use parlor_core::capability::{Learnable, Raced, Space};
use parlor_core::two_players::Side;

/// The 63 ways in which the twelve pieces can lie.
fn orientations() -> impl Iterator<Item = (Piece, u8)> {
    Piece::ALL.into_iter().flat_map(|piece| (0..piece.orientations()).map(move |orientation| (piece, orientation)))
}

/// A square's number in the rectangle around the board.
fn place(puzzle: &Puzzle, Square { x, y }: Square) -> usize {
    y as usize * puzzle.board().width() + x as usize
}

fn area(puzzle: &Puzzle) -> usize {
    puzzle.board().width() * puzzle.board().height()
}

impl Learnable for Pentomino {
    fn space(puzzle: &Puzzle) -> Space {
        let shape = [1 + Piece::ALL.len(), puzzle.board().height(), puzzle.board().width()];
        Space::new(orientations().count() * area(puzzle), shape)
    }

    fn actions(puzzle: &Puzzle, actions: &mut Vec<u32>) {
        let (space, unused) = (puzzle.space(), puzzle.unused());
        let free: Vec<_> = space.squares().collect();
        for (number, (piece, orientation)) in orientations().enumerate().filter(|(_, it)| unused.contains(&it.0)) {
            let form = piece.form(orientation);
            let fitting = free.iter().filter(|at| form.iter().all(|&step| space.contains(at.step(step))));
            actions.extend(fitting.map(|&at| (number * area(puzzle) + place(puzzle, at)) as u32));
        }
    }

    fn action_move(puzzle: &Puzzle, action: u32) -> Option<Move> {
        let (number, place) = (action as usize / area(puzzle), action as usize % area(puzzle));
        let ((piece, orientation), width) = (orientations().nth(number)?, puzzle.board().width());
        Some(Move::Place(Placement { piece, orientation, at: Square::new((place % width) as _, (place / width) as _) }))
    }

    fn observe(puzzle: &Puzzle, _: Side, planes: &mut [u8]) {
        puzzle.space().squares().for_each(|square| planes[place(puzzle, square)] = 1);
        for placement in puzzle.placements() {
            for square in placement.squares() {
                planes[(1 + placement.piece as usize) * area(puzzle) + place(puzzle, square)] = 1;
            }
        }
    }

    fn score(puzzle: &Puzzle) -> f32 {
        Self::progress(puzzle)
    }
}
