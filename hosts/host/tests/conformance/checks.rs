//! The checks that need only random play.

use crate::Subject;
use crate::support::Client;
use parlor_core::Random;
use serde_json::{Value, json};
use std::collections::HashSet;

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Plays up to `limit` random moves, calling `after` with each move and the position before it.
pub fn play_at_random(
    client: &mut Client,
    id: &Value,
    seed: u64,
    limit: usize,
    mut after: impl FnMut(&mut Client, &Value, &Value),
) {
    let mut random = Random::new(seed);
    for _ in 0..limit {
        let (before, moves) = (client.call(id, "position"), client.call(id, "legal_moves"));
        let is_playing = client.call(id, "status")["state"] == "playing";
        let Some(mv) = random.choose(list(&moves)).filter(|_| is_playing) else { return };
        client.play(id, mv.clone());
        after(client, mv, &before);
    }
}

pub fn refused_moves_change_nothing(subject: &Subject) {
    subject.each_seed(3, |client, id, _, seed| {
        let mut seen = vec![json!(""), json!("no such move"), json!("\u{1b}[2J🂡"), json!("9".repeat(400))];
        play_at_random(client, id, seed, 25, |client, mv, _| {
            seen.push(mv.clone());
            let (legal, save) = (client.call(id, "legal_moves"), client.save(id));
            for mv in seen.iter().filter(|mv| !list(&legal).contains(mv)) {
                let reply =
                    client.reply("call", json!({ "component": id, "method": "play", "params": { "move": mv } }));
                match reply["error"]["message"].as_str() {
                    Some(reason) => {
                        assert!(!reason.is_empty() && !reason.contains('\u{1b}') && reason.len() < 300, "{reason}")
                    }
                    None => panic!("{mv} was played, though it is not among the legal moves"),
                }
                assert_eq!(client.save(id), save);
            }
        });
    });
}

pub fn undo_and_redo_retrace_the_game(subject: &Subject) {
    subject.each_seed(3, |client, id, _, seed| {
        let (start, mut last_length) = (client.call(id, "position"), 0);
        play_at_random(client, id, seed, 150, |client, _, before| {
            let now = client.call(id, "position");
            let length = list(&client.call(id, "history")).len();
            // A move that merges into the one before it, such as a tick, is taken back with that one.
            let merged = std::mem::replace(&mut last_length, length) == length;
            client.call(id, "undo");
            assert!(merged || client.call(id, "position") == *before);
            client.call(id, "redo");
            assert_eq!(client.call(id, "position"), now);
        });
        while client.reply("call", json!({ "component": id, "method": "undo" })).get("result").is_some() {}
        assert_eq!(client.call(id, "position"), start);
    });
}

pub fn saves_and_move_texts_round_trip(subject: &Subject) {
    subject.each_seed(3, |client, id, game, seed| {
        play_at_random(client, id, seed, 60, |_, _, _| {});
        let mut other = subject.client();
        let replay = other.create(game.name, seed);
        let save = client.save(id);
        for (index, mv) in list(&save["moves"]).iter().enumerate() {
            if !list(&save["joined"]).contains(&json!(index)) {
                other.play(&replay, mv.clone());
            }
        }
        assert_eq!(other.save(&replay), save);

        client.call(id, "undo");
        let save = client.save(id);
        let copy = other.ask("load", json!({ "document": save }))["component"].clone();
        assert_eq!(other.save(&copy), save);
        client.call(id, "redo");
        other.call(&copy, "redo");
        assert_eq!(other.call(&copy, "position"), client.call(id, "position"));
    });
}

pub fn undo_does_not_reach_into_an_earlier_game(subject: &Subject) {
    subject.each_seed(1, |client, id, game, seed| {
        let second = client.create(game.name, seed + 1);
        let (text, position) = (client.save(&second).to_string(), client.call(&second, "position"));
        play_at_random(client, id, seed, 5, |_, _, _| {});
        client.call_with(id, "open", json!({ "text": text }));
        assert!(client.refusal("call", json!({ "component": id, "method": "undo" })).contains("nothing to undo"));
        assert_eq!(client.call(id, "position"), position);
    });
}

