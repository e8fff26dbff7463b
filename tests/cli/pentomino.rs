//! `parlor pentomino`, and the game played line by line.

use crate::support::Home;

#[test]
fn counts_are_the_same_on_any_number_of_threads() {
    let home = Home::new();
    assert_eq!(home.run("pentomino count --size 4x15 --threads 1", "").out, "368\n");
    assert_eq!(home.run("pentomino count --size 15x4 --threads 3 --all", "").out, "1472\n");
    let json = home.run("pentomino count --board - --json", "Thin\r\n".to_owned() + &"###\r\n".repeat(20)).out;
    assert_eq!(json, "{\"count\":2,\"distinct\":2,\"all\":8,\"reason\":null}\n");
}

#[test]
fn tilings_come_in_one_order_and_read_back() {
    let home = Home::new();
    let [one, three] =
        [1, 3].map(|threads| home.run(&format!("pentomino solve --size 4x15 -n 5 --threads {threads}"), ""));
    assert_eq!((one.out.split("\n\n").count(), &one.out), (5, &three.out));
    let tiling = home.run("pentomino solve --size 3x20", "").out;
    assert_eq!(home.run("pentomino solve --board - -n all", tiling.replace(['F', 'X'], "#")).out, tiling);
}

#[test]
fn a_wrong_area_is_an_answer_and_a_bad_board_is_refused() {
    let home = Home::new();
    let run = home.run("pentomino solve --size 20x20", "");
    assert_eq!((run.code, run.out.as_str(), run.err.contains("400 squares")), (0, "none\n", true));
    let run = home.run("pentomino count --board -", "###\n#?#\n");
    assert_eq!((run.code, run.err.contains("standard input: line 2, column 2")), (1, true));
    for wrong in ["", "--size 6", "--size 2x30", "--size 6x10 --board -"] {
        assert_eq!(home.run(&format!("pentomino count {wrong}"), "").code, 2, "{wrong}");
    }
}

#[test]
fn it_is_played_line_by_line() {
    let out = Home::new().run("play pentomino --plain", "show I\nI1 a1\nX0 a2\ncontinue\n").out;
    for expected in ["@####", "Placed I at a1.", "X would be overlapping I at a2.", "All twelve pieces fit."] {
        assert!(out.contains(expected), "{expected} is not in {out}");
    }
}
