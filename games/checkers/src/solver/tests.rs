//! The fast generator, the search and the endgame table, each against a slow, plain one.

use super::board::{Board, Ply};
use super::endgame::{self, Material, plies_left};
use super::node::{LONGEST_LULL, Node};
use super::{evaluation, perft};
use crate::fen;
use crate::{Piece, Square, paths};
use parlor_core::Random;
use parlor_core::solver::Unlimited;
use parlor_core::two_players::Side;
use parlor_search::{Limits, WIN, plies_to_end, search};
use std::collections::HashMap;

/// Up to this many pieces a side, scattered at random.
fn scattered(random: &mut Random, most: u32) -> Board {
    let mut board = Board { own: 0, other: 0, kings: 0, is_blacks_turn: random.below(2) == 0 };
    let mut squares: Vec<_> = Square::all().collect();
    random.shuffle(&mut squares);
    for side in [Side::First, Side::Second] {
        for square in squares.split_off(squares.len() - 1 - random.below(most) as usize) {
            board.put(square, Some(Piece { side, is_king: square.crowns(side) || random.below(3) == 0 }));
        }
    }
    board
}

/// The positions that follow, found and made square by square.
fn plain_children(board: &Board) -> Vec<Board> {
    let child = |path: Vec<Square>| {
        let (mut child, piece, to) = (*board, board.piece(path[0]).unwrap(), path[path.len() - 1]);
        paths::jumped(&path).chain([path[0]]).for_each(|square| child.put(square, None));
        child.put(to, Some(Piece { is_king: piece.is_king || to.crowns(piece.side), ..piece }));
        child.passed()
    };
    paths::legal(board).into_iter().map(child).collect()
}

fn plain_perft(board: &Board, depth: u32) -> u64 {
    if depth == 0 { 1 } else { plain_children(board).iter().map(|child| plain_perft(child, depth - 1)).sum() }
}

/// The score of a win or a loss within `depth` plies, or else 0.
fn plain_score(board: &Board, depth: u32) -> i32 {
    let score = |child| if depth == 0 { 0 } else { -plain_score(child, depth - 1) };
    plain_children(board).iter().map(score).map(|score| score - score.signum()).max().unwrap_or(-WIN)
}

#[test]
fn the_fast_moves_and_counts_are_the_plain_ones() {
    let mut random = Random::new(1);
    for _ in 0..3000 {
        let board = scattered(&mut random, 12);
        let (mut fast, mut plain) = (Vec::new(), plain_children(&board));
        board.each_move(|ply| fast.push(board.after(ply)));
        [&mut fast, &mut plain].iter_mut().for_each(|boards| boards.sort_by_key(Board::key));
        assert_eq!(fast, plain, "{}", fen::write(&board));
        for depth in 0..4 {
            let counts = [perft::count(&board, depth), perft::count_anywhere(&board, depth)];
            assert_eq!(counts, [plain_perft(&board, depth); 2], "{}", fen::write(&board));
        }
    }
}

#[test]
fn the_evaluation_is_the_same_for_both_colours_and_on_every_processor() {
    let mut random = Random::new(2);
    for board in (0..2000).map(|_| scattered(&mut random, 12)) {
        let scores = [evaluation::evaluate(&board.mirrored()), evaluation::evaluate_anywhere(&board)];
        assert_eq!(scores, [evaluation::evaluate(&board); 2], "{}", fen::write(&board));
    }
}

#[test]
fn the_search_finds_every_short_win_and_claims_no_false_one() {
    endgame::prepare(&Board::START, &mut Unlimited).unwrap();
    let (mut random, mut decided) = (Random::new(3), 0);
    for board in (0..600).map(|_| scattered(&mut random, 2)) {
        let node = Node { board, quiet_plies: 0, has_table: false };
        let Ok(found) = search(&node, &[], Limits::effort(20_000, 1), &mut Unlimited) else { continue };
        let (plain, table) = (plain_score(&board, 5), plies_left(&board).map(u32::from));
        assert_eq!(table.filter(|&plies| plies <= 5), plies_to_end(plain), "{}", fen::write(&board));
        assert!(plain == 0 || found.score == plain, "{}", fen::write(&board));
        if let Some(claimed) = plies_to_end(found.score) {
            assert!(table.is_some_and(|plies| plies <= claimed && plies % 2 == claimed % 2), "{}", fen::write(&board));
            decided += 1;
        }
    }
    assert!(decided > 100);
}

