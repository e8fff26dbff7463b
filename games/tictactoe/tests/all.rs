//! The whole 3×3 tree against a plain minimax, and larger boards by example.

use parlor_core::solver::Unlimited;
use parlor_core::two_players::{Level, Side};
use parlor_core::{Coach, Component, Game, Input, Rules, State};
use parlor_tictactoe::{Grid, Setup, Square, TicTacToe, TicTacToeCoach};
use serde_json::{Value, json};
use std::collections::BTreeMap;

fn empty(size: usize, run: usize) -> Grid {
    Grid::start(&Setup::empty(size, run)).unwrap()
}

fn after(grid: &Grid, square: Square) -> Grid {
    let mut grid = grid.clone();
    grid.play(&square).unwrap();
    grid
}

fn create(properties: Value) -> Component<TicTacToe> {
    Component::create(properties.as_object().unwrap(), 0).unwrap()
}

fn reply(grid: &Grid, level: u32, seed: u64) -> Square {
    let mut adviser = TicTacToeCoach::new(Level::nearest(level));
    Coach::<Grid>::seed(&mut adviser, seed);
    adviser.reply(grid, &mut Unlimited).unwrap()
}

/// Every position that play can reach, with the number of games that go on from it, and its value to the side to
/// move: 0 for a draw, or 100 less the plies to the end, negated for a loss.
#[derive(Default)]
struct Tree(BTreeMap<String, (Grid, u64, i32)>);

impl Tree {
    fn walk(&mut self, grid: &Grid) -> (u64, i32) {
        if let Some(&(_, games, value)) = self.0.get(&grid.position()) {
            return (games, value);
        }
        let replies = grid.legal_moves().into_iter().map(|square| self.walk(&after(grid, square)));
        let choices = replies.map(|(games, value)| (games, value.signum() - value));
        let ending = (1, if grid.status().state == State::Won { -100 } else { 0 });
        let (games, value) = choices.reduce(|a, b| (a.0 + b.0, a.1.max(b.1))).unwrap_or(ending);
        self.0.insert(grid.position(), (grid.clone(), games, value));
        (games, value)
    }

    /// Checks the coach's label on every empty square of a position.
    fn check_labels(&mut self, grid: &Grid) {
        let outlook = TicTacToeCoach::new(Level::default()).outlook(grid, &mut Unlimited).unwrap();
        assert!(outlook.proved, "{}", grid.position());
        for square in grid.legal_moves() {
            let (result, moves) = match self.walk(&after(grid, square)).1 {
                0 => ("draw", grid.legal_moves().len().div_ceil(2) as i32),
                value @ ..0 => ("win", (100 + value) / 2 + 1),
                value => ("loss", (101 - value) / 2),
            };
            let label = &outlook.detail[square.to_string()];
            assert_eq!(*label, json!({ "result": result, "moves": moves }), "{square} in {}", grid.position());
        }
    }
}

#[test]
fn the_tree_has_255168_games_and_5478_positions_and_the_coach_labels_them_all() {
    let mut tree = Tree::default();
    assert_eq!((tree.walk(&empty(3, 3)), tree.0.len()), ((255_168, 0), 5478));
    for grid in tree.0.values().map(|entry| entry.0.clone()).collect::<Vec<_>>() {
        tree.check_labels(&grid);
    }
}

#[test]
fn the_perfect_player_never_loses_and_wins_as_fast_as_it_can() {
    let mut tree = Tree::default();
    tree.walk(&empty(3, 3));
    for (seed, (grid, _, value)) in (0..).zip(tree.0.values()).filter(|(_, entry)| !entry.0.status().is_over()) {
        let left = tree.0[&after(grid, reply(grid, 8, seed)).position()].2;
        assert_eq!(left.signum() - left, *value, "{} with seed {seed}", grid.position());
    }
}

