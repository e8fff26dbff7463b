//! Reviews in the record, their explanations, lessons, the analysis and the names of openings.

use crate::support::*;
use parlor_chess::{Act, Army, Board, ChessCoach, Pgn};
use parlor_core::job::Question;
use parlor_core::solver::Unlimited;
use parlor_core::two_players::{Assessment, Judgement, Lead};
use parlor_core::{Coach, Component, Phase, Save};
use serde_json::json;

const SCHOLAR: &str = "1. e4 {Mine} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#";

/// What the coach says of White's move, given the line that it begins and the best line, each with White's lead.
fn explained(fen: &str, (played, after): (&str, Lead), (best, before): (&str, Lead)) -> String {
    let line = |moves: &str| {
        let mut board: Board = board(fen);
        let read = |written| Act::from(board.read_move(written).inspect(|&mv| drop(board.play(mv))).unwrap());
        moves.split_whitespace().map(read).collect::<Vec<_>>()
    };
    let (played, assessed) = (line(played), |line: &[Act], lead| Assessment::new(0.0, line.into()).with_lead(lead));
    let judgement = Judgement::new(0, assessed(&line(best), before), assessed(&played[1..], after), 1.0, None);
    let words = ChessCoach::default().explain_error(opened(fen).rules(), &played[0], &judgement);
    [words.allowed, words.missed].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

#[test]
fn an_error_is_named_for_what_its_refutation_shows() {
    for (fen, played, words) in [
        ("4k3/8/p7/8/8/8/7P/4KB2 w", "Bb5+ axb5 Kd2 Kd7", "It leaves the bishop on b5 hanging: 1… axb5."),
        (
            "4k3/8/8/8/1n6/8/7P/R3K3 w",
            "h4 Nc2+ Kd2 Nxa1 h5 Kf7",
            "It allows a fork of the king and the rook, which wins a rook: 1… Nc2+ 2. Kd2 Nxa1.",
        ),
        (
            "r5k1/8/8/8/4K3/8/7P/4Q3 w",
            "h4 Re8+ Kd4 Rxe1 h5 Kg7",
            "It allows a skewer of the king and the queen, which wins the queen: 1… Re8+ 2. Kd4 Rxe1.",
        ),
        (
            "r4k2/8/8/8/4Q3/8/7P/4K3 w",
            "h4 Re8 h5 Rxe4+ Kd2 Kg7 Kd3 Ra4",
            "It allows a pin of the queen against the king, which wins the queen: 1… Re8 2. h5 Rxe4+ 3. Kd2.",
        ),
        (
            "3r2k1/8/3b4/8/3Q4/8/P7/6K1 w",
            "a3 Bh2+ Kxh2 Rxd4 Kg3 Kg7",
            "It allows a discovered attack on the queen, which wins the queen for a bishop: 1… Bh2+ 2. Kxh2 Rxd4.",
        ),
        ("4k3/8/2p5/3n4/8/8/7P/3RK3 w", "Rxd5 cxd5 Kd2 Kd7", "It loses the exchange: 1… cxd5."),
        // The line gives the piece back, so it bears nothing out.
        ("4k3/8/p7/7n/8/8/7P/3QKB2 w", "Bb5+ axb5 Qxh5+ Kd7", ""),
    ] {
        assert_eq!(explained(fen, (played, Lead::Hundredths(-900)), ("", Lead::Hundredths(0))), words);
    }
}

#[test]
fn a_chance_that_was_passed_over_is_named_too() {
    let (level, ahead) = (Lead::Hundredths(0), Lead::Hundredths(600));
    let fork = explained("r3k3/7p/8/1N6/8/8/7P/4K3 w", ("h3 Kd7", level), ("Nc7+ Kd7 Nxa8 h5", ahead));
    assert_eq!(fork, "It misses a fork of the king and the rook, which wins a rook.");
    let pinned = "4k3/8/8/b7/3p4/1NP5/8/5K2 w";
    let capture = explained(pinned, ("Nxd4 Bxc3 Ne2 Be5", level), ("cxd4 Bb6 Ke2 Kd7", ahead));
    assert_eq!(capture, "It takes the pawn on d4 with the wrong piece.");
    let back_ranks = "1r4k1/5ppp/8/8/8/8/4RPPP/6K1 w";
    let mate = explained(back_ranks, ("Re7 Rb1+ Re1 Rxe1#", Lead::WinsIn(-2)), ("h3", level));
    assert_eq!(mate, "It allows mate in 2 moves: 1… Rb1+ 2. Re1 Rxe1#.");
    let stalemate = explained("7k/8/6K1/8/8/8/8/5Q2 w", ("Qf7", level), ("Qf8#", Lead::WinsIn(1)));
    assert_eq!(stalemate, "It gives stalemate. It misses mate in 1 move.");
}

fn flat(game: &Game) -> String {
    game.export().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_review_goes_into_the_record_only_when_asked_and_only_once() {
    let mut game = opened(SCHOLAR);
    let before = game.export();
    ask(&mut game, Question::Review);
    assert_eq!((game.export(), game.phase()), (before, Phase::Play));
    let sides = game.panel().review.unwrap().sides;
    assert!(sides[1].blunders == 1 && sides[1].accuracy < Some(70) && sides[0].accuracy > Some(85), "{sides:?}");
    game.keep_review().unwrap();
    let kept = flat(&game);
    assert!(kept.contains("1. e4 {Mine} {[%eval 0."), "{kept}");
    assert!(kept.contains("Nf6 $4 {[%eval #1] A blunder. It allows mate in 1 move: 4. Qxf7#.} (3... "), "{kept}");
    let mut game = Component::load(&Save::from_text(&game.save().to_text()).unwrap(), 0).unwrap();
    ask(&mut game, Question::Review);
    game.keep_review().unwrap();
    assert_eq!(flat(&game), kept);
}

#[test]
fn a_review_goes_on_and_stays_while_the_game_is_studied() {
    let mut game = dealt(json!({ "auto_study": true }));
    game.open(SCHOLAR).unwrap();
    press(&mut game, "review first");
    play(&mut game, "d4");
    work(&mut game);
    let blunder = game.panel().review.unwrap().notes.pop().unwrap();
    game.go_to_node(blunder.node.unwrap()).unwrap();
    assert!(message(&game).starts_with("A blunder. It allows mate") && game.panel().review.is_some());
    game.new_game().unwrap();
    assert_eq!(game.panel().review, None);
}

#[test]
fn a_lesson_refutes_a_bad_try_and_accepts_any_good_one() {
    let mut game = opened("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6?? (3... g6) 4. Qxf7#");
    let attempt = |game: &mut Game, mv| {
        play(game, mv);
        work(game);
        message(game)
    };
    press(&mut game, "learn");
    assert_eq!(message(&game), "Mistake 1 of 1: Black played 3… Nf6. Find a better move.");
    assert_eq!(game.panel().record.entries.last().unwrap().text, "Qh5", "the list gives nothing away");
    assert_eq!(attempt(&mut game, "Nf6"), "3… Nf6 is the move that was played. Find another.");
    assert_eq!(attempt(&mut game, "d6"), "Not 3… d6. It allows mate in 1 move: 4. Qxf7#.");
    assert!(game.rules().board().in_mate() && game.panel().buttons[0].label == "Try again");
    press(&mut game, "learn");
    assert_eq!(attempt(&mut game, "Qe7"), "Yes, 3… Qe7 is good. The coach chose 3… g6.");
    press(&mut game, "learn");
    assert_eq!(message(&game), "The lesson is over. You found a better move for 1 of 1.");
    assert!(flat(&game).ends_with("Nf6 $4 (3... g6) (3... Qe7) 4. Qxf7# 1-0"), "{}", flat(&game));
}

#[test]
fn a_lesson_begins_with_a_review_and_ends_with_its_game() {
    let mut game = opened(SCHOLAR);
    press(&mut game, "learn");
    work(&mut game);
    assert!(message(&game).ends_with("Black played 3… Nf6. Find a better move.") && game.panel().review.is_none());
    press(&mut game, "answer");
    assert!(message(&game).starts_with("Better was 3… ") && game.session().is_in_side_line());
    press(&mut game, "play_from_here");
    assert_eq!((game.panel().lesson, game.phase()), (None, Phase::Play));
    assert!(call(&mut game, "show_answer", json!({})).is_err());
    assert!(call(&mut dealt(json!({})), "learn", json!({})).is_err());
}

#[test]
fn the_analysis_follows_the_study_and_its_lines_can_be_played() {
    let mut game = opened("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6");
    press(&mut game, "analysis");
    work(&mut game);
    let lines = game.panel().lines.unwrap();
    assert_eq!((lines.len(), lines[0].evaluation.as_str(), lines[0].written[0].as_str()), (3, "#1", "4. Qxf7#"));
    assert!(call(&mut game, "play_line", json!({ "moves": ["a3", "a3"] })).unwrap_err().contains("move 2"));
    call(&mut game, "play_line", json!({ "moves": lines[1].moves[..2] })).unwrap();
    assert_eq!((game.session().played().len(), game.panel().lines), (8, Some(Vec::new())));
    game.play_on();
    assert!(game.panel().lines.is_none() && !game.is_busy() && game.session().played().len() == 6);
}

#[test]
fn the_threat_is_what_the_other_side_would_play() {
    let threat = |moves: &str| ask(&mut opened(moves), Question::Threat);
    assert_eq!(threat("1. e4 e5 2. Bc4 Nc6 3. Qh5"), "If it were White's move: Qxf7# is checkmate.");
    assert!(threat("1. e4 e5 2. Qh5").starts_with("If it were White's move: Qxe5+"));
    assert_eq!(threat("1. Nf3 Nf6"), "The coach sees no threat here.");
}

#[test]
fn an_opening_is_named_through_transpositions_and_as_the_game_goes() {
    let name = |moves: &str| opened(moves).panel().opening;
    assert_eq!(name("1. Nf3 Nc6 2. e4 e5 3. Bb5").as_deref(), Some("C60 Ruy Lopez"));
    assert_eq!(name("1. e4 e5 2. Nf3 Nc6 3. Bb5 Rb8 4. Rg1").as_deref(), Some("C60 Ruy Lopez"));
    assert_eq!([name("7k/8/8/8/8/8/8/K5R1 w"), dealt(json!({})).panel().opening], [None, None]);
}

#[test]
fn an_annotated_game_keeps_what_it_had() {
    let text = "[ECO \"X99\"]\n\n1. e4 {[%eval 9.9] Mine} e5 2. Bc4 Nc6 3. Qh5 Nf6! (3... a6) 4. Qxf7# 1-0";
    let game = Pgn::read(text, &Army::default()).unwrap();
    let review = game.review(&mut ChessCoach::default().with_review_nodes(3_000), &mut Unlimited).unwrap();
    let annotated = game.annotated(&review).unwrap().replace('\n', " ");
    for part in [
        "[ECO \"X99\"]",
        "[Opening \"Bishop's",
        "[BlackAccuracy",
        "e4 {[%eval 9.9] Mine} 1... e5",
        "Nf6 $1 $4",
        "(3... a6) (3... ",
    ] {
        assert!(annotated.contains(part), "{part}: {annotated}");
    }
}

#[test]
fn a_defence_that_only_puts_the_loss_off_is_not_called_better() {
    // From Morphy's game at the opera, where 11…Kd8 fails to 13. Rd3.
    let start = "[FEN \"rn2kb1r/p3qppp/2p2n2/1N2p1B1/2B1P3/1Q6/PPP2PPP/R3K2R b KQkq - 0 10\"]";
    let mut game = opened(&format!("{start} 10... cxb5 11. Bxb5+ Nbd7 12. O-O-O"));
    ask(&mut game, Question::Review);
    let notes = game.panel().review.unwrap().notes;
    assert_eq!(notes.iter().filter(|note| note.mark != "?!").map(|note| note.index).collect::<Vec<_>>(), [0]);
}
