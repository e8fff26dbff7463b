//! Hanoi through its methods, events and inputs.

use parlor_core::solver::Unlimited;
use parlor_core::{Component, Input, Rules};
use parlor_hanoi::Hanoi;
use serde_json::{Value, json};

fn tower(disks: u32) -> Component<Hanoi> {
    Component::create(json!({ "disks": disks }).as_object().unwrap(), 0).unwrap()
}

fn call(game: &mut Component<Hanoi>, method: &str, params: Value) -> Value {
    game.call(method, params.as_object().unwrap().clone()).unwrap()
}

fn events(game: &mut Component<Hanoi>) -> Vec<String> {
    game.take_events()
        .iter()
        .map(|event| event["event"].as_str().unwrap().to_owned())
        .filter(|name| name != "changed")
        .collect()
}

#[test]
fn selecting_toggles_and_ignores_invalid_pegs() {
    let mut game = tower(3);
    let selections = [json!("A"), json!("D"), json!(7), json!(null), json!(2), json!("b")]
        .map(|peg| call(&mut game, "select", json!({ "peg": peg })));
    assert_eq!(json!(selections), json!(["A", "A", "A", "A", "B", null]));
    call(&mut game, "select", json!({ "peg": "C" }));
    call(&mut game, "deselect", json!({}));
    assert_eq!(call(&mut game, "get_select", json!({})), Value::Null);
}

#[test]
fn two_clicks_move_a_disk_and_each_step_has_its_event() {
    let mut game = tower(2);
    let mut click = |targets: &[Option<&str>]| {
        targets.iter().for_each(|target| game.input(&Input::Click { target: target.map(String::from) }).unwrap());
        events(&mut game).join(" ")
    };
    assert_eq!(click(&[Some("A"), None, Some("C")]), "click peg click click peg");
    assert_eq!(click(&[Some("A"), Some("C")]), "click peg click peg move disk_moved");
    assert_eq!(click(&[Some("A"), Some("C")]), "click peg click peg illegal_move");
    assert!(click(&[Some("A"), Some("B"), Some("C"), Some("B")]).ends_with("disk_moved won"));
}

#[test]
fn the_coach_finishes_any_position_by_a_shortest_way_and_counts_the_slips() {
    let mut game = tower(8);
    call(&mut game, "initialize", json!({ "from": "ACCB" }));
    assert_eq!((game.properties().disks.get(), game.panel().facts[1].value.as_str()), (4, "7"));
    call(&mut game, "move_disk", json!({ "from": "A", "to": "C" }));
    for method in ["solve", "review"] {
        call(&mut game, method, json!({}));
        game.run_jobs(&mut Unlimited);
    }
    assert_eq!((game.rules().position().as_str(), game.rules().moves_made()), ("BBBB", 8));
    assert_eq!(game.panel().review.unwrap().summary, "1 move led off the way, at a cost of 1 move.");
}

#[test]
fn a_stack_moves_in_one_turn() {
    let mut game = tower(20);
    call(&mut game, "move_stack", json!({ "from": "A", "to": "C", "disks": 19 }));
    assert_eq!(game.panel().facts.iter().map(|fact| fact.value.as_str()).collect::<Vec<_>>(), ["524,287", "524,288"]);
    game.undo().unwrap();
    assert_eq!(game.rules().moves_made(), 0);
    assert!(game.open(&"A".repeat(21)).unwrap_err().to_string().contains("from 2 to 20"));
}
