use crate::races::started;
use crate::support::{Guest, Venue};
use parlor_core::{Input, Phase, Random};
use parlor_host::Catalogue;
use serde_json::json;

fn dropped(from: &str, to: &str) -> serde_json::Value {
    json!({ "type": "drop", "from": from, "to": to })
}

#[test]
fn a_guest_moves_only_their_own_side_and_may_premove() {
    let mut venue = Venue::new("chess", json!({}));
    let [mut ann, mut bob, mut watcher] = [Some(0), Some(1), None].map(|player| Guest::new(&mut venue, player));
    watcher.input(dropped("d2", "d4"));
    bob.with(|game| game.command("d4"));
    bob.input(dropped("e7", "e5"));
    ann.input(dropped("e2", "e4"));
    for guest in [&mut watcher, &mut ann, &mut bob] {
        guest.exchange(&mut venue);
    }
    assert_eq!(venue.moves(), ["e2e4", "e7e5"]);
    for guest in [&mut ann, &mut watcher] {
        guest.exchange(&mut venue);
    }
    assert_eq!(watcher.with(|game| game.game_moves()), venue.moves());
    assert!(bob.with(|game| game.text()).starts_with('1'), "Black is at the bottom");
}

#[test]
fn looking_back_tries_no_move_and_a_take_back_reaches_the_board() {
    let mut venue = Venue::new("chess", json!({}));
    venue.play("e4 e5");
    let mut ann = Guest::new(&mut venue, Some(0));
    (0..2).for_each(|_| ann.input(json!(Input::action("back"))));
    ann.input(dropped("d2", "d4"));
    ann.exchange(&mut venue);
    assert_eq!((ann.with(|game| game.panel().record.entries.len()), venue.moves().len()), (2, 2));
    venue.both("take_back");
    ann.exchange(&mut venue);
    let panel = ann.with(|game| game.panel());
    assert_eq!((panel.played, panel.can_redo, panel.status.phase), (0, false, Phase::Play));
}

#[test]
fn a_move_whose_request_was_lost_is_sent_again() {
    let mut venue = Venue::new("tictactoe", json!({}));
    let mut ann = Guest::new(&mut venue, Some(0));
    ann.with(|game| game.command("b2"));
    assert!(ann.mirror.request(&ann.host).is_some());
    ann.exchange(&mut venue);
    assert!(venue.moves().is_empty());
    ann.mirror.ask_again();
    ann.exchange(&mut venue);
    assert_eq!(venue.moves(), ["b2"]);
}

/// Whatever is pressed, no job starts, no editor opens, the deal stays, and the room takes every move of the board.
#[test]
fn random_input_in_any_game_keeps_the_board_and_the_room_alike() {
    for game in Catalogue::standard().entries().iter().map(|entry| entry.info()) {
        let mut venue =
            if game.sides.is_empty() { started(game.name, json!({})) } else { Venue::new(game.name, json!({})) };
        let mut guests = [0, 1].map(|player| Guest::new(&mut venue, Some(player)));
        let (mut random, actions) = (Random::new(3), Vec::from_iter(game.all_actions()));
        let (deal, mut most_moves) = (venue.seen_by(0).deal.unwrap(), 0);
        for step in 0..400 {
            let guest = &mut guests[step % 2];
            let targets = guest.with(|game| game.scene().targets);
            let legal = guest.with(|game| game.call("legal_moves", Default::default())).unwrap();
            match (random.below(4), random.choose(&targets), random.choose(legal.as_array().unwrap())) {
                (0, Some(target), _) => guest.input(json!({ "type": "click", "target": target.id })),
                (1, _, Some(mv)) => guest.with(|game| game.command(mv.as_str().unwrap())),
                _ => guest.input(json!(Input::action(random.choose(&actions).unwrap().name))),
            }
            guest.exchange(&mut venue);
            let (panel, save) = guest.with(|game| (game.panel(), game.save().to_json()));
            assert!(!guest.host.is_busy() && panel.status.phase != Phase::Setup, "{}: {panel:?}", game.name);
            assert_eq!(save["setup"], deal["setup"], "{}", game.name);
            let stored = venue.seen_by(step % 2).moves.unwrap();
            assert!(panel.hurried || guest.with(|game| game.game_moves()) == stored, "{}", game.name);
            most_moves = most_moves.max(stored.len());
        }
        assert!(most_moves > 2, "{}", game.name);
    }
}
