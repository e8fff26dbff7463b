//! Sudoku as an environment. An action writes a digit that clashes with none in an empty cell.

use crate::{Board, Edit, Move, Sudoku};
use parlor_core::capability::{Learnable, Raced, Space};
use parlor_core::two_players::Side;

impl Learnable for Sudoku {
    fn space(board: &Board) -> Space {
        let size = usize::from(board.layout().size());
        Space::new(size.pow(3), [size; 3])
    }

    fn actions(board: &Board, actions: &mut Vec<u32>) {
        let (layout, size) = (board.layout(), u32::from(board.layout().size()));
        for index in layout.indices() {
            let fits = |&digit: &u8| layout.is_classic() || board.objection(index, digit).is_none();
            let digits = board.possible(index).iter().filter(fits);
            actions.extend(digits.map(|digit| index as u32 * size + u32::from(digit) - 1));
        }
    }

    fn action_move(board: &Board, action: u32) -> Option<Move> {
        let (layout, size) = (board.layout(), u32::from(board.layout().size()));
        let index = Some((action / size) as usize).filter(|index| layout.indices().contains(index))?;
        Some(Move::new(layout.cell(index), Edit::Enter((action % size) as u8 + 1)))
    }

    fn observe(board: &Board, _: Side, planes: &mut [u8]) {
        let cells = board.digits().len();
        for (index, &digit) in board.digits().iter().enumerate().filter(|(_, digit)| **digit > 0) {
            planes[usize::from(digit - 1) * cells + index] = 1;
        }
    }

    fn score(board: &Board) -> f32 {
        Self::progress(board)
    }
}
