use parlor_core::Component;
use parlor_klondike::{Card, Klondike, Suit};
pub use parlor_testing::{history, message, play, press};
use serde_json::Value;

pub type Game = Component<Klondike>;

/// Board text with these lines, seven columns, and on the foundations every card that is not mentioned.
pub fn board(labelled: &str, columns: &[&str]) -> String {
    let columns: Vec<_> = columns.iter().copied().chain([":"; 7]).take(7).collect();
    let text = format!("{labelled}\n{}", columns.join("\n"));
    let suit = |suit| (1..=13).map(move |rank| Card::new(rank, suit).unwrap().to_string());
    let tops = Suit::ALL.map(|it| suit(it).take_while(|card| !text.contains(card)).last().unwrap_or_default());
    format!("Foundations: {}\n{text}", tops.join(" "))
}

pub fn dealt(properties: Value) -> Game {
    Component::create(properties.as_object().unwrap(), 0).unwrap()
}

pub fn opened(properties: Value, text: &str) -> Game {
    let mut game = dealt(properties);
    game.open(text).unwrap();
    game
}