/// Only one table has every entry follow from those of the next positions, so this checks the whole method.
#[test]
fn each_entry_of_the_table_follows_from_the_next_ones() {
    endgame::prepare(&Board::START, &mut Unlimited).unwrap();
    let (mut count, mut longest) = (0_u32, 0);
    let mut check = |board: Board| {
        (count, longest) = (count + 1, longest.max(plies_left(&board).unwrap_or(0)));
        if count.is_multiple_of(13) {
            let next: Vec<_> = plain_children(&board).iter().map(plies_left).collect();
            let win = next.iter().flatten().filter(|&plies| plies % 2 == 0).min().map(|plies| plies + 1);
            let loss = next.iter().try_fold(0, |longest, &plies| Some((plies? + 1).max(longest)));
            assert_eq!(plies_left(&board), win.or(loss), "{}", fen::write(&board));
        }
        Ok(())
    };
    Material::all().into_iter().for_each(|mix| mix.each_position(&mut check).unwrap());
    assert_eq!(longest, 109);
}

/// The most quiet plies that the loser can bring about in a row, against a winner that plays the shortest wins.
fn longest_lull(board: &Board, known: &mut HashMap<u64, u8>) -> u8 {
    let plies = plies_left(board).unwrap();
    if plies <= 10 {
        return plies;
    }
    if let Some(&lull) = known.get(&board.key()) {
        return lull;
    }
    let mut lull = 0;
    board.each_move(|ply: Ply| {
        let child = board.after(ply);
        if ply.taken == 0
            && board.kings & ply.from != 0
            && (plies.is_multiple_of(2) || plies_left(&child) == Some(plies - 1))
        {
            lull = lull.max(1 + longest_lull(&child, known));
        }
    });
    known.insert(board.key(), lull);
    lull
}

#[test]
fn no_win_in_the_table_runs_into_the_forty_move_rule() {
    endgame::prepare(&Board::START, &mut Unlimited).unwrap();
    let (mut known, mut longest) = (HashMap::new(), 0);
    let mut check = |board: Board| {
        if plies_left(&board).is_some_and(|plies| plies > LONGEST_LULL) {
            longest = longest.max(1 + longest_lull(&board, &mut known));
        }
        Ok(())
    };
    Material::all().into_iter().for_each(|mix| mix.each_position(&mut check).unwrap());
    assert_eq!(longest, LONGEST_LULL);
}

/// Whether the side to move can win within this many plies, by the rules themselves.
fn wins_within(game: &crate::Draughts, plies: u32) -> bool {
    use parlor_core::{Rules, State};
    let after = |game: &crate::Draughts, mv| {
        let mut game = game.clone();
        game.play(&mv).unwrap();
        game
    };
    game.legal_moves().into_iter().map(|mv| after(game, mv)).any(|next| match next.status().state {
        State::Playing => {
            plies > 2 && next.legal_moves().into_iter().all(|mv| wins_within(&after(&next, mv), plies - 2))
        }
        state => state == State::Won,
    })
}

#[test]
fn short_wins_among_repeated_positions_are_those_that_the_rules_allow() {
    use parlor_core::Rules;
    let (mut random, mut spoiled) = (Random::new(5), 0);
    for _ in 0..4000 {
        let mut board = scattered(&mut random, 1);
        board.kings = board.own | board.other;
        let mut game = crate::Draughts::on(board);
        for _ in 0..random.below(24) {
            let moves: Vec<_> = game.legal_moves().into_iter().take(2).collect();
            random.choose(&moves).into_iter().for_each(|mv| drop(game.play(mv)));
        }
        if game.status().is_over() || game.seen_twice().is_empty() {
            continue;
        }
        let (_, findings) = parlor_search::think::<Node>(&game, Limits::NONE, &mut Unlimited).unwrap();
        let claimed = plies_to_end(findings.score).filter(|_| findings.score > 0);
        assert_eq!(claimed.is_some_and(|plies| plies <= 9), wins_within(&game, 9), "{game:?}");
        spoiled += u32::from(plies_left(&game.board).filter(|plies| plies % 2 == 1).map(u32::from) != claimed);
    }
    assert!(spoiled > 0, "no win was changed by a repetition");
}
