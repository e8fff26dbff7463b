//! Battles between two Tetris Bot Protocol bots at equal pace, without gravity.
//!
//! `cargo run --release -p parlor-blocks --features tuning --example duel ROUNDS MILLISECONDS BOT BOT`

use crate::{Deed, Event, Match, Mode, Move, Piece, Setup, tbp};
use parlor_core::Rules;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// A round that lasts longer is a draw.
const MAX_PIECES: u32 = 1000;

struct Player {
    process: Child,
    answers: BufReader<ChildStdout>,
    /// Every piece that it has been told of in this round.
    seen: Vec<Piece>,
}

impl Player {
    fn start(command: &str) -> Outcome<Self> {
        let mut words = command.split_whitespace();
        let mut command = Command::new(words.next().ok_or("a command is empty")?);
        let mut process = command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().ok_or("no output")?);
        let mut player = Self { process, answers, seen: Vec::new() };
        player.hear()?;
        player.tell(&json!({ "type": "rules", "randomizer": "seven_bag" }))?;
        player.hear().map(|_| player)
    }

    fn tell(&mut self, message: &Value) -> Outcome<()> {
        Ok(self.process.stdin.as_mut().ok_or("no input")?.write_all(format!("{message}\n").as_bytes())?)
    }

    fn hear(&mut self) -> Outcome<Value> {
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }

    fn tell_well(&mut self, game: &Match, index: usize) -> Outcome<()> {
        let (mut start, dealt) = (tbp::start_message(&game.wells()[index], 5), &self.seen[self.seen.len() / 7 * 7..]);
        let bag: Vec<_> = Piece::ALL.into_iter().filter(|piece| !dealt.contains(piece)).collect();
        start["randomizer"] = json!({ "type": "seven_bag", "bag_state": bag });
        self.tell(&json!({ "type": "stop" })).and_then(|()| self.tell(&start))
    }

    fn play(&mut self, game: &mut Match, index: usize, suggestion: &Value) -> Outcome<()> {
        let landing = tbp::suggested(suggestion).find(|&landing| game.wells()[index].path(landing).is_some());
        let events = game.play(&Move::By(index, landing.map_or(Deed::Forfeit(String::new()), Deed::Place)))?;
        let well = &game.wells()[index];
        let fresh = &well.next()[self.seen.len() - well.dealt()..];
        self.seen.extend(fresh);
        if game.status().is_over() {
            return Ok(());
        }
        if events.iter().any(|event| matches!(event, Event::Garbage { .. })) {
            return self.tell_well(game, index);
        }
        self.tell(&json!({ "type": "play", "move": landing }))?;
        fresh.iter().try_for_each(|piece| self.tell(&json!({ "type": "new_piece", "piece": piece })))
    }
}

fn round(players: &mut [Player; 2], seed: u32, thought: Duration) -> Outcome<Match> {
    let mut game = Match::start(&Setup { mode: Mode::Battle, seed, ..Setup::default() })?;
    for (index, player) in players.iter_mut().enumerate() {
        let well = &game.wells()[index];
        player.seen = well.falling().iter().map(|now| now.place.piece).chain(well.next().iter().copied()).collect();
        player.tell_well(&game, index)?;
    }
    while !game.status().is_over() && game.wells()[0].pieces() < MAX_PIECES {
        std::thread::sleep(thought);
        // They take turns at moving first.
        for index in [0, 1].map(|index| (index + seed as usize) % 2) {
            if !game.status().is_over() {
                players[index].tell(&json!({ "type": "suggest" }))?;
                let suggestion = players[index].hear()?;
                players[index].play(&mut game, index, &suggestion)?;
            }
        }
    }
    Ok(game)
}

/// Runs the tool with its command line.
pub fn duel(arguments: &[&str]) -> Outcome<()> {
    let [rounds, milliseconds, first, second] = *arguments else {
        return Err("give the rounds, the milliseconds a move and two commands".into());
    };
    let (mut players, mut wins) = ([Player::start(first)?, Player::start(second)?], [0; 2]);
    for seed in 0..rounds.parse()? {
        let game = round(&mut players, seed, Duration::from_millis(milliseconds.parse()?))?;
        wins = [0, 1].map(|index| wins[index] + u32::from(game.wins()[index]));
        println!("{}–{} after {} pieces: {}", wins[0], wins[1], game.wells()[0].pieces(), game.status().reason);
    }
    players.iter_mut().try_for_each(|player| player.tell(&json!({ "type": "quit" })))
}
