//! `parlor chess uci`.

use crate::support::Home;
use std::io::{BufRead, BufReader, Write};
use std::process::Child;
use std::sync::mpsc;
use std::time::Duration;

struct Uci {
    child: Child,
    lines: mpsc::Receiver<String>,
}

impl Uci {
    fn start() -> Self {
        let (mut child, (sender, lines)) = (Home::new().command("chess uci").spawn().unwrap(), mpsc::channel());
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// Sends commands, and gives the answer up to the first line that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut answer = String::new();
        loop {
            let line = self.lines.recv_timeout(Duration::from_secs(60)).expect(commands);
            answer += &format!("{line}\n");
            if line.starts_with(last) {
                return answer;
            }
        }
    }
}

impl Drop for Uci {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn uci_searches_by_each_kind_of_limit_and_takes_options() {
    let mut uci = Uci::start();
    assert!(uci.ask("uci", "uciok").contains("option name UCI_Chess960"));
    for limit in ["depth 3", "nodes 900", "mate 1", "movetime 30000", "wtime 1 btime 600000 binc 100"] {
        let answer = uci.ask(&format!("ucinewgame\nposition startpos moves f2f3 e7e5 g2g4\ngo {limit}"), "bestmove");
        assert!(answer.contains("score mate 1 ") && answer.ends_with("bestmove d8h4\n"), "{answer}");
    }
    assert!(uci.ask("position startpos\ngo wtime -5 btime 0", "bestmove").contains(" pv "));
    let answer = uci.ask("setoption name MultiPV value 3\ngo depth 2 searchmoves a2a3 h2h4", "bestmove");
    assert!(answer.contains("multipv 2") && !answer.contains("multipv 3"), "{answer}");