pub fn a_games_own_file_opens_again(subject: &Subject) {
    subject.each_seed(2, |client, id, game, seed| {
        let (text, other) = (client.call(id, "export"), client.create(game.name, seed + 9));
        client.call_with(&other, "open", json!({ "text": text }));
        assert_eq!(client.call(&other, "export"), text);
        let save = client.save(id);
        for text in ["", "\0\u{fffd}", "{\"format\": \"parlor\", \"vers"] {
            client.refusal("call", json!({ "component": id, "method": "open", "params": { "text": text } }));
            assert_eq!(client.save(id), save);
        }
    });
}

/// A format may leave out the past, but not the position. A picture of a game of reflexes also leaves out the time.
pub fn an_export_in_mid_game_opens_at_the_same_position(subject: &Subject) {
    subject.each_seed(3, |client, id, game, seed| {
        let (mut other, start, mut has_changed) = (subject.client(), client.call(id, "export"), false);
        let (copy, first) = (other.create(game.name, seed + 9), client.call(id, "position"));
        // As released, a Sudoku's file is the puzzle without the player's work, for another player to solve.
        let is_puzzle_alone = game.name == "sudoku";
        play_at_random(client, id, seed, 24, |client, mv, _| {
            let text = client.call(id, "export");
            has_changed |= text != start;
            if client.call(id, "status")["state"] == "playing" {
                other.call_with(&copy, "open", json!({ "text": text }));
                assert_eq!(other.call(&copy, "export"), text, "after {mv}");
                let expected = if is_puzzle_alone { first.clone() } else { client.call(id, "position") };
                assert!(game.reflexes || other.call(&copy, "position") == expected, "after {mv}");
            }
        });
        assert!(has_changed != is_puzzle_alone, "the export does not follow the game");
    });
}

pub fn scenes_are_sound_and_any_input_is_safe(subject: &Subject) {
    subject.each_seed(2, |client, id, game, seed| {
        let description = client.ask("describe", json!({ "game": game.name }));
        let mut random = Random::new(seed);
        let mut scene = client.ask("scene", json!({ "component": id }));
        for _ in 0..200 {
            let names =
                |group: &str, field: &str| list(&scene[group]).iter().map(|it| it[field].clone()).collect::<Vec<_>>();
            let (keys, targets) = (names("nodes", "key"), names("targets", "id"));
            assert_eq!(keys.iter().collect::<HashSet<_>>().len(), keys.len(), "two nodes share a key");
            assert_eq!(targets.iter().collect::<HashSet<_>>().len(), targets.len(), "two targets share an id");
            for target in list(&scene["targets"]) {
                assert_ne!(target["label"], "");
                assert!(list(&target["carries"]).iter().all(|key| keys.contains(key)), "{target}");
                assert!(list(&target["destinations"]).iter().all(|id| targets.contains(id)), "{target}");
            }
            let [first, second] = [(); 2].map(|()| random.choose(&targets).cloned());
            let action = &random.choose(list(&description["actions"])).unwrap()["name"];
            let input = match (random.below(8), first) {
                (0 | 1, Some(target)) => json!({ "type": "click", "target": target }),
                (2, Some(from)) => json!({ "type": "drop", "from": from, "to": second }),
                (3, Some(target)) => {
                    json!({ "type": random.choose(&["hover", "grab", "double_click"]), "target": target })
                }
                _ if action == "pause" => json!({ "type": "release", "action": action }),
                _ => json!({ "type": "action", "action": action }),
            };
            scene = client.ask("input", json!({ "component": id, "input": input }));
        }
        for event in &client.events {
            assert!(description["events"]["properties"].get(event["event"].as_str().unwrap()).is_some(), "{event}");
        }
    });
}

