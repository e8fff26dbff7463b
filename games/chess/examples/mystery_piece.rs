//! A piece of your own, defined outside the chess crate and played by the engine.

use parlor_chess::parlor_core::Game;
use parlor_chess::parlor_core::job::Question;
use parlor_chess::parlor_core::solver::Stopwatch;
use parlor_chess::{AddedPiece, Chess, Color, Component, Properties, Shape, Square};

/// Moves like a bishop, and captures like a knight or straight ahead.
struct Hunter;

impl Shape for Hunter {
    fn letter(&self) -> char {
        'H'
    }

    fn legal_move_shape(&self, _: Color, from: Square, to: Square) -> bool {
        (to.file() - from.file()).abs() == (to.rank() - from.rank()).abs()
    }

    fn legal_capture_shape(&self, color: Color, from: Square, to: Square) -> bool {
        let (files, ranks) = (to.file() - from.file(), to.rank() - from.rank());
        (files * ranks).abs() == 2 || (files == 0 && (ranks > 0) == (color == Color::White))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut properties = Properties::default();
    properties.piece = AddedPiece::from_shape(&Hunter)?.to_string();
    properties.fen = "6rk/6pp/8/3H4/8/8/8/K7 w - - 0 1".into();
    let mut game = Component::<Chess>::new(properties, 0)?;
    println!("{}\n", Chess::text(&game));

    if let Err(illegal) = game.play_text("Hxg8") {
        println!("Hxg8? {illegal}");
    }
    game.ask(Question::Hint);
    game.run_jobs(&mut Stopwatch::start());
    let hint = game.hint().ok_or("the coach has no hint")?.clone();
    println!("{}\n", hint.reason);
    game.play_text(&hint.mv)?;
    println!("{}", Chess::text(&game));
    Ok(())
}