#[test]
fn four_by_four_is_labelled_exactly() {
    let opening = TicTacToeCoach::new(Level::default()).outlook(&empty(4, 4), &mut Unlimited).unwrap();
    assert_eq!(opening.detail.to_string().matches("draw").count(), 16);
    for seed in 0..6 {
        let mut grid = empty(4, 4);
        for ply in 0..7 {
            grid = after(&grid, reply(&grid, 1, 10 * seed + ply));
        }
        Tree::default().check_labels(&grid);
    }
}

#[test]
fn each_careless_level_loses_less_often_than_the_one_below() {
    let is_lost = |level, seed: u64| {
        let mut grid = empty(3, 3);
        for ply in 0..9 {
            if !grid.status().is_over() {
                grid = after(&grid, reply(&grid, if ply % 2 == 0 { 8 } else { level }, 10 * seed + ply));
            }
        }
        grid.status().state == State::Won
    };
    let losses = [1, 2, 3, 4, 5, 6, 7].map(|level| (0..150).filter(|&seed| is_lost(level, seed)).count());
    assert!(losses.is_sorted_by(|lower, higher| lower > higher) && losses[6] == 0, "{losses:?}");
}

#[test]
fn five_in_a_row_is_blocked_and_completed() {
    let mut grid = empty(15, 5);
    for square in ["g8", "a1", "h8", "o1", "i8"] {
        grid = after(&grid, square.parse().unwrap());
    }
    assert!(["f8", "j8"].contains(&reply(&grid, 7, 0).to_string().as_str()), "an open three must be blocked");
    grid = after(&grid, "a15".parse().unwrap());
    for _ in 0..3 {
        grid = after(&grid, reply(&grid, 7, 0));
    }
    assert_eq!((grid.status().winner.as_deref(), grid.to_move()), (Some("X"), Some(Side::Second)));
}

#[test]
fn a_click_is_answered_and_the_outlook_labels_the_squares() {
    let mut game = create(json!({ "o": "computer", "level": 8, "live_outlook": true }));
    game.input(&Input::Click { target: Some("a1".into()) }).unwrap();
    game.run_jobs(&mut Unlimited);
    assert_eq!(game.rules().position(), "X../.O./...");
    assert_eq!(game.scene().target("c3").unwrap().label, "c3: empty, draw in 4");
    assert!(TicTacToe::text(&game).starts_with("   a b c\n 1 X . .\n 2 . O .\n 3 . . .\nb1: draw in 4\n"));
    assert_eq!(game.play_text("b2").unwrap_err().to_string(), "Square b2 is taken.");
    assert_eq!(game.play_text("d1").unwrap_err().to_string(), "Square d1 is off the board.");
}

#[test]
fn the_size_and_the_row_follow_each_other_unless_both_are_given() {
    let shape = |properties| ["size", "run"].map(|name| create(Value::clone(&properties)).get()[name].clone());
    assert_eq!(shape(json!({ "size": 15 })), [15, 5]);
    assert_eq!(shape(json!({ "run": 5 })), [5, 5]);
    assert_eq!(shape(json!({ "size": 9, "run": 3 })), [9, 3]);
    assert!(Component::<TicTacToe>::create(json!({ "size": 3, "run": 5 }).as_object().unwrap(), 0).is_err());
}

#[test]
fn files_round_trip_and_impossible_boards_are_refused() {
    let mut game = create(json!({}));
    game.open("A puzzle\r\nx | - | - | -\r\n. o . .\r\n\r\n....\r\n....\r\n3 in a row\r\n").unwrap();
    assert_eq!(game.export(), "X...\n.O..\n....\n....\n3 in a row\n");
    game.open(&game.export()).unwrap();
    for (board, cause) in [("XX./.../...", "X moves first"), ("XXX/OOO/...", "went on"), ("X../..../...", "row 2")] {
        assert!(game.open(board).unwrap_err().to_string().contains(cause), "{board}");
    }
    assert_eq!(game.rules().position(), "X.../.O../..../....");
}
