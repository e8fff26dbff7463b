use crate::support::{Game, board, dealt, history, message, opened, play, press};
use parlor_core::{Input, Rules, State};
use parlor_klondike::{Layout, Suit};
use serde_json::{Value, json};
use std::time::Duration;

fn endgame(mut properties: Value) -> Game {
    properties.as_object_mut().unwrap().entry("auto_finish").or_insert(false.into());
    opened(properties, &board("Talon: KD QC JH TS", &["<KH> QS JD", "<JC> <QH> QD", "KC", "<TC> <JS> KS"]))
}

#[test]
fn refusals_say_why_and_give_no_hidden_card_away() {
    let mut game = endgame(json!({}));
    for (typed, reason) in [
        ("move QD KS", None),
        ("move QD JD", Some("The queen of diamonds cannot go on the jack of diamonds, which takes a black ten.")),
        ("move QD 5", Some("The queen of diamonds cannot go to an empty column: only a king can.")),
        ("move QD", Some("The queen of diamonds cannot go home before the jack.")),
        ("move KH", Some("The king of hearts is not free to move.")),
        ("move KD", Some("The king of diamonds is not free to move.")),
        ("moveace JD", Some("The jack of diamonds is not an ace.")),
        ("JD:2F", Some("The jack of diamonds is not in column 2.")),
        ("MOVE r-jd 10d", None),
        ("MoveKing kc", None),
    ] {
        assert_eq!(game.play_text(typed).err().map(|illegal| illegal.to_string()).as_deref(), reason, "{typed}");
    }
    assert_eq!(history(&game), "QD:24 JD:1F KC:35");
}

#[test]
fn standard_scoring_follows_the_table() {
    let mut game = endgame(json!({ "draw": 1 }));
    let mut scores = |moves: &str| -> Vec<_> {
        moves.split(' ').map(|mv| game.play_text(mv).map(|()| game.rules().score()).unwrap()).collect()
    };
    assert_eq!(scores("D KD:W5 QD:23 JD:1F JD:F1 D QC:W5 D D D"), [0, 5, 10, 20, 5, 5, 10, 10, 10, 0]);

    let mut game = endgame(json!({}));
    play(&mut game, "JD:1F QD:2F");
    let after_pass = [(); 4].map(|()| {
        play(&mut game, "D D D");
        game.rules().score()
    });
    assert_eq!(after_pass, [25, 25, 5, 0]);
}

#[test]
fn vegas_limits_the_passes_and_can_carry_winnings_over() {
    for (cumulative, second) in [(false, "-$52"), (true, "-$104")] {
        let mut game = dealt(json!({ "scoring": "vegas", "draw": 1, "cumulative": cumulative }));
        assert_eq!((game.panel().facts[0].value.as_str(), game.session().setup().passes), ("-$52", Some(1)));
        game.new_game().unwrap();
        assert_eq!(game.panel().facts[0].value, second);
    }
    let mut game = endgame(json!({ "scoring": "vegas" }));
    play(&mut game, "JD:1F D D D D D D D D");
    assert_eq!(game.rules().score(), -52 + 5 * 39);
    assert_eq!(game.play_text("D").unwrap_err().to_string(), "That was the last pass through the stock.");
}

#[test]
fn a_timed_game_loses_points_as_the_clock_runs() {
    let mut game = endgame(json!({ "timed": true }));
    game.advance(Duration::ZERO);
    play(&mut game, "JD:1F");
    game.advance(Duration::from_secs(25));
    assert_eq!(game.call("score", Default::default()).unwrap(), 6);
}

#[test]
fn a_numbered_deal_is_dealt_once_and_can_be_asked_for_again() {
    let mut game = dealt(json!({ "deal": 24 }));
    assert_eq!(*game.rules().layout(), Layout::numbered(24));
    game.new_game().unwrap();
    assert_ne!(*game.rules().layout(), Layout::numbered(24));
    game.set(json!({ "deal": 24 }).as_object().unwrap()).unwrap();
    assert_eq!(*game.rules().layout(), Layout::numbered(24));
}

