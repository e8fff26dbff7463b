use crate::PUZZLE;
use crate::play::{game, press};
use parlor_core::solver::Unlimited;
use parlor_core::{Coach, Component, Random};
use parlor_sudoku::{Recipe, Solutions, Sudoku, SudokuCoach, Topic};
use serde_json::json;

fn message(game: &Component<Sudoku>) -> String {
    game.panel().message.unwrap().text
}

#[test]
fn each_drill_has_its_technique_as_the_next_step_and_takes_it_as_the_answer() {
    let (mut game, mut count) = (game(PUZZLE, json!({})), 0);
    for topic in Topic::all().filter(|topic| !topic.name().starts_with("Direct")) {
        if let Err(refusal) = game.drill(topic.name()) {
            assert!(refusal.to_string().starts_with("There are drills for"), "{refusal}");
            continue;
        }
        let hint = SudokuCoach::default().hint(game.rules(), &mut Unlimited).unwrap();
        assert_eq!(hint.detail["technique"], topic.name());
        assert!(game.panel().about[0].starts_with(topic.name()));
        game.play_text(&hint.mv).unwrap();
        assert!(message(&game).starts_with("Yes. "), "{}: {}", topic.name(), message(&game));
        count += 1;
    }
    assert_eq!(
        (count, press(&mut game, "cancel"), game.export().replace('\n', "")),
        (30, "Back in the game.".into(), PUZZLE.into())
    );
}

#[test]
fn a_wrong_answer_is_taken_back_and_a_colour_is_only_a_note() {
    let mut game = game(PUZZLE, json!({}));
    game.drill("x-wing").unwrap();
    let Ok(Solutions::One(solution)) = game.rules().solutions(parlor_sudoku::Goal::First, &mut Unlimited) else {
        panic!()
    };
    let open = game.rules().digits().iter().position(|&digit| digit == 0).unwrap();
    game.set_cursor(game.rules().layout().cell(open).to_string());
    press(&mut game, "color_2");
    let before = game.rules().clone();
    assert!(press(&mut game, &format!("digit_{}", solution[open])).starts_with("Nothing rules"));
    assert!(*game.rules() == before && game.panel().buttons.iter().any(|button| button.keypad));
    assert!(press(&mut game, "answer").starts_with("Remove") && game.panel().lesson.unwrap().settled);
    press(&mut game, "learn");
    assert!(game.drill_topic() == Some("X-wing") && game.rules().givens() != before.givens());
}

#[test]
fn a_technique_that_a_hint_names_comes_back_as_a_drill() {
    let mut game = game(PUZZLE, json!({}));
    assert!(press(&mut game, "hint practise").starts_with("There is nothing to practise"));
    assert!(press(&mut game, "hint practise").starts_with("Hidden single: find it"));
    let hint = SudokuCoach::default().hint(game.rules(), &mut Unlimited).unwrap();
    game.play_text(&hint.mv).unwrap();
    assert!(press(&mut game, "learn").ends_with("comes back in 3 days."));
}

#[test]
fn a_puzzle_made_to_order_has_that_technique_as_its_hardest() {
    for name in ["Last cell", "naked pair", "SKYSCRAPER", "XY-chain"] {
        let topic: Topic = name.parse().unwrap();
        let board = Recipe::default().generate_needing(topic, &mut Random::new(1)).unwrap().0;
        let Ok(Solutions::One(explanation)) = board.explain(&mut Unlimited) else { panic!("not unique") };
        assert_eq!(explanation.hardest().unwrap().technique(), topic.name());
    }
}
