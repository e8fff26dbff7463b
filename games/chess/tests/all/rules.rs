use crate::support::*;
use parlor_chess::{Army, Board, Color, Ending, Move, Piece, Square};
use serde_json::json;

#[test]
fn known_positions_have_their_perft_counts() {
    for (fen, depth, count) in [
        (Board::START, 5, 4_865_609),
        (KIWIPETE, 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -", 4, 326_672),
    ] {
        assert_eq!(board(fen).perft(depth), Ok(count), "{fen}");
    }
}

#[test]
fn an_illegal_move_names_its_rule_and_changes_nothing() {
    let start = board("r3k2r/8/8/3p4/1b1P4/2N4p/P6P/R3K2R w KQkq - 0 1");
    for (written, reason) in [
        ("a8a7", "Not your piece: the rook on a8 is Black's, and it is White's move."),
        ("e4e5", "Not your piece: there is no piece on e4."),
        ("a1b2", "Wrong move shape: the rook on a1 cannot move to b2."),
        ("d4d5", "Wrong capture shape: the pawn on d4 cannot capture on d5."),
        ("a1a8", "Path blocked: the pawn on a2 is in the way."),
        ("h2h4", "Path blocked: the pawn on h3 is in the way."),
        ("a1a2", "Own piece there: the pawn on a2 is yours."),
        ("c3d5", "King exposed: your king would be in check from the bishop on b4."),
        ("a2a3q", "Only a pawn that reaches the last rank is promoted."),
    ] {
        let mut board = start.clone();
        assert_eq!(board.play(written.parse().unwrap()).unwrap_err().to_string(), reason);
        assert_eq!(board.fen(), start.fen());
    }
    assert_eq!(refusal(&start, "Nxd5"), refusal(&start, "C3 D5"));
}

#[test]
fn every_pair_of_squares_is_either_legal_or_refused_by_a_rule() {
    let rules = ["Not your", "Wrong move", "Wrong capture", "Path blocked", "Own piece", "King exposed", "Castling"];
    let fairy = with_piece("M=mRcpRnN", "3k4/1m6/8/1P2p3/4M3/2p1P3/8/R3K2R w KQ -");
    for board in [board(KIWIPETE), after(board(KIWIPETE), "a4"), fairy] {
        for (from, to) in Square::all().flat_map(|from| Square::all().map(move |to| (from, to))) {
            match board.san(Move::new(from, to, None)) {
                Ok(san) => assert!(board.legal_moves().contains(&board.read_move(&san).unwrap())),
                Err(illegal) => assert!(rules.iter().any(|rule| illegal.to_string().starts_with(rule)), "{illegal}"),
            }
        }
    }
}

#[test]
fn moves_are_read_as_people_write_them() {
    let board = board("4k3/1P6/8/8/8/2n5/1P1B4/4K1NR w K - 0 1");
    for (forms, meant) in [
        ("Nf3|g1f3|G1 F3|g1-f3|Ng1-f3|nf3|♘f3|Nf3!?| Nf3 ", "g1f3"),
        ("bxc3|bc3|b2xc3|B2 C3", "b2c3"),
        ("Bxc3|Bc3|Bd2:c3", "d2c3"),
        ("b8=N|b8N|b7b8n|B7 B8 N|b8(N)", "b7b8n"),
    ] {
        forms.split('|').for_each(|form| assert_eq!(board.read_move(form).unwrap().to_string(), meant, "{form}"));
    }
    assert_eq!(refusal(&board, "b8"), "Say what the pawn becomes (Q, R, B, N), as in b7b8q.");
    assert_eq!(refusal(&board, "b8=K"), "A pawn cannot become K: choose from Q, R, B, N.");
    for nonsense in ["", "x", "e9", "é4", "Nf3 Nf6 Ng1 Ng8", "O-O-O-O"] {
        assert!(refusal(&board, nonsense).contains("is not a move"), "{nonsense}");
    }
}

#[test]
fn a_pinned_rival_needs_no_mention() {
    let board = board("4k3/8/8/8/1b6/2N5/8/4K1N1 w - -");
    let mv = board.read_move("g1e2").unwrap();
    assert_eq!((board.san(mv).unwrap().as_str(), board.read_move("Nge2")), ("Ne2", Ok(mv)));
}

#[test]
fn three_rivals_need_both_file_and_rank() {
    let board = board("8/8/6K1/4k3/4N3/p4r2/N3N3/8 w - -");
    assert_eq!(board.san("e2c3".parse().unwrap()).unwrap(), "Ne2c3");
    assert!(refusal(&board, "Nc3").starts_with("More than one knight can go to c3"));
}

#[test]
fn there_is_no_castling_out_of_a_pawns_check() {
    let board = board("rnbqk2r/pppPppbp/5np1/8/8/8/PPPP1PPP/RNBQKBNR b KQkq -");
    assert_eq!(board.legal_moves().len(), 6);
    assert_eq!(refusal(&board, "O-O"), "King exposed: it cannot castle out of check.");
}

#[test]
fn castling_needs_its_right_and_a_safe_and_empty_way() {
    let start = board("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1");
    for written in ["O-O", "0-0", "e1g1", "e1h1"] {
        assert_eq!(after(start.clone(), written).fen(), "r3k2r/8/8/8/8/8/8/R4RK1 b kq - 1 1");
    }
    assert!(refusal(&after(start.clone(), "O-O"), "O-O").ends_with("f8 is attacked."));
    assert!(refusal(&after(start, "Rh2 Rh7 Rh1 Rh8"), "O-O").ends_with("the king or the rook has moved."));
    assert_eq!(refusal(&Board::new(), "O-O"), "Path blocked: the bishop on f1 is in the way of castling.");
}

#[test]
fn chess960_is_numbered_as_usual_and_castles_onto_the_rook() {
    let first_rank = |number| Board::chess960(number, Army::default()).unwrap().fen()[35..43].to_owned();
    assert_eq!([0, 518, 959].map(first_rank), ["BBQNNRKR", "RNBQKBNR", "RKRNNQBB"]);
    assert_eq!((0..960).map(first_rank).collect::<std::collections::HashSet<_>>().len(), 960);
    assert!(Board::chess960(960, Army::default()).is_err());

    let board = board("4k3/8/8/8/8/8/8/rR2K1RR w GB - 0 1");
    assert_eq!(board.read_move("O-O").unwrap().to_string(), "e1g1");
    assert_eq!(board.fen(), "4k3/8/8/8/8/8/8/rR2K1RR w GQ - 0 1");
    assert!(refusal(&board, "O-O-O").starts_with("King exposed"));
}

const DEAD_EN_PASSANT: &str = "6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - -";

#[test]
fn an_en_passant_that_was_never_legal_does_not_spoil_a_repetition() {
    let mut game = opened(DEAD_EN_PASSANT);
    play(&mut game, "h5 Rh6 Rh7 Re6 Rg7 Rh6 Rh7 Re6");
    assert_eq!(game.rules().board().ending(), None);
    play(&mut game, "Rg7");
    assert_eq!(game.rules().board().ending(), Some(Ending::Threefold));
    assert_eq!(verdict(&game), "Threefold repetition. The game is drawn.");
}

#[test]
fn draws_that_must_be_claimed_come_by_themselves_in_the_end() {
    let mut game = dealt(json!({ "auto_draw": false }));
    assert!(game.play_text("claim").is_err());
    play(&mut game, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 draw");
    assert_eq!(verdict(&game), "Threefold repetition. The game is drawn.");
    press(&mut game, "undo");
    play(&mut game, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    assert_eq!(verdict(&game), "Fivefold repetition. The game is drawn.");

    for (auto_draw, plies, mv, expected) in [
        (true, 99, "Ra2", "Fifty moves"),
        (false, 99, "Ra2 claim", "Fifty moves"),
        (false, 148, "Ra2 Kh8", "Seventy-five moves"),
        (false, 149, "Ra8", "Checkmate! White wins."),
    ] {
        let fen = format!("6k1/5ppp/8/8/8/8/8/R3K3 w - - {plies} 90");
        let mut game = dealt(json!({ "auto_draw": auto_draw, "fen": fen }));
        play(&mut game, mv);
        assert!(verdict(&game).starts_with(expected), "{fen}");
    }
}

#[test]
fn material_is_insufficient_only_if_no_mate_can_be_set_up() {
    for (pieces, is_dead) in
        [("8", true), ("N7", true), ("B1b5", true), ("Bb6", false), ("NN6", false), ("Nn6", false), ("P7", false)]
    {
        let ending = board(&format!("7k/8/8/8/{pieces}/8/8/7K w")).ending();
        assert_eq!(ending, is_dead.then_some(Ending::Insufficient), "{pieces}");
    }
}

#[test]
fn a_board_is_built_piece_by_piece() {
    let mut board = Board::empty(Army::default());
    let mut add = |square: &str, piece: &str| board.add_piece(square.parse()?, piece.parse()?);
    for (square, piece) in [("h8", "k"), ("g6", "Q")] {
        add(square, piece).unwrap();
    }
    assert_eq!(add("g6", "K").unwrap_err().to_string(), "g6 is in use: a white queen stands there.");
    assert_eq!(add("i1", "K").unwrap_err().to_string(), "\"i1\" is off the board, which runs from a1 to h8.");
    assert!(add("a1", "M").is_err() && !board.has_valid_kings() && board.legal_moves().is_empty());
    assert_eq!(refusal(&board, "Qg7"), "The position cannot be played: White has no king.");

    board.add_piece("a1".parse().unwrap(), Piece::new(Color::White, 'K')).unwrap();
    board.set_turn(Color::Black);
    assert!(board.has_valid_kings() && board.in_stalemate() && !board.in_mate() && !board.in_check(Color::Black));
}
