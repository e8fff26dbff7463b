//! Messages to a room. The first line names the game, and the others come from its two players in turn.

use parlor_core::text;
use parlor_host::{Catalogue, Host};
use parlor_rooms::{Call, Entry, Known, Mirror, Presence, Query, Request, Room, Terms, Verdict};
use serde_json::{Value, json};

const PRESENT: Presence = Presence { players: 3, watchers: 0 };

fn open(catalogue: &Catalogue, message: &str) -> Option<Room> {
    let Ok(Request::Query(Query::Create { game, properties, name, seat, .. })) = Call::read(message).ok()?.request
    else {
        return None;
    };
    let terms = Terms::new(catalogue, &game, properties.unwrap_or_default()).ok()?;
    let deal = terms.deal(catalogue, 1, 20_000).ok()?;
    let opening = Room::opening(catalogue, terms, deal, (seat.unwrap_or(0), name.as_deref(), "first")).ok()?;
    let mut room = Room::open(catalogue, "fuzz", &json!(opening).to_string()).expect("a new room opens");
    let seated = room.seat_for(None, "second", 0).ok()??;
    store(&mut room, seated);
    Some(room)
}

fn store(room: &mut Room, entry: Entry) {
    room.apply(&json!(entry).to_string()).expect("what a room has admitted can be applied");
}

/// Panics if a room stores what it cannot apply, or a player's board cannot follow it.
pub fn check(bytes: &[u8]) {
    let (catalogue, text) = (Catalogue::standard(), text::decode(bytes));
    let Some(mut room) = text.lines().next().and_then(|first| open(&catalogue, first)) else { return };
    let (mut host, mut mirror, mut known) =
        (Host::native(catalogue.clone(), || {}), Mirror::default(), Known::default());
    for (number, line) in text.lines().skip(1).enumerate() {
        let (player, now) = (Some(number % 2), 2000 * number as u64);
        room.overdue(now).into_iter().for_each(|entry| store(&mut room, entry));
        let deed = match Call::read(line).map(|call| call.request) {
            Ok(Ok(Request::Deed(deed))) => Some((player, deed)),
            Ok(Ok(Request::Query(Query::Input { input }))) => {
                mirror.board().map(|board| host.with(board, |game| game.input(&input)));
                mirror.request(&host).map(|deed| (Some(0), deed))
            }
            Err(reply) => serde_json::from_str::<Value>(&reply).map(|_| None).expect("a reply is JSON"),
            _ => None,
        };
        match deed.map(|(player, deed)| room.decide(player, &deed, PRESENT, now)) {
            Some(Ok(Verdict::Store(entry))) => store(&mut room, entry),
            Some(Ok(Verdict::Deal)) => {
                let deal = room.terms().deal(&catalogue, 2, 20_000).expect("what was dealt once can be dealt again");
                store(&mut room, Entry::Dealt { deal });
            }
            Some(Err(refusal)) => mirror.take_refusal(&mut host, &refusal.to_string()).expect("a board goes back"),
            _ => {}
        }
        let standing = room.standing(Some(0), PRESENT, now, &mut known);
        assert_eq!(standing.has_record, room.record(Some(0)).is_ok());
        mirror.hear(&mut host, standing).expect("a board follows its room");
        assert!(!host.is_busy(), "a room starts no search");
    }
}

pub fn samples() -> Vec<String> {
    let call = |method: &str, params: Value| json!({ "id": 1, "method": method, "params": params }).to_string();
    let bare = |methods: &str| methods.split(' ').map(|method| call(method, json!({}))).collect::<Vec<_>>();
    let sample = |game: &str, properties: Value, moves: &[&str], target: &str| {
        let plays =
            moves.iter().enumerate().map(|(ply, mv)| call("play", json!({ "move": mv, "ply": ply, "epoch": 0 })));
        let inputs = [json!({ "type": "click", "target": target }), json!({ "type": "action", "action": "undo" })];
        let lines = [call("create", json!({ "game": game, "properties": properties, "name": "Ann", "seat": 0 }))]
            .into_iter()
            .chain(bare("start start start start"))
            .chain(plays)
            .chain([call("advance", json!({ "moves": moves, "ply": 0 })), call("rename", json!({ "name": "Bob" }))])
            .chain(inputs.map(|input| call("input", json!({ "input": input }))))
            .chain(bare("take_back take_back draw decline resign resign rematch rematch"));
        lines.collect::<Vec<_>>().join("\n")
    };
    vec![
        sample("chess", json!({ "minutes": 1, "increment": 2, "fen": "", "piece": "M=BN" }), &["e4", "e7e5"], "d2"),
        sample("checkers", json!({ "opening": "standard" }), &["11-15", "22-18", "15x22"], "25"),
        sample("tictactoe", json!({ "size": 3, "run": 3 }), &["a1", "a2", "b1", "b2"], "c1"),
        sample("hanoi", json!({ "disks": 2, "pegs": 3 }), &["A C", "A B", "C B"], "A"),
        sample("klondike", json!({ "draw": 1 }), &["D", "D"], "stock"),
        sample("sudoku", json!({ "size": "4x4" }), &["r1c1=1", "r2c2=2"], "r1c1"),
        sample("pentomino", json!({ "challenge": "off" }), &["F0 c2", "remove F"], "a1"),
        sample("blocks", json!({ "mode": "dig" }), &["left", "tick 30", "drop"], ""),
    ]
}