pub fn a_passive_component_only_reports(subject: &Subject) {
    subject.each_seed(1, |client, id, game, _| {
        client.ask("set", json!({ "component": id, "properties": { "passive": true } }));
        let (save, scene) = (client.save(id), client.ask("scene", json!({ "component": id })));
        let clicks = list(&scene["targets"]).iter().map(|target| json!({ "type": "click", "target": target["id"] }));
        for input in clicks.chain(game.all_actions().map(|action| json!({ "type": "action", "action": action.name }))) {
            assert_eq!(client.ask("input", json!({ "component": id, "input": input }))["panel"]["held"], Value::Null);
        }
        assert_eq!(client.save(id), save);
        assert!(client.count("click") >= list(&scene["targets"]).len() && !client.host.is_busy());
    });
}

pub fn descriptions_are_complete(subject: &Subject) {
    subject.each_seed(1, |client, id, game, _| {
        let description = client.ask("describe", json!({ "game": game.name }));
        let (schemas, values) =
            (&description["properties"]["properties"], client.ask("get", json!({ "component": id })));
        assert!(schemas.as_object().unwrap().keys().eq(values.as_object().unwrap().keys()));
        for (name, schema) in schemas.as_object().unwrap() {
            assert!(schema["title"].is_string() && schema["description"].is_string(), "{name} is not documented");
            assert_eq!(schema["default"], values[name], "{name}");
            if let Some(most) = schema["maximum"].as_u64() {
                let refusal = client.refusal("set", json!({ "component": id, "properties": { name: most + 1 } }));
                assert!(refusal.starts_with(name), "{refusal}");
            }
        }
        assert!(game.model_properties.iter().all(|name| values.get(name).is_some()));
        for (name, schema) in description["methods"]["properties"].as_object().unwrap() {
            assert!(schema["description"].is_string(), "{name} is not documented");
            assert!(values.get(name).is_none(), "an element cannot have {name} as both a method and a property");
        }
        for name in game.sheet.split("var(--").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            assert!(game.all_swatches().any(|swatch| swatch.name() == name), "there is no swatch {name}");
        }
        assert!(!game.rules.is_empty() && !game.tagline.is_empty());
    });
}

#[cfg(feature = "terminal")]
pub fn terminal_boards_fit_and_mark_real_targets(subject: &Subject) {
    use parlor_core::terminal::{Buffer, Depth, Rect, Theme};
    subject.each_seed(1, |client, id, _, seed| {
        play_at_random(client, id, seed, 20, |client, _, _| {
            let game = client.host.component(id.as_u64().unwrap()).unwrap();
            let (least, scene) = (game.least_size().unwrap(), game.scene());
            assert!(least.width <= 80 && least.height <= 20, "{least}");
            for (width, height) in [(0, 0), (9, 5), (least.width, least.height), (80, 20), (81, 45), (250, 70)] {
                let area = Rect::new(3, 2, width, height);
                let targets = game.draw(area, &mut Buffer::empty(area), Theme::new(true, Depth::Full));
                assert!(targets.iter().all(|(_, id)| scene.target(id).is_some()));
            }
        });
    });
}

pub fn refusals_and_winners_have_identifiers(subject: &Subject) {
    subject.each_seed(2, |client, id, game, seed| {
        let cause = |client: &mut Client, mv: &Value| {
            let reply = client.reply("call", json!({ "component": id, "method": "play", "params": { "move": mv } }));
            reply["error"]["data"]["cause"].clone()
        };
        assert_eq!(cause(client, &json!("no such move")), "unreadable_move");
        let mut seen = Vec::new();
        play_at_random(client, id, seed, 25, |client, mv, _| {
            seen.push(mv.clone());
            let legal = client.call(id, "legal_moves");
            for mv in seen.iter().filter(|mv| !list(&legal).contains(mv)) {
                assert!(cause(client, mv).as_str().is_some_and(|cause| cause != "illegal"), "{mv} has no cause");
            }
        });
        let panel = client.host.component(id.as_u64().unwrap()).unwrap().panel();
        assert_eq!(panel.status.winner.is_some(), panel.status.winning_side.is_some());
        assert!(panel.variant_id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'+' | b'_')));
        let is_seated = panel.buttons.iter().any(|button| button.action == "computer");
        assert_eq!(is_seated, !game.sides.is_empty(), "a game with sides must opt into Seated");
    });
}
