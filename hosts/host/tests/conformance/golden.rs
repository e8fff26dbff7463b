//! One whole game of each, with all that happened at every step, so that any change to the rules, the dealing or the
//! save format shows as a diff.
//!
//! A golden file holds its own moves, so a better coach does not change it. `PARLOR_WRITE_GOLDEN=1` writes the files
//! again from those moves, and plays a new game for a file that is missing.

use crate::Subject;
use crate::checks::list;
use crate::support::Client;
use parlor_core::Random;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

pub const SEED: u64 = 2024;
const MOVE: &str = "play ";

fn path(subject: &Subject) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/conformance/golden/{}.txt", subject.info().name))
}

fn is_playing(client: &mut Client, id: &Value) -> bool {
    client.call(id, "status")["state"] == "playing"
}

/// The coach plays, against random moves if there are two sides. A game of reflexes has no end but a careless one.
fn new_game(subject: &Subject) -> Vec<String> {
    let (mut client, mut random, mut moves, game) = (subject.client(), Random::new(1), Vec::new(), subject.info());
    let id = client.create(game.name, SEED);
    while is_playing(&mut client, &id) {
        let mv = match game.reflexes || !game.sides.is_empty() && moves.len() % 2 == 1 {
            true => random.choose(list(&client.call(&id, "legal_moves"))).unwrap().clone(),
            false => client.job(&id, "hint")["move"].clone(),
        };
        client.play(&id, mv.clone());
        moves.push(mv.as_str().unwrap().to_owned());
    }
    moves
}

pub fn moves(subject: &Subject) -> Vec<String> {
    let Ok(golden) = std::fs::read_to_string(path(subject)) else { return new_game(subject) };
    golden.lines().filter_map(|line| line.strip_prefix(MOVE)).map(String::from).collect()
}

fn transcript(subject: &Subject, moves: &[String]) -> String {
    let mut client = subject.client();
    let id = client.create(subject.info().name, SEED);
    let standing = |client: &mut Client| {
        let (position, legal) = (client.call(&id, "position"), list(&client.call(&id, "legal_moves")).len());
        let events = std::mem::take(&mut client.events);
        let names = events.iter().filter_map(|it| it["event"].as_str()).filter(|name| *name != "changed");
        names.fold(format!("  {position} {legal} moves"), |line, name| format!("{line}, {name}")) + "\n"
    };
    let mut text = standing(&mut client);
    for mv in moves {
        client.play(&id, mv.as_str());
        text += &format!("{MOVE}{mv}\n{}", standing(&mut client));
    }
    assert!(!is_playing(&mut client, &id), "the golden game has not ended");
    format!("{text}{}\n{}\n", client.call(&id, "status"), client.save(&id))
}

pub fn the_golden_game_runs_to_its_end_as_it_did(subject: &Subject) {
    let now = transcript(subject, &moves(subject));
    if std::env::var_os("PARLOR_WRITE_GOLDEN").is_some() {
        std::fs::write(path(subject), &now).unwrap();
    }
    let golden = std::fs::read_to_string(path(subject)).expect("run with PARLOR_WRITE_GOLDEN=1");
    for (number, (now, golden)) in (1..).zip(now.lines().zip(golden.lines().chain([""]))) {
        assert_eq!(now, golden, "{}, line {number}", path(subject).display());
    }
}

/// The golden game's own end is the evidence that it could be won, so the coach is not trusted to say.
pub fn a_hint_can_be_played_where_the_game_can_be_won(subject: &Subject) {
    let (mut client, moves) = (subject.client(), moves(subject));
    let id = client.create(subject.info().name, SEED);
    moves.iter().for_each(|mv| client.play(&id, mv.as_str()));
    let (is_won, length) = (client.call(&id, "status")["state"] == "won", list(&client.call(&id, "history")).len());
    assert!(is_won || subject.info().reflexes, "the golden game must be won");
    let whole = client.save(&id).to_string();
    for place in if is_won { vec![0, length / 2, length - 1] } else { vec![0, 5] } {
        client.call_with(&id, "open", json!({ "text": whole }));
        client.call_with(&id, "go_to", json!({ "moves": place }));
        let hint = client.job(&id, "hint");
        assert!(hint["reason"].as_str().is_some_and(|reason| reason.len() > 10), "after {place} moves: {hint}");
        client.play(&id, hint["move"].clone());
    }
}
