//! Plays a match from the ballots, each with both colours: `match FIRST SECOND BALLOTS`.
//!
//! A player is a level, or a program that answers each line with a FEN by the FEN after its move. Levels run to
//! their limits of depth and positions, with no clock, so a match between two comes out the same on every machine.

use parlor_checkers::{Draughts, Limits, Move, ballots, best_move};
use parlor_core::solver::Unlimited;
use parlor_core::two_players::{Level, Side};
use parlor_core::{Random, Rules};
use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

type Outcome<T> = Result<T, Box<dyn Error>>;

enum Player {
    Level(Level),
    Program(ChildStdin, BufReader<ChildStdout>),
}

impl Player {
    fn new(name: &str) -> Outcome<Self> {
        if let Ok(level) = name.parse() {
            return Ok(Self::Level(Level::nearest(level)));
        }
        let child = Command::new(name).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.zip(child.stdout).ok_or("the program has no pipes")?;
        Ok(Self::Program(input, BufReader::new(output)))
    }

    fn choose(&mut self, game: &Draughts, seed: u64) -> Outcome<Move> {
        let moves = game.legal_moves();
        match self {
            _ if moves.len() == 1 => Ok(moves[0].clone()),
            Self::Level(level) => {
                let mut limits = Limits::default();
                (limits.level, limits.seed) = (Some(*level), seed);
                Ok(best_move(game, &limits, &mut Unlimited)?.best)
            }
            Self::Program(input, output) => {
                let mut answer = String::new();
                writeln!(input, "{}", game.position())?;
                output.read_line(&mut answer)?;
                let leads_there = |mv: &Move| {
                    let mut after = game.clone();
                    after.play(mv).is_ok() && after.position() == answer.trim()
                };
                Ok(moves.into_iter().find(leads_there).ok_or(format!("no move leads to {answer}"))?)
            }
        }
    }
}

fn main() -> Outcome<()> {
    let [_, first, second, count] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: match FIRST SECOND BALLOTS".into());
    };
    let (mut players, mut ballots, mut random) =
        ([Player::new(first)?, Player::new(second)?], ballots(), Random::new(1));
    random.shuffle(&mut ballots);
    let (mut wins, mut draws) = ([0; 2], 0);
    for (ballot, black) in ballots.iter().take(count.parse()?).flat_map(|ballot| [(ballot, 0), (ballot, 1)]) {
        let mut game = Draughts::start(ballot)?;
        while !game.status().is_over() {
            let mover = black ^ game.to_move().map_or(0, Side::index);
            game.play(&players[mover].choose(&game, random.seed())?)?;
        }
        match game.status().winner {
            Some(winner) => wins[black ^ usize::from(winner == "White")] += 1,
            None => draws += 1,
        }
        eprintln!("{}: {} {}", ballot.ballot().join(" "), game.status().reason, game.position());
        println!("{first} against {second}: {} won, {draws} drawn, {} lost", wins[0], wins[1]);
    }
    Ok(())
}
