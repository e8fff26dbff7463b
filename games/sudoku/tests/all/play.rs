use crate::{PUZZLE, SOLUTION};
use parlor_core::coach::Verdict;
use parlor_core::job::Question;
use parlor_core::solver::Unlimited;
use parlor_core::{Component, Input, Rules, State};
use parlor_sudoku::Sudoku;
pub use parlor_testing::play;
use serde_json::{Value, json};

pub fn game(puzzle: &str, properties: Value) -> Component<Sudoku> {
    let mut game = Component::create(properties.as_object().unwrap(), 0).unwrap();
    game.open(puzzle).unwrap();
    game
}

/// Does some actions, and gives the message after them.
pub fn press(game: &mut Component<Sudoku>, actions: &str) -> String {
    for action in actions.split(' ') {
        game.input(&Input::action(action)).unwrap();
        game.run_jobs(&mut Unlimited);
    }
    game.panel().message.map(|message| message.text).unwrap_or_default()
}

pub fn label(game: &Component<Sudoku>, cell: &str) -> String {
    game.scene().target(cell).unwrap().label.split_once(": ").unwrap().1.to_owned()
}

#[test]
fn givens_are_locked() {
    assert_eq!(
        game(PUZZLE, json!({})).play_text("r1c3 4").unwrap_err().to_string(),
        "r1c3 is a given, and cannot be changed."
    );
}

#[test]
fn pencil_marks_come_back_when_a_wrong_digit_is_corrected() {
    let mut game = game(PUZZLE, json!({ "candidates": "none" }));
    play(&mut game, "r1c2+78 r1c1=8");
    assert_eq!(label(&game, "r1c2"), "empty, pencilled 7");
    play(&mut game, "r1c1=9");
    assert_eq!(label(&game, "r1c2"), "empty, pencilled 7, 8");
}

#[test]
fn a_candidate_that_is_ruled_out_stays_out_through_moves_undo_and_saves() {
    let mut game = game(PUZZLE, json!({ "candidates": "all" }));
    assert_eq!(label(&game, "r1c1"), "empty, candidates 1, 2, 7, 8, 9");
    press(&mut game, "pencil digit_2");
    play(&mut game, "r1c2=8");
    let mut game = Component::<Sudoku>::load(&game.save(), 0).unwrap();
    assert_eq!(label(&game, "r1c1"), "empty, candidates 1, 7, 9");
    game.undo().unwrap();
    assert_eq!(label(&game, "r1c1"), "empty, candidates 1, 7, 8, 9");
}

#[test]
fn candidates_follow_the_pointer_and_otherwise_the_cursor() {
    let mut game = game(PUZZLE, json!({}));
    let showing = |game: &Component<Sudoku>| {
        game.scene()
            .targets
            .into_iter()
            .filter(|target| target.label.contains("candidates"))
            .map(|target| target.id)
            .collect::<Vec<_>>()
    };
    game.input(&Input::Hover { target: Some("r9c1".into()) }).unwrap();
    assert_eq!(showing(&game), ["r9c1"]);
    press(&mut game, "right");
    assert_eq!(showing(&game), ["r1c2"]);
}

#[test]
fn clashes_are_marked_at_once_or_when_the_grid_is_full() {
    let mut eager = game(PUZZLE, json!({}));
    assert_eq!(press(&mut eager, "digit_5"), "That clashes: box 1 has a 5 at r1c3.");
    assert_eq!([label(&eager, "r1c1"), label(&eager, "r1c3")], ["5, clashes", "5, given, clashes"]);

    let mut patient = game(&format!("..{}", &SOLUTION[2..]), json!({ "clashes": "when_full" }));
    assert_eq!((press(&mut patient, "digit_5"), label(&patient, "r1c1")), ("5 in r1c1.".into(), "5".into()));
    play(&mut patient, "r1c2=8");
    assert_eq!((label(&patient, "r1c1"), patient.rules().status().state), ("5, clashes".into(), State::Playing));
}

