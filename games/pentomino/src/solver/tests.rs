//! The fast search against a plain one.

use super::*;
use crate::Picture;
use parlor_core::Random;
use parlor_core::solver::{Checks, Unlimited};

/// Tries every piece in every orientation on the first empty square.
fn plain(space: Board, unused: &[Piece], laid: &mut Tiling, found: &mut Vec<Tiling>) {
    let Some(at) = space.squares().min() else {
        found.push(laid.clone());
        found.last_mut().unwrap().sort();
        return;
    };
    for &piece in unused {
        for placement in (0..piece.orientations()).map(|orientation| Placement { piece, orientation, at }) {
            if placement.squares().iter().all(|&square| space.contains(square)) {
                let others: Vec<_> = unused.iter().copied().filter(|&other| other != piece).collect();
                laid.push(placement);
                plain(space.without(placement.squares()), &others, laid, found);
                laid.pop();
            }
        }
    }
}

/// The twelve pieces heaped up at random, near the middle of the largest board.
fn heap(random: &mut Random) -> (Board, Tiling) {
    let frame = Board::rectangle(20, 20).unwrap();
    let (mut pieces, mut free, mut tiling) = (Piece::ALL, frame, Vec::new());
    random.shuffle(&mut pieces);
    for piece in pieces {
        let orientation = random.below(piece.orientations().into()) as u8;
        let places = frame.squares().map(|at| Placement { piece, orientation, at });
        let spread =
            |place: &Placement| place.squares().map(|at| i32::from(at.x - 9).pow(2) + i32::from(at.y - 9).pow(2));
        let fitting = places.filter(|place| place.squares().iter().all(|&square| free.contains(square)));
        tiling.extend(fitting.min_by_key(|place| spread(place).iter().sum::<i32>()));
        free = free.without(tiling.last().unwrap().squares());
    }
    (frame.without(free.squares()), tiling)
}

fn assert_agree(board: &Board, placed: &[Placement]) {
    let unused: Vec<_> = Piece::ALL.into_iter().filter(|&piece| placed.iter().all(|it| it.piece != piece)).collect();
    let mut expected = Vec::new();
    plain(board.without(placed.iter().flat_map(|it| it.squares())), &unused, &mut Vec::new(), &mut expected);
    let mut found = Search::around(board, placed).all(&mut Unlimited).unwrap();
    expected.sort();
    found.sort();
    assert!(!found.is_empty());
    assert_eq!(found, expected, "{:#?}", board.rows(placed));
}

#[test]
fn ragged_boards_have_the_tilings_that_a_plain_search_finds() {
    let mut random = Random::new(4);
    for round in 0..40 {
        let (board, mut tiling) = heap(&mut random);
        random.shuffle(&mut tiling);
        assert_agree(&board, &tiling[..if round < 3 { 0 } else { 3 + round % 10 }]);
    }
}

#[test]
fn symmetric_positions_have_the_tilings_that_a_plain_search_finds() {
    let board = Board::rectangle(20, 3).unwrap();
    assert_agree(&board, &[]);
    let tiling = Search::new(&board).distinct(&mut Unlimited).unwrap().remove(0);
    let u_and_x: Vec<_> = tiling.into_iter().filter(|it| matches!(it.piece, Piece::U | Piece::X)).collect();
    assert_eq!(Search::around(&board, &u_and_x).symmetries(), 2);
    assert_agree(&board, &u_and_x);
}

#[test]
fn the_published_counts_are_found() {
    let holed = Picture::read(&["########\n".repeat(3), "###..###\n".repeat(2), "########\n".repeat(3)].concat());
    let rectangles = [(20, 3, 2), (4, 15, 368), (12, 5, 1010), (10, 6, 2339), (8, 8, 0), (5, 5, 0)];
    let boards = rectangles.map(|(width, height, count)| (Board::rectangle(width, height).unwrap(), count));
    for (board, count) in boards.into_iter().chain([(holed.unwrap().board, 65)]) {
        assert_eq!(Search::new(&board).distinct(&mut Unlimited).unwrap().len(), count);
    }
}

#[test]
fn a_search_stops_when_it_is_told_to() {
    assert_eq!(Search::new(&Board::rectangle(10, 6).unwrap()).all(&mut Checks(3)), Err(Unsolved::Limit));
}