    let castle = "position fen 4k3/8/8/8/8/8/M7/4K2R w K - 0 1\ngo depth 1 searchmoves O-O";
    assert!(uci.ask(castle, "bestmove").ends_with("there is no valid position\nbestmove 0000\n"));
    assert!(uci.ask(&format!("setoption name Pieces value M=W\n{castle}"), "bestmove").contains("bestmove e1g1"));
    let answer = uci.ask(&format!("setoption name UCI_Chess960 value true\n{castle}"), "bestmove");
    assert!(answer.contains("bestmove e1h1"));
    assert!(uci.ask("setoption name Level value 9", "info").contains("from 1 to 8"));
}

#[test]
fn uci_answers_during_a_search_and_holds_its_move_until_told() {
    let mut uci = Uci::start();
    for (start, end) in [("go infinite", "stop"), ("go ponder movetime 1", "ponderhit")] {
        let answer = uci.ask(start, "info depth 3") + &uci.ask("isready", "readyok");
        assert!(!answer.contains("bestmove"));
        uci.ask(end, "bestmove");
    }
    uci.ask("go infinite\nquit", "bestmove");
    assert!(uci.child.wait().unwrap().success());
    assert_eq!(Home::new().run("chess uci", "go infinite\n").code, 0);
}

#[test]
fn several_lines_are_different_and_best_first_wherever_the_search_stops() {
    let mut uci = Uci::start();
    for nodes in (1..12).map(|step| 1700 * step) {
        let search = format!("setoption name MultiPV value 4\nposition startpos moves e2e4 c7c5\ngo nodes {nodes}");
        let answer = uci.ask(&search, "bestmove");
        let after =
            |line: &str, name: &str| line.split(' ').skip_while(|&word| word != name).nth(1).unwrap().to_owned();
        let lines: Vec<_> = answer.lines().filter(|line| line.contains(" pv ")).collect();
        for depth in lines.chunks(4) {
            let column = |name| depth.iter().map(|line| after(line, name)).collect::<Vec<_>>();
            assert_eq!(column("multipv"), ["1", "2", "3", "4"], "{answer}");
            assert!(column("cp").iter().map(|score| -score.parse::<i32>().unwrap()).is_sorted(), "{answer}");
            assert_eq!(std::collections::BTreeSet::from_iter(column("pv")).len(), 4, "{answer}");
        }
        assert_eq!(after(answer.lines().last().unwrap().trim(), "bestmove"), after(lines[lines.len() - 4], "pv"));
    }
}

#[test]
fn only_the_option_turns_chess960_on() {
    let mut uci = Uci::start();
    let answer = uci.ask("position fen r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1\ngo depth 1 searchmoves O-O", "bestmove");
    assert!(answer.contains("bestmove e1g1"), "{answer}");
    let count = "position fen 4k3/8/8/8/8/8/8/3K3R w K - 0 1\ngo perft 1";
    assert_eq!(uci.ask(count, "Nodes"), "Nodes searched: 15\n");
    assert_eq!(uci.ask(&format!("setoption name UCI_Chess960 value true\n{count}"), "Nodes"), "Nodes searched: 16\n");
    assert!(uci.ask("setoption name UCI_Chess960 value 1", "info").contains("true or false"));
}

#[test]
fn unknown_words_are_skipped_at_any_time() {
    let mut uci = Uci::start();
    let start = "hm setoption hm name MultiPV value 2\nhm position hm startpos hm moves e2e4\nhm go hm infinite";
    assert!(uci.ask(start, "info depth 3").contains("multipv 2"));
    assert!(!uci.ask("ponderhit\nhm isready hm", "readyok").contains("bestmove"));
    uci.ask("hm\tstop now", "bestmove");
    assert!(uci.ask("position startpos e2e4", "info").contains("the word moves"));
    uci.ask("position startpos\ngo infinite\nhm quit", "bestmove");
    assert!(uci.child.wait().unwrap().success());
}

#[test]
fn go_says_what_it_leaves_out_and_a_count_can_be_stopped() {
    let mut uci = Uci::start();
    let answer = uci.ask("position startpos\ngo nodes many searchmoves e2e5 h2h3 depth 2", "bestmove");
    assert!(answer.starts_with("info string go: expected a whole number after nodes\ninfo string go: \"e2e5\": "));
    assert!(answer.contains("bestmove h2h3"), "{answer}");
    assert_eq!(uci.ask("go perft 5", "Nodes"), "Nodes searched: 4865609\n");
    assert_eq!(uci.ask("go perft 20\nstop", "info"), "info string the count was stopped\n");
}

#[test]
fn uci_takes_threads_reports_chances_and_limits_its_strength() {
    let mut uci = Uci::start();
    let options = "setoption name Threads value 2\nsetoption name UCI_ShowWDL value true";
    let answer = uci.ask(&format!("{options}\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 4"), "bestmove");
    assert!(answer.contains("score mate 1 wdl 1000 0 0 ") && answer.ends_with("bestmove d8h4\n"), "{answer}");
    assert!(uci.ask("setoption name Threads value 0", "info").contains("from 1 to 256"));
    assert!(uci.ask("setoption name UCI_Elo value 9000", "info").contains("expected a whole number from"));
    let weakest = format!("setoption name UCI_Elo value {}", parlor_chess::Limits::RATINGS[0]);
    let answer =
        uci.ask(&format!("{weakest}\nsetoption name UCI_LimitStrength value true\nposition startpos\ngo"), "bestmove");
    assert!(answer.contains("info depth 1 ") && !answer.contains("info depth 2 "), "{answer}");
}

#[test]
fn uci_plays_from_a_polyglot_book_and_refuses_another_file() {
    let (mut uci, folder) = (Uci::start(), tempfile::tempdir().unwrap());
    let (book, other) = (folder.path().join("my book.bin"), folder.path().join("games.pgn"));
    // The key of the start is the one in the format's description. The moves are a2a3, e2e5, which is illegal, and h2h3.
    let entry = |mv: u16, weight: u16| {
        [&0x463b_9618_1691_fc9c_u64.to_be_bytes()[..], &mv.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
    };
    std::fs::write(&book, [entry(8 << 6 | 16, 1), entry(12 << 6 | 36, 900), entry(15 << 6 | 23, 0)].concat()).unwrap();
    std::fs::write(&other, "[White \"Someone\"]\n\n1. e4 e5 1-0\n\n").unwrap();
    uci.ask(
        &format!("setoption name OwnBook value true\nsetoption name BookFile value {}\nisready", book.display()),
        "readyok",
    );
    assert!(uci.ask("position startpos\ngo depth 3", "bestmove").ends_with("from the book\nbestmove a2a3\n"));
    assert!(uci.ask("position startpos moves a2a3\ngo depth 3", "bestmove").contains("info depth 3 "));
    assert!(
        uci.ask(&format!("setoption name BookFile value {}", other.display()), "info").contains("no Polyglot book")
    );
}
