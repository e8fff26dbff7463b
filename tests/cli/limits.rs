//! Input past a limit is refused by name, within a gigabyte of memory.

use crate::support::Home;
use serde_json::json;

#[track_caller]
fn assert_refused(arguments: &str, input: String, cause: &str) {
    let run = Home::new().run_limited("ulimit -v 1048576", arguments, input);
    let said = run.out + &run.err;
    assert!(said.contains(cause) && said.len() < 5000, "{arguments}: {said:.500}");
}

#[test]
fn in_files() {
    for (arguments, input, cause) in [
        ("play hanoi - --plain", "A".repeat(65 << 20), "at most 64 MB"),
        ("play checkers - --plain", ".\n".repeat(2_000_001), "2,000,000 lines"),
        ("play chess - --plain", ".\r".repeat(2_000_001), "2,000,000 lines"),
        ("play blocks - --plain", "Title\r\n".to_owned() + &"1".repeat(17 << 20), "line 2 is over the limit of 16 MB"),
        ("sudoku solve", "1".repeat(1 << 20), "line 1: the line is longer than the limit of 65,536 bytes"),
        ("klondike solve", "1".repeat(1 << 20), "line 1: the line is longer than the limit of 65,536 bytes"),
        ("pentomino count --board -", "#\n".repeat(21), "at most 20 rows"),
        ("chess replay", "1. e4 ".to_owned() + &"(1. d4 ".repeat(1000), "more than 200 deep"),
        ("chess replay", "Nf3 Nf6 Ng1 Ng8\n".repeat(5001), "20,000 plies"),
        ("chess uci", "1".repeat(2 << 20), "info string the line is longer than the limit of 1,048,576 bytes"),
        ("checkers replay", "1. 11-15 {".to_owned() + &"words\n".repeat(200_000), "1,048,576 bytes"),
    ] {
        assert_refused(arguments, input, cause);
    }
}

#[test]
fn in_requests() {
    let create = |game: &str, properties| {
        json!({ "id": 1, "method": "create", "params": { "game": game, "properties": properties } }).to_string()
    };
    let play = json!({ "component": 1, "method": "play", "params": { "move": "1 ".repeat(1 << 20) } });
    for (input, cause) in [
        ("x".repeat(65 << 20), "at most 64 MB"),
        (format!("[{}0]", "0,".repeat(15 << 20)), "2,097,152 items"),
        ("[".repeat(200), "recursion limit"),
        (format!("[{}0]", "{},".repeat(1000)), "1 to 1000 requests"),
        (create("hanoi", json!({ "disks": vec![0; 100_001] })), "100,000 values"),
        (create("sudoku", json!({ "houses": "a ".repeat(1 << 20) })), "at most 1 MB"),
        (
            format!("{}\n{}", create("pentomino", json!({})), json!({ "id": 2, "method": "call", "params": play })),
            "1 MB",
        ),
    ] {
        assert_refused("rpc", input, cause);
    }
}
