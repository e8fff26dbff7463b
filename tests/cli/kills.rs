//! The terminal and the server, killed at seeded random moments: 13 times each in each of eight games.

use crate::screen::Screen;
use crate::server::{Page, Server};
use crate::support::Home;
use parlor::{Catalogue, Entry};
use parlor_core::Random;
use serde_json::{Map, Value, json};
use std::thread::{scope, sleep};
use std::time::Duration;

const KILLS: u64 = 13;
const PROMPT: &str = "Type a move";

/// The first save of a game, some moves that do not end it, and its history before and after each.
struct Script {
    start: String,
    moves: Vec<String>,
    histories: Vec<Value>,
}

fn script(game: &Entry, random: &mut Random) -> Script {
    let mut game = game.create(&Map::new(), random.seed()).unwrap();
    let mut script = Script { start: game.save().to_text(), moves: Vec::new(), histories: Vec::new() };
    for _ in 0..2 + random.below(8) {
        script.histories.push(game.save().to_json()["moves"].clone());
        let legal = game.call("legal_moves", Map::new()).unwrap();
        let mv = random.choose(legal.as_array().unwrap()).unwrap().as_str().unwrap();
        game.call("play", Map::from_iter([("move".into(), mv.into())])).unwrap();
        script.moves.push(mv.into());
        if game.panel().status.is_over() {
            break;
        }
    }
    script.moves.pop();
    script
}

/// From a microsecond to 30 ms, with each order of size as likely as the others.
fn moment(random: &mut Random) -> Duration {
    let bits = random.below(16);
    Duration::from_micros(random.below(1 << bits).into())
}

/// `play_and_kill` plays every move, kills the program during the last, and tells whether that one was shown.
fn turn_based(play_and_kill: impl Fn(&Home, &str, &Script, Duration) -> bool) {
    let mut random = Random::new(1);
    for game in Catalogue::standard().entries().iter().filter(|game| !game.info().reflexes) {
        for _ in 0..KILLS {
            let (home, name, script) = (Home::new(), game.info().name, script(game, &mut random));
            let was_shown = play_and_kill(&home, name, &script, moment(&mut random));
            let (kept, count) = (home.reopened(name)["moves"].clone(), script.moves.len());
            let allowed = &script.histories[count - usize::from(!was_shown)..];
            assert!(allowed.contains(&kept), "{name} reopened at {kept} after {:?}", script.moves);
        }
    }
}

#[test]
fn a_killed_terminal_has_kept_every_move_that_it_showed() {
    turn_based(|home, game, script, moment| {
        std::fs::write(home.path("start.json"), &script.start).unwrap();
        let mut screen = Screen::open(home, &format!("play {game} start.json"));
        for mv in &script.moves {
            screen.until("the move is shown", |screen| !screen.contents().contains(PROMPT));
            screen.keys(":").shows(PROMPT).keys(&format!("{mv}\r"));
        }
        sleep(moment);
        !screen.kill().contains(PROMPT)
    });
}

#[test]
fn a_killed_server_has_kept_every_move_that_it_answered() {
    turn_based(|home, game, script, moment| {
        let server = Server::start(home);
        let mut page = Page::open(&server);
        page.send("resume", json!({ "game": game, "text": script.start }));
        for mv in &script.moves {
            page.result().unwrap();
            page.send("call", json!({ "method": "play", "params": { "move": mv } }));
        }
        sleep(moment);
        drop(server);
        page.result().is_some()
    });
}

/// `play_and_kill` lets the game run for so many milliseconds, kills the program, and gives the time last shown.
fn real_time(play_and_kill: impl Fn(&Home, u64) -> u64 + Sync) {
    scope(|scope| {
        for seed in 0..KILLS {
            let play_and_kill = &play_and_kill;
            scope.spawn(move || {
                let home = Home::new();
                let shown = play_and_kill(&home, Random::new(seed).below(6000).into());
                let kept = home.reopened("blocks")["elapsed_ms"].as_u64().unwrap();
                assert!(shown < kept + 3000, "the game was kept at {kept} ms, and shown at {shown} ms");
            });
        }
    });
}

#[test]
fn falling_blocks_in_a_killed_terminal_lose_little_time() {
    let clock = |screen: &str| {
        let seconds = screen.split_whitespace().find_map(|word| word.strip_prefix("0:")?.parse::<f64>().ok());
        (seconds.unwrap_or(0.0) * 1000.0) as u64
    };
    real_time(|home, time| {
        let mut screen = Screen::open(home, "play blocks --muted");
        screen.keys(" ").until("the time has passed", |screen| clock(&screen.contents()) >= time);
        clock(&screen.kill())
    });
}

#[test]
fn falling_blocks_on_a_killed_server_lose_little_time() {
    real_time(|home, time| {
        let server = Server::start(home);
        let mut page = Page::open(&server);
        page.ask("resume", json!({ "game": "blocks", "properties": { "real_time": true } }));
        page.ask("input", json!({ "input": { "type": "action", "action": "hard_drop" } }));
        loop {
            let shown = page.ask("scene", json!({}))["panel"]["elapsed_ms"].as_u64().unwrap();
            if shown >= time {
                return shown;
            }
            sleep(Duration::from_millis(100));
        }
    });
}
