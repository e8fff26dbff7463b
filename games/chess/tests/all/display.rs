use crate::support::*;
use parlor_chess::Chess;
use parlor_core::Game as _;
use serde_json::json;

fn keys(game: &Game, kind: &str) -> String {
    let scene = game.scene();
    scene.nodes.iter().filter_map(|node| node.key.strip_prefix(kind)).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_scene_shows_legal_moves_the_last_move_and_check() {
    let mut game = opened("1. e4 d5 2. Bb5+");
    click(&mut game, "b8");
    assert_eq!(["mark-", "last-", "check-"].map(|kind| keys(&game, kind)), ["c6 d7", "f1 b5", "e8"]);
    assert_eq!(game.scene().target("e8").unwrap().label, "e8, black king, in check");
    assert!(Chess::text(&game).ends_with("Black to move, and in check."));
}

#[test]
fn pieces_keep_their_nodes_when_they_castle() {
    let mut game = opened("4k3/p7/8/8/8/8/8/5KR1 w G");
    let carried = |game: &Game, square| game.scene().target(square).unwrap().carries.clone();
    let before = ["f1", "g1"].map(|square| carried(&game, square));
    play(&mut game, "O-O a6");
    assert_eq!(["g1", "f1"].map(|square| carried(&game, square)), before);
}

#[test]
fn the_persons_side_is_at_the_bottom_until_the_board_is_flipped() {
    let mut game = dealt(json!({ "white": "computer" }));
    assert!(Chess::text(&game).starts_with("1  R N B K Q B N R\n"));
    press(&mut game, "flip up");
    assert!(Chess::text(&game).starts_with("8  r n b q k b n r\n"));
    assert_eq!(game.cursor(), Some("e2"));
}

#[cfg(feature = "terminal")]
#[test]
fn a_terminal_tells_the_sides_apart_and_marks_squares_without_colour() {
    use parlor_core::terminal::{Board, Buffer, Depth, Rect, Theme};
    let mut game = opened("[White \"Somebody with a very long name\"]\n1. e4 d5 2. exd5 Qxd5 3. Nc3 Qe5+");
    click(&mut game, "g1");
    for (depth, king) in [(Depth::Full, "+♚ +"), (Depth::Sixteen, "+K +"), (Depth::Mono, "+K +")] {
        let area = Rect::new(0, 0, 35, 20);
        let mut buffer = Buffer::empty(area);
        Board::new(&game, Theme::new(true, depth)).draw(area, &mut buffer);
        let screen: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
        assert!([king, "●", "▸ Somebody with a very…"].iter().all(|sign| screen.contains(sign)), "{screen}");
        assert_eq!(screen.contains("q "), depth != Depth::Full);
    }
}
