//! The default controller: from gestures and keys to moves.

use crate::card::KING;
use crate::moves::refusal;
use crate::spot::Spot;
use crate::{Card, Klondike, Move, Pile, Properties, Sight, Table, autoplay, dealing};
use parlor_core::action::Action;
use parlor_core::panel::Tone;
use parlor_core::{Cause, Component, Gesture, Illegal, Invalid, Refusal, Rules, text};

pub(crate) const ACTIONS: &[Action] = &[
    Action::new("turn_stock", "Turn the stock", &["d", "0"]),
    Action::new("waste", "Pick the waste", &["e", "8"]),
    Action::new("home", "Send a card home", &["f", "9"]),
    Action::new("sweep", "Safe cards home", &["a"]),
    Action::new("daily", "Deal of the day", &["D"]).discarding(),
    Action::new("peek", "Coach peeks, or not", &["c"]).solitary(),
    Action::new("column_1", "Pick column 1", &["1"]),
    Action::new("column_2", "Pick column 2", &["2"]),
    Action::new("column_3", "Pick column 3", &["3"]),
    Action::new("column_4", "Pick column 4", &["4"]),
    Action::new("column_5", "Pick column 5", &["5"]),
    Action::new("column_6", "Pick column 6", &["6"]),
    Action::new("column_7", "Pick column 7", &["7"]),
];

/// The card that is picked up, and its pile.
pub(crate) fn held(game: &Component<Klondike>) -> Option<(Card, Pile)> {
    contents(game.rules(), game.held().and_then(Spot::named)?)
}

fn contents(table: &Table, spot: Spot) -> Option<(Card, Pile)> {
    spot.card(table).zip(spot.pile(table))
}

pub(crate) fn react(game: &mut Component<Klondike>, gesture: Gesture<'_>) -> Result<(), Refusal> {
    match gesture {
        Gesture::Action("daily") => start_daily(game)?,
        Gesture::Action("peek") => switch_coach(game)?,
        _ => handle_cards(game, gesture)?,
    }
    Ok(())
}

fn start_daily(game: &mut Component<Klondike>) -> Result<(), Invalid> {
    let day = game.today().ok_or_else(|| Cause::UNAVAILABLE.invalid("Today's date is not known here."))?;
    game.start(dealing::of_the_day(day, game)?)?;
    game.say(Tone::Plain, &format!("This is the deal of {}. Everybody gets the same cards.", text::date(day)));
    Ok(())
}

fn switch_coach(game: &mut Component<Klondike>) -> Result<(), Invalid> {
    let (coach, words) = match game.properties().coach {
        Sight::Fair => (Sight::Omniscient, "The coach now sees the hidden cards."),
        Sight::Omniscient => (Sight::Fair, "The coach now knows only the cards that you have seen."),
    };
    game.set_properties(Properties { coach, ..game.properties().clone() })?;
    game.say(Tone::Coach, words);
    Ok(())
}

fn handle_cards(game: &mut Component<Klondike>, gesture: Gesture<'_>) -> Result<(), Illegal> {
    if game.rules().status().is_over() {
        return Ok(());
    }
    let at = |id| Spot::named(id).and_then(|spot| contents(game.rules(), spot));
    match gesture {
        Gesture::Click("stock") | Gesture::Action("turn_stock") => game.play(Move::Draw),
        Gesture::DoubleClick(id) => match at(id) {
            Some((card, from)) if from != Pile::Foundation => send(game, &[card], from),
            _ => Ok(()),
        },
        Gesture::Drop(from, to) => match (at(from), Spot::named(to).and_then(|spot| spot.pile(game.rules()))) {
            (Some((card, from)), Some(to)) if from != to && to != Pile::Waste => put(game, card, from, to),
            _ => Ok(()),
        },
        Gesture::Action("sweep") => autoplay::sweep(game),
        Gesture::Action("home") => match held(game) {
            Some((card, from)) => put(game, card, from, Pile::Foundation),
            None => game.play(
                *autoplay::homeward(game.rules()).first().ok_or(Cause::UNREACHABLE.illegal("No card can go home."))?,
            ),
        },
        Gesture::Action("waste") => pick(game, Pile::Waste),
        Gesture::Action(name) => name.chars().last().and_then(Pile::named).map_or(Ok(()), |pile| pick(game, pile)),
        _ => Ok(()),
    }
}

/// The cards that can move from a pile, the deepest first.
fn build(table: &Table, pile: Pile) -> Vec<Card> {
    table.movable().filter(|&(_, from)| from == pile).map(|(card, _)| card).collect()
}

/// Moves a card. If it does not fit, but another part of its build does, that is what the player meant.
fn put(game: &mut Component<Klondike>, card: Card, from: Pile, to: Pile) -> Result<(), Illegal> {
    let table = game.rules();
    let others = if from == Pile::Foundation { Vec::new() } else { build(table, from) };
    let fitting = others.into_iter().find(|&other| table.destinations(other, from).any(|pile| pile == to));
    game.hold(None);
    play(game, fitting.unwrap_or(card), from, to)
}

/// Sends the last of these cards home, or else the first that can move to the first column that takes it.
fn send(game: &mut Component<Klondike>, cards: &[Card], from: Pile) -> Result<(), Illegal> {
    game.hold(None);
    let (table, Some(&last)) = (game.rules(), cards.last()) else { return Ok(()) };
    let is_idle = |card: Card| card.rank == KING && from != Pile::Waste && table.uncovered_by(card).is_none();
    let home = table.destinations(last, from).find(|&to| to == Pile::Foundation).map(|to| (last, to));
    let mut others = cards.iter().filter(|&&card| !is_idle(card));
    let across = others.find_map(|&card| table.destinations(card, from).next().map(|to| (card, to)));
    let (card, to) = home.or(across).ok_or_else(|| refusal(Cause::UNREACHABLE, last, "has nowhere to go"))?;
    play(game, card, from, to)
}

fn play(game: &mut Component<Klondike>, card: Card, from: Pile, to: Pile) -> Result<(), Illegal> {
    game.play(Move::Card { card, from, to })?;
    // The cursor's target may have left the scene, or been covered.
    if game.cursor().is_some() {
        game.set_cursor(Spot::receiving(game.rules(), card, to).to_string());
    }
    Ok(())
}

/// A pile's key picks it up, puts what is held on it, or on a second press sends it wherever it can go.
fn pick(game: &mut Component<Klondike>, pile: Pile) -> Result<(), Illegal> {
    let cards = build(game.rules(), pile);
    match (held(game), cards.first()) {
        (Some((_, from)), _) if from == pile => send(game, &cards, pile),
        (Some((card, from)), _) if pile != Pile::Waste => put(game, card, from, pile),
        (_, Some(&card)) => {
            game.hold(Some(Spot::holding(card, pile).to_string()));
            Ok(())
        }
        (_, None) => Err(Cause::NOTHING_THERE.illegal(format!("There is no card in {}.", pile.name()))),
    }
}
