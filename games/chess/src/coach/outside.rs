//! Asks an outside UCI engine in place of the built-in one.

use crate::board::Ply;
use crate::board::square::squares;
use crate::{Analysis, Board, Color, Contest, Evaluation, Limits, Piece};
use parlor_core::engine::{Engine, Silence};
use parlor_core::text;
use std::time::Duration;

/// How long the program may take to start, and to answer once it has been told to stop.
const GRACE: Duration = Duration::from_secs(10);
/// How far it may overrun its time before it is told to stop.
const OVERRUN: Duration = Duration::from_millis(500);
/// How deep it may search at the levels below 8.
const DEPTHS: [u8; 7] = [1, 2, 3, 4, 6, 8, 11];
const COMMANDS: [&str; 8] = ["id", "uciok", "readyok", "bestmove", "copyprotection", "registration", "info", "option"];

/// The notes that are kept of a program: its `UCI_Chess960`, if it has that option, and its last `position` command.
const CHESS960: &str = "chess960";
const POSITION: &str = "position";

/// A line's words from its command on. The protocol has a host skip the words that it does not know.
fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().skip_while(|word| !COMMANDS.contains(word)).collect()
}

/// In Chess960, engines expect castling rights to name the rooks' files.
fn shredder_fen(board: &Board) -> String {
    let rights = |color: Color| {
        let rooks: Vec<_> = squares(board.position.castling & color.home_rank()).collect();
        rooks.into_iter().rev().map(move |rook| Piece::new(color, rook.file_letter()).symbol())
    };
    let (fen, rights) = (board.fen(), Color::BOTH.into_iter().flat_map(rights).collect::<String>());
    let fields = fen.split(' ').enumerate();
    fields.map(|(index, field)| if index == 2 && field != "-" { &rights } else { field }).collect::<Vec<_>>().join(" ")
}

/// The command that sets the position. UCI has no null move, so the moves start after the last one.
fn position(game: &Contest) -> String {
    let (origin, plies) = game.line();
    let (before, after) = plies.split_at(plies.iter().rposition(|&ply| ply == Ply::NULL).map_or(0, |index| index + 1));
    let start = before.iter().fold(origin.clone(), |board, &ply| board.after(ply));
    let fen = if start.is_chess960() { shredder_fen(&start) } else { start.fen() };
    let command = if fen == Board::START { "position startpos".into() } else { format!("position fen {fen}") };
    let command = if after.is_empty() { command } else { command + " moves" };
    after.iter().fold(command, |command, &ply| format!("{command} {}", start.public(ply)))
}

/// Whether one `position` command goes on from another, or takes at most a turn of it back.
fn is_same_game(last: &str, next: &str) -> bool {
    next.starts_with(last) || last.strip_prefix(next).is_some_and(|undone| undone.split_whitespace().count() <= 2)
}

/// Takes the score and the line from an `info` line, if it has both and they are the best move's own.
fn hear(info: &[&str], board: &Board, found: &mut Analysis) -> Option<()> {
    let info = info.split(|&word| word == "string").next()?;
    let after = |name: &str| info.iter().position(|&word| word == name).map(|index| &info[index + 1..]);
    let is_bound = info.contains(&"lowerbound") || info.contains(&"upperbound");
    if is_bound && !found.line.is_empty() || after("multipv").is_some_and(|rank| rank.first() != Some(&"1")) {
        return None;
    }
    found.evaluation = match after("score")? {
        ["cp", score, ..] => Evaluation::Centipawns(score.parse::<i32>().ok()?.clamp(-30_000, 30_000)),
        ["mate", moves, ..] => Evaluation::Mate(moves.parse::<i32>().ok()?.clamp(-500, 500)),
        _ => return None,
    };
    let mut board = board.clone();
    found.line =
        after("pv")?.iter().map_while(|word| board.read_move(word).ok().filter(|&mv| board.play(mv).is_ok())).collect();
    Some(())
}

