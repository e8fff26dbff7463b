//! Watching a game again, with the bot's choice beside a bad placement.

use parlor_blocks::{Blocks, Component};
use parlor_core::job::Question;
use parlor_core::solver::Unlimited;
use serde_json::{Map, json};
use std::time::Duration;

#[test]
fn a_replay_keeps_the_games_time_and_waits_at_a_piece_that_covered_cells() {
    let mut game = Component::<Blocks>::create(&Map::new(), 3).unwrap();
    (0..6).for_each(|_| ["tick 60", "drop"].into_iter().for_each(|mv| game.play_text(mv).unwrap()));
    game.ask(Question::Review);
    game.run_jobs(&mut Unlimited);
    game.keep_review().unwrap();
    let first = game.panel().review.unwrap().notes[0].clone();
    assert!(game.record().entries.iter().any(|entry| entry.depth == 1 && entry.text.contains(" in column")));

    game.set(json!({ "real_time": true }).as_object().unwrap()).unwrap();
    game.advance(Duration::ZERO);
    game.switch_replay().unwrap();
    game.advance(Duration::from_millis(990));
    assert_eq!((game.panel().played, game.next_due()), (0, Some(Duration::from_millis(10))));
    game.advance(Duration::from_secs(60));
    assert_eq!((game.panel().played, game.is_replaying()), (first.index + 1, false));
    assert_eq!(game.panel().message.unwrap().text, first.text);
}
