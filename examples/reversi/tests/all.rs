//! The rules against known counts, and the game as a player meets it.

use parlor_core::solver::Unlimited;
use parlor_core::two_players::Side;
use parlor_core::{Component, Input, Random, Rules};
use reversi::{Board, Move, Reversi};
use serde_json::json;
use std::io::Write;
use std::process::{Command, Stdio};

fn perft(board: &Board, depth: u32) -> usize {
    let after = |mv: &Move| {
        let mut next = *board;
        next.play(mv).unwrap();
        perft(&next, depth - 1)
    };
    if depth == 1 { board.legal_moves().len() } else { board.legal_moves().iter().map(after).sum() }
}

#[test]
fn the_moves_from_the_start_come_to_the_known_counts() {
    let counts: Vec<_> = (1..=6).map(|depth| perft(&Board::start(&()).unwrap(), depth)).collect();
    assert_eq!(counts, [4, 12, 56, 244, 1396, 8200]);
}

#[test]
fn the_shortest_game_is_won_in_nine_moves() {
    let mut game = Component::<Reversi>::new(Default::default(), 0).unwrap();
    assert_eq!(game.play_text("a1").unwrap_err().cause().as_str(), "turns_nothing");
    for square in "e6 f4 e3 f6 g5 d6 e7 f5 c5".split(' ') {
        game.activate(square).unwrap();
    }
    assert_eq!((game.status().winning_side, &*game.status().reason), (Some(Side::First), "Black wins, 13–0."));
}

#[test]
fn the_computer_beats_random_play_and_undo_returns_to_the_persons_turn_past_any_passes() {
    let mut passes = 0;
    for seed in 0..4 {
        let properties = json!({ "white": "computer", "level": 4 });
        let mut game = Component::<Reversi>::create(properties.as_object().unwrap(), seed).unwrap();
        let (mut random, mut turns) = (Random::new(seed), Vec::new());
        while let Some(&mv) = random.choose(&game.rules().legal_moves()) {
            turns.push(game.rules().position());
            game.play(mv).unwrap();
            game.run_jobs(&mut Unlimited);
        }
        assert_eq!(game.status().winning_side, Some(Side::Second));
        passes += game.session().played().iter().filter(|&&mv| mv == Move::Pass).count();
        while let Some(position) = turns.pop() {
            game.input(&Input::action("undo")).unwrap();
            assert_eq!(game.rules().position(), position);
        }
    }
    assert!(passes > 0);
}

#[test]
fn the_program_plays_and_hints_line_by_line() {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_reversi"));
    command.args(["play", "reversi", "--plain", "--white", "person"]).env("PARLOR_HOME", home.path());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"d3\nhint\n").unwrap();
    let said = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(said.contains("Black plays d3, turning 1 disc.") && said.contains(": it leaves the other side"), "{said}");
}
