//! Pieces from outside the crate, in Rust and in Betza notation.

use crate::support::*;
use parlor_chess::{AddedPiece, Army, Board, Color, Shape, Square};
use parlor_core::job::Question;
use parlor_core::{Component, Random};
use serde_json::json;

fn leap(from: Square, to: Square) -> (i8, i8) {
    (to.file() - from.file(), to.rank() - from.rank())
}

/// A rook and a knight in one, which captures as it moves.
struct Mystery;

impl Shape for Mystery {
    fn letter(&self) -> char {
        'M'
    }

    fn legal_move_shape(&self, _: Color, from: Square, to: Square) -> bool {
        let (files, ranks) = leap(from, to);
        matches!((files * ranks).abs(), 0 | 2)
    }
}

/// Goes to any corner, and captures only straight ahead.
struct Lurker;

impl Shape for Lurker {
    fn letter(&self) -> char {
        'l'
    }

    fn legal_move_shape(&self, _: Color, _: Square, to: Square) -> bool {
        to.file() % 7 == 0 && to.rank() % 7 == 0
    }

    fn legal_capture_shape(&self, color: Color, from: Square, to: Square) -> bool {
        leap(from, to).0 == 0 && (leap(from, to).1 > 0) == (color == Color::White)
    }
}

fn defined(shape: &dyn Shape) -> String {
    AddedPiece::from_shape(shape).unwrap().to_string()
}

#[test]
fn the_game_stops_a_shape_from_passing_over_pieces() {
    let board = with_piece(&defined(&Mystery), "7k/3r4/3p4/2ppp3/2PMP3/2PPP3/8/7K w");
    assert_eq!(reach(&board, "d4"), "b3 b5 c2 c6 d5 e2 e6 f3 f5");
    assert_eq!(refusal(&board, "Mxd7"), "Path blocked: the pawn on d5 is in the way.");
    assert_eq!(refusal(&board, "Mxe5"), "Wrong capture shape: the M piece on d4 cannot capture on e5.");
}

#[test]
fn a_shape_may_depend_on_the_square_and_the_colour_and_capture_otherwise() {
    let position = |turn| with_piece(&defined(&Lurker), &format!("r7/3p2k1/8/2l5/3L4/8/2Pp2K1/8 {turn}"));
    assert_eq!(reach(&position('w'), "d4"), "a1 d7 h1");
    assert_eq!(reach(&position('b'), "c5"), "a1 c2 h1 h8");
}

#[test]
fn a_mystery_piece_pins_mates_and_goes_through_fen_pgn_saves_and_the_engine() {
    let piece = defined(&Mystery);
    assert!(refusal(&with_piece(&piece, "4k3/4n3/8/8/8/8/4M3/4K3 b"), "Nc6").ends_with("from the M piece on e2."));

    let mut game = dealt(json!({ "piece": piece, "fen": "6rk/6pp/8/8/8/5M2/8/K7 w - - 0 1", "white": "computer" }));
    assert_eq!(ask(&mut game, Question::Outlook), "Checkmate! White wins.");
    assert_eq!(fen(&game), "6rk/5Mpp/8/8/8/8/8/K7 b - - 1 1");
    assert!(game.export().ends_with("1. Mf7# 1-0\n"));
    for copy in [opened(&game.export()), Component::load(&game.save(), 0).unwrap()] {
        assert!(copy.rules().board().in_mate() && fen(&copy) == fen(&game));
        assert_eq!(copy.scene().target("f7").unwrap().label, "f7, white M piece, last move");
    }
}

#[test]
fn betza_notation_gives_the_moves_that_it_names() {
    for (betza, expected) in [
        ("W", "c4 d3 d5 e4"),
        ("fW2bF", "c3 d5 d6 e3"),
        ("mFcF", "c3 c5 e3 e5"),
        ("mF", "c3 e3 e5"),
        ("cR", "d6 f4"),
        ("DD", "b4 d2 d6 f4"),
        ("AA", "b2 b6 f2 f6 h8"),
        ("nA", "b2 f2 f6"),
        ("fNN", "b8 c6 e6 f8"),
        ("fsN", "b5 f5"),
        ("rhN", "e2 e6 f3 f5"),
        ("lbN", "c2"),
        ("pR", "d7 d8 g4 h4"),
        ("gQ", "b6 d7 g4"),
        ("vC", "c1 c7 e1 e7"),
    ] {
        let board = with_piece(&format!("M={betza}"), "8/k7/3p4/2p5/3M1p2/8/8/7K w");
        assert_eq!(reach(&board, "d4"), expected, "{betza}");
    }
    assert_eq!(reach(&with_piece("M=CC", "8/7k/8/8/8/8/8/M6K w"), "a1"), "b4 c7 d2 g3");
    assert_eq!(reach(&with_piece("M=frF", "7k/8/8/8/3m4/8/8/7K b"), "d4"), "c3");
}

#[test]
fn hoppers_and_lame_leapers_check_and_pin_in_their_own_ways() {
    let cannon = with_piece("M=mRcpR", "4k3/4n3/4b3/8/8/8/4M3/K7 b");
    assert_eq!((reach(&cannon, "e7"), reach(&cannon, "e6")), (String::new(), String::new()));
    assert!(refusal(&with_piece("M=mRcpR", "4k3/8/r7/8/8/8/4M3/7K b"), "Re6").starts_with("King exposed"));
    assert_eq!(reach(&with_piece("M=nN", "4k3/3r4/3M4/8/8/8/8/K7 b"), "d7"), "d6");
    assert!(refusal(&with_piece("M=NN", "4k2r/8/8/8/3M4/8/8/K7 b k"), "O-O").ends_with("f8 is attacked."));
}

#[test]
fn an_added_copy_of_a_usual_piece_plays_just_like_it() {
    let mut random = Random::new(2);
    let mut usual = board(KIWIPETE);
    while let Some(&mv) = random.choose(&usual.legal_moves()).filter(|_| usual.move_number() < 40) {
        let fen = usual.fen();
        let (placement, rest) = fen.split_once(' ').unwrap();
        let swaps = [('N', "X"), ('n', "x"), ('B', "Y"), ('b', "y"), ('Q', "Z"), ('q', "z")];
        let placement = swaps.iter().fold(placement.to_owned(), |text, swap| text.replace(swap.0, swap.1));
        assert_eq!(with_piece("X=N,Y=FF,Z=RB", &format!("{placement} {rest}")).perft(3), usual.perft(3), "{fen}");
        usual.play(mv).unwrap();
    }
}

#[test]
fn pawns_become_added_pieces_only_when_asked() {
    let army: Army = "M=BN".parse().unwrap();
    let promote = |army| Board::from_fen_with("7k/P7/8/8/8/8/8/K7 w", army, false).unwrap().read_move("a8=M").is_ok();
    assert_eq!([army.clone(), army.promoting(true)].map(promote), [false, true]);
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (written, cause) in [
        ("M=zB", "piece M: Betza's \"z\" (crooked riders) is not supported"),
        ("M=ifW", "first moves only"),
        ("M=pN", "only for riders"),
        ("M=Nf", "must end in an atom"),
        ("M=", "must end in an atom"),
        ("M=Né", "\"é\" means nothing"),
        ("M=#12", "damaged"),
        ("K=N", "cannot be an added piece's letter"),
        ("BN", "not a letter and its moves"),
        ("M=N,m=B", "defined twice"),
        ("A=N,C=N,D=N,E=N,F=N,G=N,H=N,I=N,J=N", "at most 8"),
        (&format!("M={}", "N".repeat(101)), "limited to 100"),
    ] {
        let refusal = written.parse::<Army>().unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
