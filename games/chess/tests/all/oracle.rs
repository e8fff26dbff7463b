//! Random games beside cozy-chess.

use cozy_chess::GameStatus;
use parlor_chess::{Army, Board};
use parlor_core::Random;

fn sorted(moves: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    let mut texts: Vec<_> = moves.into_iter().map(|mv| mv.to_string()).collect();
    texts.sort();
    texts
}

fn play_both(mut ours: Board, mut theirs: cozy_chess::Board, random: &mut Random) {
    let mut history = Vec::new();
    for _ in 0..300 {
        let (fen, mut moves) = (ours.fen(), Vec::new());
        theirs.generate_moves(|some| {
            moves.extend(some);
            false
        });
        // It writes castling as the king's move onto its rook, which is read in ordinary chess too.
        let translated = moves.iter().map(|mv| ours.read_move(&mv.to_string()).unwrap());
        assert_eq!(sorted(ours.legal_moves()), sorted(translated), "{fen}");
        assert_eq!(fen.split(' ').next(), theirs.to_string().split(' ').next());
        assert_eq!(ours.in_check(ours.turn()), !theirs.checkers().is_empty(), "{fen}");
        assert_eq!(ours.in_mate(), theirs.status() == GameStatus::Won, "{fen}");
        assert_eq!(ours.in_stalemate(), moves.is_empty() && theirs.checkers().is_empty(), "{fen}");
        history.push(theirs.clone());
        assert_eq!(ours.repetitions(), history.iter().filter(|earlier| theirs.same_position(earlier)).count(), "{fen}");
        let reread = Board::from_fen_with(&fen, Army::default(), ours.is_chess960()).unwrap();
        assert_eq!(reread.legal_moves(), ours.legal_moves(), "{fen}");

        let Some(&chosen) = random.choose(&moves) else { return };
        let mv = ours.read_move(&chosen.to_string()).unwrap();
        let san = ours.san(mv).unwrap();
        assert_eq!(ours.read_move(&san), Ok(mv), "{fen}");
        assert_eq!(cozy_chess::util::parse_san_move(&theirs, &san).ok(), Some(chosen), "{san} in {fen}");
        ours.play(mv).unwrap();
        theirs.play(chosen);
    }
}

#[test]
fn random_games_agree_with_an_independent_library() {
    let mut random = Random::new(7);
    for _ in 0..40 {
        play_both(Board::new(), cozy_chess::Board::default(), &mut random);
        let number = random.below(960) as u16;
        let theirs = cozy_chess::Board::chess960_startpos(number.into());
        play_both(Board::chess960(number, Army::default()).unwrap(), theirs, &mut random);
    }
}
