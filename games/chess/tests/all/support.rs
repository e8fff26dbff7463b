use parlor_chess::{Board, Chess};
use parlor_core::job::Question;
use parlor_core::solver::Unsolved;
use parlor_core::{Component, Control};
pub use parlor_testing::{call, message, play, press};
use serde_json::Value;
use std::time::Duration;

pub type Game = Component<Chess>;

pub const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// A clock that each check moves on, so that a search is short and the same on every machine.
#[derive(Default)]
pub struct Hurried(Duration);

impl Control for Hurried {
    fn check(&mut self) -> Result<(), Unsolved> {
        self.0 += Duration::from_millis(5);
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        self.0
    }
}

pub fn board(fen: &str) -> Board {
    fen.parse().unwrap()
}

pub fn with_piece(pieces: &str, fen: &str) -> Board {
    Board::from_fen_with(fen, pieces.parse().unwrap(), false).unwrap()
}

pub fn after(mut board: Board, moves: &str) -> Board {
    for written in moves.split_whitespace() {
        board.play(board.read_move(written).unwrap()).unwrap();
    }
    board
}

pub fn refusal(board: &Board, written: &str) -> String {
    board.read_move(written).unwrap_err().to_string()
}

/// Where the piece on a square may go, in the order of the alphabet.
pub fn reach(board: &Board, from: &str) -> String {
    let moves = board.legal_moves().into_iter().filter(|mv| mv.from.to_string() == from);
    let mut squares: Vec<_> = moves.map(|mv| mv.to.to_string()).collect();
    squares.sort();
    squares.join(" ")
}

pub fn dealt(properties: Value) -> Game {
    Component::create(properties.as_object().unwrap(), 0).unwrap()
}

pub fn opened(text: &str) -> Game {
    let mut game = dealt(serde_json::json!({}));
    game.open(text).unwrap();
    game
}

pub fn click(game: &mut Game, targets: &str) {
    targets.split(' ').for_each(|target| game.activate(target).unwrap());
}

pub fn work(game: &mut Game) {
    game.run_jobs(&mut Hurried::default());
}

/// What the coach says.
pub fn ask(game: &mut Game, question: Question) -> String {
    game.ask(question);
    work(game);
    message(game)
}

pub fn fen(game: &Game) -> String {
    game.rules().board().fen()
}

pub fn verdict(game: &Game) -> String {
    game.panel().status.reason
}