#[test]
fn drawing_again_after_undo_gives_the_same_cards() {
    let mut game = dealt(json!({}));
    play(&mut game, "D D");
    let waste = game.rules().layout().waste().to_vec();
    game.undo().unwrap();
    play(&mut game, "D");
    assert_eq!((game.rules().layout().waste(), waste.len()), (&waste[..], 6));
}

#[test]
fn a_game_with_only_useless_turns_left_says_that_it_is_lost() {
    let columns = ["<KC> <JC> QC", "KS", "KH", "KD", "<JS> QS", "<JH> QH", "<JD> QD"];
    let stuck = ["<9C> <KC> <KD> <KH> <KS> TC", "<JC> <JD> <JH> <JS> <QH> <QS> QC"];
    assert_eq!(opened(json!({}), &board("Talon: QD", &stuck)).rules().status().state, State::Lost);
    assert_eq!(opened(json!({}), &board("Talon:", &columns)).rules().status().state, State::Playing);
    // No move makes progress at once, but the jack of diamonds can come back to bear the ten.
    let game = opened(json!({}), &board("Talon:", &["<9C> <KC> <KD> <KH> <KS> TC", "<JC> <JS> <QH> <QS> <QD> QC"]));
    assert_eq!(game.rules().status().state, State::Playing);
}

#[test]
fn autoplay_leaves_a_card_that_came_back_until_another_move() {
    let mut game = endgame(json!({ "autoplay": true }));
    play(&mut game, "QD:23");
    assert_eq!(history(&game), "QD:23 JD:1F");
    play(&mut game, "JD:F1");
    assert_eq!(game.rules().layout().foundation(Suit::Diamonds).unwrap().rank(), 10);
    play(&mut game, "D");
    assert_eq!(history(&game), "QD:23 JD:1F JD:F1 D JD:1F");
    game.undo().unwrap();
    assert_eq!(history(&game), "QD:23 JD:1F JD:F1");
}

#[test]
fn the_finish_plays_itself_a_card_at_a_time_and_is_celebrated() {
    let text = board("Talon: KD", &["<QC> KC", "KS QH", "KH"]);
    let mut game = opened(json!({ "real_time": true }), &text);
    game.advance(Duration::ZERO);
    play(&mut game, "KC:14");
    let (mut now, mut lengths) = (Duration::ZERO, Vec::new());
    let at_rest = loop {
        let Some(due) = game.next_due() else { break game.scene() };
        assert!(lengths.len() < 1000, "the game never comes to rest");
        now += due;
        game.advance(now);
        lengths.push(game.session().played().len());
    };
    assert_eq!((&lengths[..3], game.rules().status().state), (&[2, 3, 4][..], State::Won));
    assert_eq!(at_rest.nodes.iter().filter(|node| node.turn.is_some()).count(), 52);
    game.undo().unwrap();
    assert_eq!((history(&game).as_str(), game.next_due()), ("", None));
}

#[test]
fn keys_clicks_and_drags_all_move_cards() {
    let mut game = endgame(json!({ "draw": 1 }));
    press(&mut game, "turn_stock waste waste column_1 column_5 column_5 home");
    game.input(&Input::DoubleClick { target: "QD".into() }).unwrap();
    for target in ["QH", "KC"] {
        game.activate(target).unwrap();
    }
    game.input(&Input::Drop { from: "KS".into(), to: "column-6".into() }).unwrap();
    assert_eq!(history(&game), "D KD:W5 QS:15 JD:5F QD:2F QH:23 KS:46");
    press(&mut game, "column_7");
    assert_eq!(message(&game), "There is no card in column 7.");
}

#[test]
fn a_card_that_is_dropped_on_the_stock_goes_back() {
    let mut game = endgame(json!({ "draw": 1 }));
    game.input(&Input::Drop { from: "KS".into(), to: "stock".into() }).unwrap();
    assert_eq!((history(&game).as_str(), game.held()), ("", None));
    game.activate("stock").unwrap();
    assert_eq!(history(&game), "D");
}
