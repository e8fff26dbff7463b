use crate::support::Home;

#[test]
fn the_coach_labels_the_squares_and_the_perfect_player_punishes_a_slip() {
    let out = Home::new().run("play tictactoe --plain --o computer --level 8", "a1\nb2\nb1\noutlook\nboard\nc3\n").out;
    for expected in ["O takes b2.", "Square b2 is taken.", "a3: draw in 3", "c3: loss in 1", "O wins, from c1 to a3."] {
        assert!(out.contains(expected), "{expected}\n{out}");
    }
}

#[cfg(unix)]
#[test]
fn a_game_is_won_by_keyboard_and_the_largest_board_fits() {
    let (home, [up, down, right]) = (Home::new(), ["\x1b[A", "\x1b[B", "\x1b[C"]);
    let mut screen = crate::screen::Screen::open(&home, "play tictactoe --o person");
    screen.keys(&format!("\r{down}\r{right}\r{up}\ro")).shows("X can force a win").shows("in 2");
    screen.keys(&format!("{right}{down}{down}\r")).shows("X wins");
    crate::screen::Screen::open(&Home::new(), "play tictactoe --size 15").shows("m n o").shows("15 · · ·");
}
