//! Plays each level against the one below: `ladder PAIRS [NODES]`.
//!
//! Each opening is four random plies, played once with each colour. No clock is read, so the result is the same on
//! any machine. NODES limits a move at full strength, which otherwise only its thinking time does.

use parlor_chess::{Board, Color, Ending, Engine, Limits};
use parlor_core::{Illegal, Random, solver::Unlimited};
use std::error::Error;

/// The winner, if there is one. `levels` are White's and Black's.
fn play(mut board: Board, levels: [u8; 2], mut limits: Limits) -> Result<Option<Color>, Illegal> {
    let mut engines = [Engine::new(2), Engine::new(2)];
    while board.ending().is_none() {
        let side = usize::from(board.turn() == Color::Black);
        (limits.level, limits.seed) = (levels[side], limits.seed.wrapping_add(1));
        board.play(engines[side].search(&board, &limits, &mut Unlimited, &mut |_, _| {}).line[0])?;
    }
    Ok((board.ending() == Some(Ending::Checkmate)).then_some(!board.turn()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<Vec<u64>, _>>()?;
    let (&pairs, mut limits) = (numbers.first().ok_or("usage: ladder PAIRS [NODES]")?, Limits::default());
    limits.nodes = numbers.get(1).copied().unwrap_or(100_000);
    for level in 2..=8 {
        let (mut random, mut wins, mut draws) = (Random::new(1), 0, 0);
        for _ in 0..pairs {
            let mut board = Board::new();
            for _ in 0..4 {
                board.play(*random.choose(&board.legal_moves()).ok_or("no move is legal")?)?;
            }
            for (stronger, levels) in [(Color::White, [level, level - 1]), (Color::Black, [level - 1, level])] {
                limits.seed = random.seed();
                let winner = play(board.clone(), levels, limits.clone())?;
                wins += u64::from(winner == Some(stronger));
                draws += u64::from(winner.is_none());
            }
        }
        let (losses, share) = (2 * pairs - wins - draws, 25.0 * (2 * wins + draws) as f64 / pairs as f64);
        println!("level {level} against {}: {wins} won, {draws} drawn, {losses} lost, {share:.0}%", level - 1);
    }
    Ok(())
}
