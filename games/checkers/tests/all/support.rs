use parlor_checkers::Checkers;
use parlor_core::{Component, Input, Rules};
pub use parlor_testing::{history, message, play};
use serde_json::Value;

pub type Game = Component<Checkers>;

/// Black's man on 2 has two ways to 18, by 9 and by 11.
pub const TWO_WAYS: &str = "B:W6,7,14,15,29,32:B2,4,12";
/// Black's man on 1 takes three pieces, by 10 and 19 to 28.
pub const TRIPLE: &str = "B:W6,15,24,29:B1,4";

pub fn created(properties: Value) -> Game {
    Component::create(properties.as_object().unwrap(), 0).unwrap()
}

pub fn opened(text: &str) -> Game {
    let mut game = Game::new(Default::default(), 0).unwrap();
    game.open(text).unwrap();
    game
}

/// Clicks on the words that are numbers, and presses the others.
pub fn press(game: &mut Game, words: &str) {
    for word in words.split(' ') {
        let is_square = word.parse::<u8>().is_ok();
        game.input(&if is_square { Input::Click { target: Some(word.into()) } } else { Input::action(word) }).unwrap();
    }
}

pub fn legal(game: &Game) -> String {
    game.rules().legal_moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
