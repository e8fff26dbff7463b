//! Parlor as the host of an outside UCI engine.

use crate::support::Home;
use serde_json::{Value, json};
use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Lines, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, ChildStdout};

/// The only way to mate at once is to castle, with the inner of two rooks.
const CASTLING_MATES: &str = "2rkr3/2p1p3/8/8/8/8/2P1P3/RRK5 w B - 0 1";

/// `parlor rpc`, whose chess engine is the script `engine` in its working folder.
struct Client {
    home: Home,
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Client {
    /// The engine's input is copied to a log, on its way to `command`.
    fn start(command: &str) -> Self {
        let home = Home::new();
        let log = r#"while read -r line; do echo "$line" >>log; echo "$line"; [ "$line" != quit ] || break; done"#;
        fs::write(home.path("engine"), format!("#!/bin/sh\nPATH=$PATH:/usr/games\n{log} | {command}\n")).unwrap();
        fs::set_permissions(home.path("engine"), Permissions::from_mode(0o755)).unwrap();
        let mut child = home.command("rpc --engine chess=engine").spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), home, child }
    }

    /// An engine that has no options, answers `go` with `on_go`, and gives a move when it is stopped.
    fn simple(on_go: &str) -> Self {
        Self::start(&format!(
            "while read -r word rest; do case $word in
                uci) echo 'Simple 1.0'; echo 'hm uciok';; isready) echo readyok;;
                go) {on_go};; stop) echo 'bestmove h2h3';;
            esac; done"
        ))
    }

    fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        self.lines.by_ref().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).find(is_wanted).unwrap()
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        writeln!(self.child.stdin.as_ref().unwrap(), "{}", json!({ "id": 1, "method": method, "params": params }))
            .unwrap();
        let reply = self.until(|message| message["id"] == 1);
        reply.get("result").unwrap_or_else(|| panic!("{reply}")).clone()
    }

    fn create(&mut self, properties: Value) -> Value {
        self.ask("create", json!({ "game": "chess", "properties": properties }))["component"].clone()
    }

    fn call(&mut self, game: &Value, method: &str, params: Value) -> Value {
        self.ask("call", json!({ "component": game, "method": method, "params": params }))
    }

    fn hint(&mut self, game: &Value) -> Value {
        self.call(game, "hint", json!({}));
        self.until(|message| message["params"]["event"] == "job_ended")["params"].clone()
    }

    fn log(&self) -> String {
        fs::read_to_string(self.home.path("log")).unwrap_or_default()
    }

    fn await_search(&self, count: usize) {
        let is_searching = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.log().matches("\ngo ").count() == count
        };
        assert!((0..3000).any(is_searching), "{}", self.log());
    }

    /// Ends the program, and gives all that the engine was told.
    fn finish(mut self) -> String {
        drop(self.child.stdin.take());
        assert!(self.child.wait().unwrap().success());
        self.log()
    }
}

#[test]
fn an_engine_hears_of_each_new_game_and_of_the_end_but_of_no_option_that_it_lacks() {
    let mut client = Client::simple("echo 'hm bestmove h2h3'");
    let game = client.create(json!({}));
    for moves in [&[][..], &["e4", "e5"], &["d4", "d5"]] {
        moves.iter().for_each(|mv| drop(client.call(&game, "play", json!({ "move": mv }))));
        assert_eq!(client.hint(&game)["move"], "h2h3");
    }
    client.call(&game, "new_game", json!({}));
    client.hint(&game);
    let shuffled = client.create(json!({ "fen": CASTLING_MATES }));
    assert_eq!(client.hint(&shuffled)["move"], "c1b1", "the built-in engine stands in");
    let search = |moves: &str| format!("isready\nposition startpos{moves}\ngo movetime 700\n");
    let first = ["", " moves e2e4 e7e5", " moves e2e4 e7e5 d2d4 d7d5"].map(search).concat();
    assert_eq!(client.finish(), format!("uci\nucinewgame\n{first}ucinewgame\n{}quit\n", search("")));
}

#[test]
fn an_engine_is_stopped_when_it_overruns_when_its_job_is_aborted_and_at_the_end() {
    let mut client = Client::simple(":");
    let game = client.create(json!({}));
    assert_eq!(client.hint(&game)["move"], "h2h3");
    client.call(&game, "hint", json!({}));
    client.await_search(2);
    client.ask("destroy", json!({ "component": game }));
    let search = "isready\nposition startpos\ngo movetime 700\nstop\n";
    assert_eq!(client.finish(), format!("uci\nucinewgame\n{search}{search}quit\n"));
}

#[test]
fn an_engine_closes_its_book_and_is_not_used_if_its_copy_protection_fails() {
    let mut client = Client::start(
        "while read -r word rest; do case $word in
            uci) echo 'option name OwnBook type check default true'; echo uciok; echo 'copyprotection error';;
            isready) echo readyok;;
        esac; done",
    );
    let game = client.create(json!({}));
    let ended = client.hint(&game).to_string();
    assert!(ended.contains("copy protection"), "{ended}");
    let log = client.finish();
    assert!(log.starts_with("uci\nsetoption name OwnBook value false\n") && !log.contains("\ngo "), "{log}");
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_castles_in_both_kinds_of_chess() {
    let mut client = Client::start("stockfish");
    let usual = "2rkr3/2p1p3/8/8/8/8/2P1P3/R3K3 w Q - 0 1";
    let outer = "2rkr3/2p1p3/8/8/8/8/2P1P3/1RK5 w Q - 0 1";
    for (fen, castling) in [(CASTLING_MATES, "c1b1"), (usual, "e1c1"), (outer, "c1b1")] {
        let game = client.create(json!({ "fen": fen }));
        let hint = client.hint(&game);
        assert!(hint["move"] == castling || fen == usual && hint["move"] == "a1d1", "{hint}");
        client.call(&game, "play", json!({ "move": hint["move"] }));
        assert_eq!(client.call(&game, "status", json!({}))["state"], "won");
    }
    let log = client.finish();
    let settings: Vec<_> = log.lines().filter_map(|line| line.strip_prefix("setoption name UCI_Chess960 ")).collect();
    assert_eq!(settings, ["value true", "value false", "value true"]);
    assert!(log.contains("/1RK5 w B - 0 1\n") && log.ends_with("quit\n"), "{log}");
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_plays_whole_games_of_chess960_after_an_aborted_search() {
    let mut client = Client::start("stockfish");
    let game = client.create(json!({}));
    client.call(&game, "hint", json!({}));
    client.await_search(1);
    client.call(&game, "abort", json!({}));
    for seed in 1..=3 {
        let properties = json!({ "chess960": true, "white": "computer", "black": "computer", "level": 6, "pace": 0 });
        let game = client.ask("create", json!({ "game": "chess", "properties": properties, "seed": seed }));
        let ended = client.until(|message| {
            let event = &message["params"];
            let has_failed = event["event"] == "job_ended" && event["ending"] != "solved";
            event["component"] == game["component"]
                && (has_failed || ["won", "lost", "drawn"].iter().any(|it| event["event"] == *it))
        });
        assert_ne!(ended["params"]["event"], "job_ended", "{ended}");
    }
    let log = client.finish();
    let [started, ended] = ["uci", "quit"].map(|command| log.lines().filter(|&line| line == command).count());
    assert!(log.contains("\nstop\n") && log.matches("\ngo ").count() > 60 && started == ended, "{log}");
}