#[test]
fn a_hint_tells_where_then_how_then_what() {
    let mut game = game(PUZZLE, json!({}));
    assert_eq!(press(&mut game, "hint"), "Look at box 5. Ask again for more.");
    assert!(press(&mut game, "hint").starts_with("Hidden single"));
    assert!(press(&mut game, "hint").contains("no other cell in box 5"));
    while game.rules().blanks() > 0 {
        press(&mut game, "hint");
    }
    assert_eq!(game.rules().position(), SOLUTION);
}

#[test]
fn the_coach_finds_a_legal_but_wrong_digit_and_rewinds_to_it() {
    let mut game = game(PUZZLE, json!({ "live_outlook": true }));
    play(&mut game, "r9c9=1 r1c1=7 r5c5=4 r4c1=6");
    assert!(press(&mut game, "hint").starts_with("The 7 in r1c1 is wrong"));
    assert_eq!(game.outlook().map(|outlook| (outlook.verdict, outlook.proved)), Some((Verdict::Lost, true)));
    press(&mut game, "review");
    assert_eq!(game.panel().review.unwrap().notes.iter().map(|note| note.mv.as_str()).collect::<Vec<_>>(), ["r1c1=7"]);
    assert_eq!(press(&mut game, "rewind"), "Took back 3 moves, to just before r1c1=7. From here you can still win.");
    assert_eq!(game.outlook().unwrap().verdict, Verdict::Winnable);
    press(&mut game, "redo solve");
    assert_eq!(game.rules().position(), SOLUTION);
}

#[test]
fn any_completion_of_an_ambiguous_puzzle_wins() {
    let ambiguous = "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";
    let mut endings = std::collections::HashSet::new();
    for mv in game(ambiguous, json!({})).rules().legal_moves().into_iter().step_by(2) {
        let mut game = game(ambiguous, json!({}));
        assert!(game.panel().message.unwrap().text.contains("several solutions"));
        game.play(mv).unwrap();
        game.ask(Question::Solve);
        game.run_jobs(&mut Unlimited);
        assert_eq!(game.rules().status().state, State::Won);
        endings.insert(game.rules().position());
    }
    assert!((2..=6).contains(&endings.len()));
}

#[test]
fn a_typed_puzzle_is_checked_before_it_is_locked() {
    let mut game = game(PUZZLE, json!({}));
    assert!(press(&mut game, "own_puzzle digit_4 digit_4 lock").contains("r1c1 and r1c2 are both 4"));
    press(&mut game, "restart");
    for cell in PUZZLE.chars() {
        press(&mut game, &if cell == '.' { "erase".into() } else { format!("digit_{cell}") });
    }
    assert_eq!(press(&mut game, "lock"), "Locked. The puzzle has exactly one solution.");
    assert_eq!(game.export().replace('\n', ""), PUZZLE);
}

#[test]
fn a_files_progress_becomes_moves() {
    let rows: Vec<_> = (0..9).map(|row| &PUZZLE[9 * row..][..9]).collect();
    let game = game(&format!("{}\n\nI009\nE01007\n", rows.join("\n")), json!({ "candidates": "all" }));
    assert_eq!([label(&game, "r1c1"), label(&game, "r1c2")], ["9", "empty, candidates 1, 8"]);
}

#[test]
fn the_keypad_shows_the_marks_that_it_would_take_away() {
    let pressed = |game: &Component<Sudoku>| -> String {
        let keys = game.panel().buttons.into_iter().filter(|key| key.keypad && key.pressed == Some(true));
        keys.map(|key| key.label).collect()
    };
    let mut game = game(PUZZLE, json!({ "candidates": "none" }));
    play(&mut game, "r1c2+78");
    game.input(&Input::Click { target: Some("r1c2".into()) }).unwrap();
    assert_eq!(pressed(&game), "");
    press(&mut game, "pencil");
    assert_eq!(pressed(&game), "78");
    press(&mut game, "digit_7");
    assert_eq!(pressed(&game), "8");
}

#[test]
fn a_few_marks_are_drawn_large_in_a_large_grid() {
    let mut game = game(&format!("1G{}", ".".repeat(254)), json!({ "candidates": "none" }));
    play(&mut game, "r2c5+234");
    let scene = serde_json::to_string(&game.scene()).unwrap();
    for digit in 2..=4 {
        assert!(scene.contains(&format!(r#""text":"{digit}","size":25.0"#)), "{digit}");
    }
}
