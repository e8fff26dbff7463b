//! Tic-tac-toe as an environment.

use crate::TicTacToe;
use crate::rules::{Grid, Square};
use parlor_core::capability::{Learnable, Space};
use parlor_core::two_players::Side;

impl Learnable for TicTacToe {
    fn space(grid: &Grid) -> Space {
        Space::new(grid.size * grid.size, [2, grid.size, grid.size])
    }

    fn actions(grid: &Grid, actions: &mut Vec<u32>) {
        if grid.won.is_none() {
            actions.extend((0..).zip(grid.squares()).filter(|&(_, it)| grid.mark(it).is_none()).map(|it| it.0));
        }
    }

    fn action_move(grid: &Grid, action: u32) -> Option<Square> {
        let (column, row) = (action as usize % grid.size, action as usize / grid.size);
        (row < grid.size).then(|| Square::at(column, row))
    }

    fn observe(grid: &Grid, side: Side, planes: &mut [u8]) {
        for (place, square) in grid.squares().enumerate() {
            if let Some(owner) = grid.mark(square) {
                planes[usize::from(owner != side) * grid.size * grid.size + place] = 1;
            }
        }
    }
}
