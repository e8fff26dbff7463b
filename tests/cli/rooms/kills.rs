//! A server is killed at seeded moments while two players move and take back as fast as they can.

use super::support::{Guest, Server};
use crate::support::Home;
use parlor_core::Random;
use serde_json::{Value, json};
use std::time::Duration;

/// The moves of one game, after which the players make another room.
const LONGEST: usize = 40;

/// What the players know.
#[derive(Default)]
struct Players {
    room: usize,
    acknowledged: Vec<String>,
    /// The moves that there would be, if a request that was cut off has been stored.
    in_doubt: Option<Vec<String>>,
    /// The last move's request, which is sent again after every kill.
    last: Option<Value>,
    moves_made: usize,
}

impl Players {
    /// Plays until the connection breaks.
    fn play(&mut self, port: u16, random: &mut Random) -> Option<()> {
        let room = format!("the-room-of-game-{}", self.room);
        let mut guests = [Guest::connect(port, &room)?, Guest::connect(port, &room)?];
        let opening = json!({ "game": "tictactoe", "properties": { "size": 15 }, "token": "a".repeat(32) });
        let seated = guests[0].reply("create", opening).ok()?;
        assert_eq!(guests[1].reply("join", json!({ "token": "b".repeat(32) })).ok()?["result"]["seat"], 1);
        let stored: Vec<String> = serde_json::from_value(seated["result"]["moves"].clone()).unwrap();
        assert!(stored == self.acknowledged || Some(&stored) == self.in_doubt.as_ref(), "{stored:?}");
        let mut epoch = seated["result"]["epoch"].clone();
        self.acknowledged = stored;
        if let Some(request) = self.last.clone() {
            self.send(&mut guests, request, &epoch)?;
        }
        while self.acknowledged.len() < LONGEST {
            // Marks on every other column and row make no row.
            let ply = self.acknowledged.len();
            let mv = format!("{}{}", char::from(b'a' + 2 * (ply % 8) as u8), 1 + 2 * (ply / 8));
            self.send(&mut guests, json!({ "move": mv, "ply": ply, "epoch": epoch }), &epoch)?;
            if random.below(5) == 0 {
                self.in_doubt = Some(self.acknowledged[..ply].into());
                for seat in [ply % 2, 1 - ply % 2] {
                    assert_eq!(guests[seat].reply("take_back", json!({})).ok()?["error"], json!(null));
                }
                self.acknowledged.truncate(ply);
                epoch = guests[0].reply("state", json!({})).ok()?["result"]["epoch"].clone();
            }
        }
        *self = Self { room: self.room + 1, moves_made: self.moves_made, ..Self::default() };
        Some(())
    }

    fn send(&mut self, guests: &mut [Guest; 2], request: Value, epoch: &Value) -> Option<()> {
        let (ply, mv) = (request["ply"].as_u64()? as usize, request["move"].as_str()?.to_owned());
        let is_current = request["epoch"] == *epoch;
        self.in_doubt = is_current.then(|| [&self.acknowledged[..ply], &[mv]].concat());
        self.last = Some(request.clone());
        let cause = guests[ply % 2].reply("play", request).ok()?["error"]["data"]["cause"].clone();
        assert_eq!(cause, if is_current { json!(null) } else { json!("stale") });
        self.moves_made += usize::from(is_current);
        self.acknowledged = self.in_doubt.take().unwrap_or(self.acknowledged.clone());
        Some(())
    }
}

pub fn kill_a_hundred_times(flags: &str) {
    let (home, mut players, mut moments, mut choices) =
        (Home::new(), Players::default(), Random::new(1), Random::new(2));
    for _ in 0..100 {
        let (server, life) = (Server::start(&home, flags), Duration::from_micros(moments.below(60_000).into()));
        let port = server.port;
        std::thread::scope(|scope| {
            scope.spawn(move || (std::thread::sleep(life), drop(server)));
            while players.play(port, &mut choices).is_some() {}
        });
    }
    let (server, room) = (Server::start(&home, flags), players.room);
    assert!(players.play(server.port, &mut choices).is_some() && players.room == room + 1);
    assert!(players.moves_made >= LONGEST);
}

#[test]
fn no_acknowledged_move_is_lost_or_doubled_in_a_hundred_kills() {
    kill_a_hundred_times("");
}
