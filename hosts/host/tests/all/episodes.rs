//! Numbered actions, against the plain lists of legal moves.

use parlor_core::Random;
use parlor_core::two_players::Side;
use parlor_host::{Catalogue, Episode};
use serde_json::{Value, json};

fn episode(game: &str, properties: Value, seed: u64) -> Box<dyn Episode> {
    Catalogue::standard().find(game).unwrap().episode(properties.as_object().unwrap(), seed).unwrap()
}

fn named_by_actions(episode: &mut dyn Episode) -> Vec<String> {
    let mut moves: Vec<_> = episode.actions().to_vec().into_iter().map(|it| episode.move_of(it).unwrap()).collect();
    moves.sort();
    moves
}

fn legal_moves(episode: &dyn Episode) -> Vec<String> {
    let mut moves = episode.legal_moves();
    moves.sort();
    moves
}

#[test]
fn every_action_is_a_move_of_its_own_that_can_be_played() {
    let usual = Catalogue::standard().entries().iter().map(|entry| (entry.info().name, json!({}))).collect::<Vec<_>>();
    let others = [
        ("chess", json!({ "chess960": true, "piece": "M=BN", "promote_to_added": true })),
        ("chess", json!({ "fen": "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R b KQkq - 0 1" })),
        ("tictactoe", json!({ "size": 7 })),
        ("hanoi", json!({ "pegs": 4, "disks": 3 })),
        ("sudoku", json!({ "size": "6x6", "layout": "killer" })),
        ("pentomino", json!({ "board": "heart" })),
        ("blocks", json!({ "mode": "dig", "hold": false })),
    ];
    for ((game, properties), seed) in usual.iter().chain(&others).flat_map(|case| (0..3).map(move |seed| (case, seed)))
    {
        let (mut episode, mut random) = (episode(game, properties.clone(), seed), Random::new(seed));
        let space = episode.space();
        for _ in 0..150 {
            let (actions, mut moves) = (episode.actions().to_vec(), named_by_actions(&mut *episode));
            // The other games number only the moves that lead on, or whole placements.
            if !["sudoku", "pentomino", "blocks"].contains(game) {
                assert_eq!(moves, legal_moves(&*episode), "{game} at {}", episode.position());
            }
            moves.dedup();
            assert!(moves.len() == actions.len() && actions.iter().all(|&action| (action as usize) < space.actions));
            let mut planes = vec![0; space.shape.iter().product()];
            episode.observe(episode.to_move().unwrap_or(Side::First), &mut planes);
            assert!(planes.iter().all(|&value| value <= space.highest) && episode.space() == space);
            actions.iter().take(40).for_each(|&action| episode.twin().act(action).unwrap());
            let Some(&action) = random.choose(&actions) else { break };
            episode.act(action).unwrap();
        }
    }
}

#[test]
fn two_captures_with_the_same_ends_have_two_actions() {
    let catalogue = Catalogue::standard();
    let mut component = catalogue.find("checkers").unwrap().create(&Default::default(), 0).unwrap();
    component.open("B:W6,7,14,15,32:BK2").unwrap();
    let mut episode = catalogue.find("checkers").unwrap().open_episode(&component.save()).unwrap();
    assert_eq!(named_by_actions(&mut *episode), ["2x11x18x9x2", "2x9x18x11x2"]);
    assert!(episode.actions().contains(&1024));
}
