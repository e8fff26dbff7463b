use crate::play::{game, label, play, press};
use parlor_core::solver::Unlimited;
use parlor_core::{Component, Input, Random, Rules, State};
use parlor_sudoku::{Board, Goal, Reader, Solutions, Sudoku};
use serde_json::json;

const KILLER: &str = "size 4\ncage 3 r1c1 r1c2\ncage 7 r1c3-r1c4\ngivens\n....\n3...\n...1\n2...\n";

fn fault(text: &str) -> String {
    text.parse::<Board>().unwrap_err().to_string()
}

fn select(game: &mut Component<Sudoku>, cells: &str) {
    cells.split(' ').for_each(|cell| game.input(&Input::Click { target: Some(cell.into()) }).unwrap());
}

#[test]
fn every_layout_is_dealt_saved_exported_and_finished_by_hints() {
    let kinds = ["classic", "diagonal", "jigsaw", "killer"];
    let small = ["4x4", "6x6", "9x9"].into_iter().flat_map(|size| kinds.map(|layout| (size, layout)));
    for (size, layout) in small.chain([("12x12", "jigsaw"), ("16x16", "classic")]) {
        let properties = json!({ "size": size, "layout": layout });
        let dealt = Component::<Sudoku>::create(properties.as_object().unwrap(), 5).unwrap();
        assert_eq!(&dealt.export().parse::<Board>().unwrap(), dealt.rules(), "{size} {layout}");
        assert_eq!(&dealt.rules().to_string().parse::<Board>().unwrap(), dealt.rules());
        let mut game = Component::<Sudoku>::load(&dealt.save(), 0).unwrap();
        while game.rules().blanks() > 0 {
            press(&mut game, "hint");
        }
        let game = Component::<Sudoku>::load(&game.save(), 0).unwrap();
        assert_eq!(game.rules().status().state, State::Won, "{size} {layout}");
    }
}

#[test]
fn a_cage_repeats_no_digit_and_a_broken_rule_is_named() {
    // The two cells share no other house, so 1 and 1 would do but for the cage.
    assert!(fault("size 4 cage 2 r1c1 r3c3").ends_with("the cage at r1c1 cannot make 2 without repeating a digit"));
    let solutions = "size 4 cage 4 r1c1 r3c3 givens 2...............".parse::<Board>().unwrap();
    assert_eq!(solutions.solutions(Goal::First, &mut Unlimited), Ok(Solutions::None));
    let mut apart = game("size 4 cage 4 r1c1 r3c3 givens ...............4", json!({}));
    play(&mut apart, "r1c1=2 r3c3=2");
    assert_eq!(apart.panel().message.unwrap().text, "That clashes: the cage at r1c1 has a 2 at r1c1.");
    let mut killer = game(KILLER, json!({}));
    play(&mut killer, "r1c1=1 r1c2=4");
    assert_eq!(killer.panel().message.unwrap().text, "That clashes: the cage at r1c1 must add up to 3, not 5.");
    assert_eq!(label(&killer, "r1c2"), "4, clashes, in the cage at r1c1 of sum 3");
}

#[test]
fn other_programs_lines_give_the_layouts_that_they_describe() {
    let (blanks, rows) = (".".repeat(81), (0..81).map(|cell| (cell / 9).to_string()).collect::<String>());
    let jigsaw = format!("size 9 regions {rows} givens 5{}", &blanks[1..]);
    let sumocue: String = (0..81).map(|cell| format!("={}J{}", if cell == 0 { 5 } else { 0 }, cell / 9)).collect();
    let row_cages: String = (1..=9).map(|row| format!(" cage 45 r{row}c1-r{row}c9")).collect();
    let cases = [
        ("2x2x:1b4l".into(), "size 4 diagonals givens 1..4............".into()),
        ("2x3:6zi".into(), format!("6{}", &blanks[..35])),
        ("4j:p,l____________".into(), "size 4 regions aaaabbbbccccdddd".into()),
        ("2x2k:p,a_______________________,3o".into(), "size 4 cage 3 r1c1 r1c2".into()),
        (format!("3x3:d:k:769:769:{}", "0:".repeat(79)), "size 9 diagonals cage 3 r1c1 r1c2".into()),
        ("j<<<<<<<<".repeat(9), format!("size 9{row_cages}")),
        (format!("SumoCueV1{sumocue}"), jigsaw.clone()),
        (format!("5{} {rows}", &blanks[1..]), jigsaw),
    ];
    let mut random = Random::new(1);
    for (line, own) in cases {
        assert_eq!(line.parse::<Board>().unwrap(), own.parse().unwrap(), "{line}");
        for text in [&line, &own].into_iter().cycle().take(300) {
            let mut bytes = text.clone().into_bytes();
            let place = random.below(bytes.len() as u32) as usize;
            bytes.splice(place..place + random.below(2) as usize, random.choose(b"\n,:z_9<^\xc3 0xj").copied());
            assert!(Reader::new(&bytes[..]).count() <= 3);
        }
    }
}

#[test]
fn a_fault_in_a_layout_names_its_line_and_costs_one_puzzle() {
    let cases = [
        ("size 4\nhouse r1c1 r5c1\ngivens\n....\n....\n....\n....", "line 2: expected a cell of the grid"),
        ("size 40", "line 1: a grid has 4 to 16 rows, not 40"),
        ("size 4\nregions aaaa bbbb cccc dddc", "line 1: the region at r3c1 has 5 cells, and needs 4"),
        ("size 4\ncage 3 r1c1 r1c2\ncage 4 r1c2 r1c3", "line 1: the cage at r1c2 overlaps another"),
        ("size 4 givens 1234", "line 1: this puzzle needs 16 cells, and has 4"),
        ("size 4 diagonals givens 1..............1", "line 1: r1c1 and r4c4 are both 1 in the falling diagonal"),
    ];
    for (text, expected) in cases {
        let found: Vec<_> = Reader::new(format!("{text}\n{KILLER}Another\n{KILLER}").as_bytes()).collect();
        assert!(found[0].as_ref().unwrap_err().to_string().starts_with(expected), "{found:?}");
        assert!(found.len() == 3 && found[1..].iter().all(Result::is_ok), "{text}");
    }
}

#[test]
fn painted_houses_and_cages_become_a_puzzle_and_stay_for_new_games() {
    let mut game = Component::<Sudoku>::create(json!({ "size": "6x6" }).as_object().unwrap(), 1).unwrap();
    press(&mut game, "own_puzzle select");
    select(&mut game, "r1c1 r3c4 r6c6");
    press(&mut game, "house");
    select(&mut game, "r2c2 r2c3");
    press(&mut game, "cage digit_1 erase cage");
    assert!(press(&mut game, "lock").starts_with("Here is a puzzle in your layout."));
    press(&mut game, "new_game");
    assert!(game.export().starts_with("size 6\nhouse r1c1 r3c4 r6c6\ncage 10 r2c2 r2c3\ngivens\n"));
    assert!(matches!(game.rules().solutions(Goal::Unique, &mut Unlimited), Ok(Solutions::One(_))));
    game.set(json!({ "size": "4x4" }).as_object().unwrap()).unwrap();
    assert_eq!(game.panel().variant, "Easy 4×4");
}

#[test]
fn painted_houses_that_tile_the_grid_are_its_regions() {
    let painted = "size 4 boxes none house r1c1-r1c3 r2c1 house r1c4 r2c2-r2c4 house r3c1-r4c2 house r3c3-r4c4";
    assert_eq!(painted.parse::<Board>(), "size 4 regions aaab abbb ccdd ccdd".parse());
}
