use crate::support::{Game, board, dealt, opened, play};
use parlor_core::Game as _;
use parlor_core::scene::Shape;
use parlor_klondike::{Klondike, Layout};
use serde_json::json;

const LONGEST: [&str; 13] = ["KS", "QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H", "AS"];

/// Six cards face down under a build from king to ace.
fn longest_column() -> Game {
    let column = format!("<2S> <4S> <6S> <8S> <TS> <QS> {}", LONGEST.join(" "));
    opened(json!({}), &board("Talon: 3H 5H 7H 9H JH KH", &[&column]))
}

#[test]
fn every_card_of_the_longest_column_shows_its_rank_and_suit_in_the_scene() {
    let scene = longest_column().scene();
    for pair in LONGEST.windows(2) {
        let [covered, cover] = [pair[0], pair[1]].map(|id| scene.target(id).unwrap());
        let node = scene.nodes.iter().find(|node| node.key == covered.carries[0]).unwrap();
        let Shape::Group { nodes } = &node.shape else { panic!("a card is a group") };
        let (numeral, suit) = (&nodes[1], &nodes[2]);
        assert!(matches!((&numeral.shape, &suit.shape), (Shape::Text { .. }, Shape::Symbol { .. })));
        assert!(node.y + suit.y + 50.0 * suit.scale.unwrap() < cover.area[1] && numeral.y == suit.y);
    }
    let [_, top, _, height] = scene.target("AS").unwrap().area;
    assert!(top + height < scene.height);
}

#[cfg(feature = "terminal")]
#[test]
fn every_card_of_the_longest_column_shows_its_rank_and_suit_in_a_terminal() {
    use parlor_core::terminal::{Board, Buffer, Depth, Rect, Theme};
    for (depth, heart) in [(Depth::Full, "♥"), (Depth::Sixteen, "♥"), (Depth::Mono, "♡")] {
        for area in [Rect::new(0, 0, 54, 20), Rect::new(0, 0, 66, 22), Rect::new(0, 0, 200, 28)] {
            let mut buffer = Buffer::empty(area);
            Board::new(&longest_column(), Theme::new(true, depth)).draw(area, &mut buffer);
            let screen: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
            for card in LONGEST.map(|card| card.replace('T', "10").replace('S', "♠").replace('H', heart)) {
                assert!(screen.contains(&card), "{card} at {area}");
            }
        }
    }
}

#[test]
fn nothing_shown_depends_on_the_face_down_cards() {
    let pack = Layout::shuffled(7);
    let shown = |swap: (usize, usize)| {
        let mut pack = pack.map(String::from);
        pack.swap(swap.0, swap.1);
        let mut game = opened(json!({}), &pack.join(" "));
        play(&mut game, "D");
        (game.scene(), Klondike::text(&game), game.take_events())
    };
    assert_eq!(shown((0, 0)), shown((6, 50)));
}

#[test]
fn a_card_keeps_its_node_from_the_stock_to_the_waste() {
    let mut game = dealt(json!({ "draw": 1 }));
    let top_of_stock = game.scene().nodes.into_iter().rfind(|node| node.class == "card" && node.y < 20.0).unwrap();
    play(&mut game, "D");
    assert_eq!(game.scene().target("waste").unwrap().carries, [top_of_stock.key]);
}
