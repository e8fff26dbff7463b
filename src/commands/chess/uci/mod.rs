//! The Universal Chess Interface. One thread reads commands, so that the other can be stopped in its search.

mod book;
mod go;
mod inbox;
mod options;

use crate::output::{Outcome, Understood};
use inbox::{Inbox, command_of, say};
use options::{Options, number};
use parlor_chess::{Analysis, Army, Board, Chances, Engine, Move};
use parlor_core::text::{self, LineError, Lines};
use parlor_core::{Invalid, Random};
use std::io;
use std::sync::mpsc;
use std::time::{Duration, Instant};

const MAX_LINE: usize = 1 << 20;

struct Session {
    inbox: Inbox,
    engine: Engine,
    /// None after a position was refused, so that no move is ever given for the one before.
    board: Option<Board>,
    options: Options,
    /// Decides the choices that vary.
    random: Random,
    /// The same throughout a game, for a weak level's misjudgements.
    seed: u64,
}

impl Session {
    fn position(&self, words: &[&str]) -> Result<Board, Invalid> {
        let (start, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let fen = match &start[start.iter().position(|word| ["startpos", "fen"].contains(word)).unwrap_or(0)..] {
            ["startpos", rest @ ..] if rest.iter().any(|word| word.parse::<Move>().is_ok()) => {
                return Err(Invalid::new("expected the word moves before the moves"));
            }
            ["startpos", ..] => Board::START.into(),
            ["fen", fields @ ..] => fields.join(" "),
            _ => return Err(Invalid::new("expected startpos, or fen and a position")),
        };
        let mut board = Board::from_fen_with(&fen, self.options.army(), self.options.chess960)?;
        // Only the option changes how castling is written, whatever the FEN suggests.
        if !self.options.chess960 {
            board = board.without_chess960();
        }
        for &word in moves.iter().skip(1) {
            let played = if word == "0000" {
                board.pass()
            } else {
                board.read_move(word).and_then(|mv| board.play(mv)).map(drop)
            };
            played.map_err(|illegal| Invalid::new(illegal.to_string()).at(text::quote(word)))?;
        }
        Ok(board)
    }

    fn go(&mut self, words: &[&str]) -> io::Result<()> {
        let Some(board) = &self.board else { return say("info string there is no valid position\nbestmove 0000") };
        (self.inbox.limit, self.inbox.is_stopped, self.inbox.is_endless) = (Duration::MAX, false, false);
        if let ["perft", depth] = words {
            return say(&number(depth, 0, 40)
                .and_then(|depth| go::perft(board, depth, &mut self.inbox))
                .map_or_else(|cause| format!("info string {cause}"), |count| format!("Nodes searched: {count}")));
        }
        go::faults(board, words).try_for_each(|fault| say(&format!("info string go: {fault}")))?;
        let (began, (mut limits, limit)) = (Instant::now(), go::limits(board, words, &self.options));
        limits.seed = self.seed;
        limits.level = self.options.level(&mut self.random);
        let wants_a_move = !["infinite", "ponder", "mate", "searchmoves"].iter().any(|word| words.contains(word));
        if let Some(mv) =
            self.options.book().filter(|_| wants_a_move).and_then(|book| book.choose(board, &mut self.random))
        {
            return say(&format!("info string the move is from the book\nbestmove {mv}"));
        }
        let (inbox, shows_chances) = (&mut self.inbox, self.options.shows_chances);
        (inbox.began, inbox.limit) = (began, limit);
        inbox.is_pondering = words.contains(&"ponder");
        inbox.is_open_ended = inbox.is_pondering || words.contains(&"infinite");
        inbox.is_endless = inbox.is_open_ended
            || (limit == Duration::MAX && limits.depth == self.options.limits.depth && limits.nodes == u64::MAX);
        std::mem::take(&mut inbox.deferred).into_iter().for_each(|line| inbox.interrupt(line));
        let effort = |nodes: u64| {
            let time = began.elapsed();
            let speed = (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64;
            format!("nodes {nodes} nps {speed} time {}", time.as_millis())
        };
        let inform = |Analysis { depth, rank, evaluation, nodes, line, .. }: &Analysis| {
            let moves: String = line.iter().map(|mv| format!(" {mv}")).collect();
            let variation = if moves.is_empty() { moves } else { format!(" pv{moves}") };
            let Chances { win, draw, loss, .. } = evaluation.chances(board);
            let chances = if shows_chances { format!(" wdl {win} {draw} {loss}") } else { String::new() };
            say(&format!("info depth {depth} multipv {rank} score {evaluation}{chances} {}{variation}", effort(*nodes)))
        };
        // If nobody is listening, writing the best move will show it.
        let found = self.engine.search(board, &limits, inbox, &mut |found, _| _ = inform(found));
        while inbox.is_open_ended
            && !inbox.is_stopped
            && let Ok(line) = inbox.lines.recv()
        {
            inbox.interrupt(line);
        }
        match limits.lines > 1 && found.depth > 0 {
            // Several lines are sent together or not at all, and these have been.
            true => say(&format!("info {}", effort(found.nodes)))?,
            false => inform(&found)?,
        }
        say(&match found.line[..] {
            [] => "bestmove 0000".into(),
            [best] => format!("bestmove {best}"),
            [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
        })
    }

    /// Gives false to quit.
    fn obey(&mut self, line: &str) -> io::Result<bool> {
        let mut words = line.split_whitespace();
        let Some(command) = command_of(line) else {
            words.next().map_or(Ok(()), |word| say(&format!("info string {} is not a command", text::quote(word))))?;
            return Ok(true);
        };
        let (rest, mut outcome) = (words.skip_while(|&word| word != command).skip(1).collect::<Vec<_>>(), Ok(()));
        match command {
            "uci" => say(&format!(
                "id name Parlor {}\nid author The Parlor project\n{}\nuciok",
                env!("CARGO_PKG_VERSION"),
                options::listed()
            ))?,
            "isready" => say("readyok")?,
            "setoption" => outcome = self.options.set(&rest, &mut self.engine),
            "ucinewgame" => {
                self.engine.clear();
                self.seed = self.random.seed();
            }
            "position" => self.board = self.position(&rest).map_err(|invalid| outcome = Err(invalid)).ok(),
            "go" => self.go(&rest)?,
            "quit" => return Ok(false),
            _ => {}
        }
        outcome.or_else(|invalid| say(&format!("info string {command}: {invalid}"))).map(|()| true)
    }
}

pub fn run(army: Army, promotes: bool) -> Outcome {
    let (sender, lines) = mpsc::sync_channel(1024);
    std::thread::Builder::new().spawn(move || {
        let mut input = Lines::new(io::stdin(), MAX_LINE);
        loop {
            let line = match input.next_line() {
                Ok(Some(line)) => text::decode_line(line).into_owned(),
                Err(error @ LineError::TooLong(_)) => {
                    let _ = say(&format!("info string {error}"));
                    // Only a position can be that long, and the one before it must not be searched in its place.
                    "position".into()
                }
                Ok(None) | Err(_) => return,
            };
            if sender.send(line).is_err() {
                return;
            }
        }
    })?;
    let mut random = Random::new(std::process::id().into());
    let (inbox, options, seed) = (Inbox::new(lines), Options::new(army, promotes), random.seed());
    let mut session = Session { inbox, engine: Engine::new(16), board: Some(Board::new()), options, random, seed };
    while let Some(line) = session.inbox.deferred.pop_front().or_else(|| session.inbox.lines.recv().ok())
        && session.obey(&line)?
    {}
    Ok(Understood::All)
}
