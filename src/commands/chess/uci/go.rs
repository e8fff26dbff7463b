//! What `go` asks for.

use super::options::Options;
use parlor_chess::{Board, Color, Limits};
use parlor_core::{Control, Invalid, text};
use std::time::Duration;

const NUMBERED: [&str; 9] = ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime"];
/// A count of this depth is over in a moment.
const QUICK_PERFT: u8 = 4;

fn after<'a>(words: &'a [&'a str], name: &str) -> Option<&'a [&'a str]> {
    words.iter().position(|&word| word == name).map(|index| &words[index + 1..])
}

fn value(words: &[&str], name: &str) -> Option<u64> {
    Some(after(words, name)?.first()?.parse::<i64>().ok()?.max(0) as u64)
}

fn search_moves<'a>(words: &'a [&'a str]) -> impl Iterator<Item = &'a &'a str> {
    let is_keyword = |word: &str| NUMBERED.contains(&word) || ["ponder", "infinite"].contains(&word);
    after(words, "searchmoves").into_iter().flatten().take_while(move |word| !is_keyword(word))
}

/// What the search has to leave out, because it makes no sense.
pub fn faults(board: &Board, words: &[&str]) -> impl Iterator<Item = String> {
    let unnumbered = NUMBERED.into_iter().filter(|name| words.contains(name) && value(words, name).is_none());
    let refusal = |word: &&str| Some(format!("{}: {}", text::quote(word), board.read_move(word).err()?));
    unnumbered
        .map(|name| format!("expected a whole number after {name}"))
        .chain(search_moves(words).filter_map(refusal))
}

/// The limits of the search, and the time at which it must stop whatever it is doing.
pub fn limits(board: &Board, words: &[&str], options: &Options) -> (Limits, Duration) {
    let value = |name: &str| value(words, name);
    let time = |name: &str| value(name).map(|milliseconds| Duration::from_millis(milliseconds.min(1 << 40)));
    let mut limits = options.limits.clone();
    // A short problem is searched in full, since its key is often a move that the engine would pass over.
    limits.exhaustive = value("mate").is_some_and(|moves| moves <= 4);
    let for_mate = value("mate").map(|moves| 2 * moves.min(100) + if limits.exhaustive { 0 } else { 12 });
    limits.depth = value("depth").or(for_mate).map_or(limits.depth, |depth| depth.min(100) as u8);
    limits.nodes = value("nodes").unwrap_or(limits.nodes);
    limits.only = search_moves(words).filter_map(|word| board.read_move(word).ok()).collect();
    let [clock, increment] = if board.turn() == Color::White { ["wtime", "winc"] } else { ["btime", "binc"] };
    let mut hard = time("movetime").map_or(Duration::MAX, |time| time - (time / 32).min(options.overhead));
    if let Some(left) = time(clock).map(|left| left.saturating_sub(options.overhead)) {
        let moves = value("movestogo").map_or(28, |moves| moves.clamp(1, 28)) as u32;
        let share = left / (moves + 1) + time(increment).unwrap_or_default() * 3 / 4;
        (limits.time, hard) = (Some(share.min(left / 2)), hard.min(3 * share).min(left * 3 / 4));
    }
    (limits, hard)
}

/// Counts in small parts, so that `stop` is heard.
pub fn perft(board: &Board, depth: u8, control: &mut dyn Control) -> Result<u64, Invalid> {
    if depth <= QUICK_PERFT {
        return board.perft(depth);
    }
    control.check().map_err(|_| Invalid::new("the count was stopped"))?;
    board.perft(0)?;
    let count = |mv| {
        let mut next = board.clone();
        next.play(mv).map_err(|illegal| Invalid::new(illegal.to_string()))?;
        perft(&next, depth - 1, control)
    };
    board.legal_moves().into_iter().map(count).sum()
}