fn greet(engine: &mut Engine<'_>) -> Result<(), Silence> {
    engine.part_with("quit");
    engine.say("uci");
    let (mut chess960, mut has_book) = (None, false);
    engine.await_line(GRACE, |line| {
        let line = line.to_lowercase();
        let words = words(&line);
        match &words[..] {
            ["option", "name", "uci_chess960", "type", rest @ ..] => chess960 = Some(rest.contains(&"true")),
            ["option", "name", "ownbook", "type", rest @ ..] => has_book = rest.contains(&"true"),
            _ => {}
        }
        words.starts_with(&["uciok"]).then_some(())
    })?;
    // A move from a book comes without a score, and would pass for a level position.
    if has_book {
        engine.say("setoption name OwnBook value false");
    }
    chess960.into_iter().for_each(|is_on| engine.note(CHESS960, is_on.to_string()));
    Ok(())
}

/// Whether the program can play by this board's rules.
pub(super) fn plays(engine: &mut Engine<'_>, board: &Board) -> Result<bool, Silence> {
    if engine.is_new() {
        greet(engine)?;
    }
    let plays = !board.is_chess960() || engine.noted(CHESS960).is_some();
    if !plays {
        engine.rest();
    }
    Ok(plays)
}

/// Brings the program to the game's position.
fn set_up(engine: &mut Engine<'_>, game: &Contest) -> Result<(), Silence> {
    let (position, chess960) = (position(game), game.board().is_chess960().to_string());
    if engine.noted(CHESS960).is_some_and(|setting| setting != chess960) {
        engine.say(&format!("setoption name UCI_Chess960 value {chess960}"));
        engine.note(CHESS960, chess960);
    }
    if !engine.noted(POSITION).is_some_and(|last| is_same_game(last, &position)) {
        engine.say("ucinewgame");
    }
    engine.say("isready");
    let is_ready = |line: &str| words(line).starts_with(&["readyok"]);
    let (mut is_unregistered, mut is_unlicensed) = (false, false);
    let ready = engine.await_line(GRACE, |line| {
        is_unregistered |= words(line).starts_with(&["registration", "error"]);
        is_unlicensed |= words(line).starts_with(&["copyprotection", "error"]);
        is_ready(line).then_some(())
    });
    if let Err(Silence::Stopped(_)) = ready {
        engine.wind_down(is_ready);
    }
    ready?;
    if is_unlicensed {
        return Err(engine.give_up("failed its own check of copy protection"));
    }
    if is_unregistered {
        engine.say("register later");
    }
    engine.say(&position);
    engine.note(POSITION, position);
    Ok(())
}

pub(super) fn analyse(
    engine: &mut Engine<'_>,
    game: &Contest,
    limits: &Limits,
    time: Duration,
) -> Result<Analysis, Silence> {
    let board = game.board();
    set_up(engine, game)?;
    let depth =
        DEPTHS.get(usize::from(limits.level.max(1)) - 1).map_or(String::new(), |depth| format!(" depth {depth}"));
    engine.say(&format!("go movetime {}{depth}", time.as_millis().max(1)));
    let mut found = Analysis { line: Vec::new(), evaluation: Evaluation::Centipawns(0), depth: 0, nodes: 0, rank: 1 };
    let mut best_move = |line: &str| match &words(line)[..] {
        ["bestmove", rest @ ..] => Some(rest.first().copied().unwrap_or_default().to_owned()),
        ["info", info @ ..] => hear(info, board, &mut found).and(None),
        _ => None,
    };
    let answer = engine.listen(time + OVERRUN, &mut best_move).transpose().unwrap_or_else(|| {
        engine.say("stop");
        engine.await_line(GRACE, best_move)
    });
    if let Err(Silence::Stopped(_)) = answer {
        engine.say("stop");
        engine.wind_down(|line| words(line).starts_with(&["bestmove"]));
    }
    let answer = answer?;
    let best = board
        .read_move(&answer)
        .map_err(|_| engine.give_up(format!("chose {}, which is not a legal move", text::quote(&answer))))?;
    engine.rest();
    if found.line.first() != Some(&best) {
        found.line = vec![best];
    }
    Ok(found)
}
