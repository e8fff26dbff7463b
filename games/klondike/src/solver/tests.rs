//! The solver against a search that prunes nothing.

use super::position::{Deal, Position};
use super::search::LEVELS;
use super::search::Search;
use crate::card::KING;
use crate::{Card, Column, KlondikeCoach, Layout, Setup, Suit, Table};
use parlor_core::solver::{Checks, Unlimited};
use parlor_core::{Random, Rules, Solver, State, Unsolved};
use std::collections::HashSet;

/// Tries every legal move in every position, or gives up after so many. The order of the columns is all it ignores.
fn plainly_winnable(start: &Table, limit: usize) -> Option<bool> {
    let (mut seen, mut stack) = (HashSet::new(), vec![start.clone()]);
    while let Some(table) = stack.pop() {
        if table.is_won() {
            return Some(true);
        }
        let mut children = Vec::new();
        for mv in table.possible_moves() {
            let mut next = table.clone();
            next.apply(mv);
            let mut key = next.layout.clone();
            key.columns.sort_by_key(|column| column.cards.first().copied());
            if seen.insert((key, next.passes.map(|_| next.pass))) {
                children.push(next);
            }
        }
        children.sort_by_key(|next| i32::from(next.layout.cards_home()) - 2 * next.layout.face_down() as i32);
        stack.extend(children);
        if seen.len() > limit {
            return None;
        }
    }
    Some(false)
}

/// A small deck: the low cards are home, unevenly, and the rest are dealt deep enough for many deals to be lost.
pub(super) fn small_game(random: &mut Random) -> Table {
    let floor = 5 + random.below(4) as u8;
    let foundations = Suit::ALL.map(|_| (floor + random.below(4) as u8).min(KING));
    let mut cards: Vec<_> = Card::pack().filter(|card| card.rank > foundations[card.suit as usize]).collect();
    random.shuffle(&mut cards);
    // Low cards that lie deep make for hard games.
    if random.below(2) == 0 {
        cards.sort_by_cached_key(|card| u32::from(card.rank) + random.below(12));
    }
    let (mut columns, used): ([Column; 7], _) = (Default::default(), 2 + random.below(6));
    let (mut talon, talon_share) = (Vec::new(), 1 + random.below(5));
    for card in cards {
        let column = &mut columns[random.below(used) as usize];
        if random.below(10) < talon_share || column.cards.len() == 7 { &mut talon } else { &mut column.cards }
            .push(card);
    }
    columns.iter_mut().for_each(|column| column.hidden = column.cards.len().saturating_sub(1));
    random.shuffle(&mut talon);
    let layout = Layout { columns, talon, turned: 0, foundations }.checked().unwrap();
    wander(with_any_rules(layout, random), random.below(8), random)
}

fn with_any_rules(layout: Layout, random: &mut Random) -> Table {
    let draw = *random.choose(&[1, 3, 3]).unwrap();
    let passes = *random.choose(&[None, None, None, Some(1), Some(2), Some(3)]).unwrap();
    Table::start(&Setup { draw, passes, ..Setup::new(layout) }).unwrap()
}

fn wander(mut table: Table, moves: u32, random: &mut Random) -> Table {
    for _ in 0..moves {
        random.choose(&table.possible_moves()).into_iter().for_each(|&mv| table.apply(mv));
    }
    table
}

/// A position of a whole deal: some way along a winning line if it has one, and then some way astray.
pub(super) fn game_in_play(random: &mut Random) -> Table {
    let mut table = with_any_rules(Layout::numbered(random.below(1 << 30)), random);
    let line = KlondikeCoach::default().solve(&table, &mut Checks(2)).map_or(Vec::new(), |line| line.moves);
    line.iter().take(random.below(line.len() as u32) as usize).for_each(|&mv| table.apply(mv));
    wander(table, random.below(60), random)
}

/// Requires the plain search's verdict of the solver, alone and with each of the relaxed games.
fn compare(games: u64, make: fn(&mut Random) -> Table) {
    let scale: u64 = std::env::var("PARLOR_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let mut verdicts = [0; 2];
    for seed in 0..games * scale {
        let table = make(&mut Random::new(seed));
        let about =
            format!("seed {seed}, draw {}, pass {} of {:?}:\n{}", table.draw, table.pass, table.passes, table.layout);
        let found = KlondikeCoach::default().solve(&table, &mut Checks(10));
        if let Ok(line) = &found {
            let mut played = table.clone();
            line.moves.iter().for_each(|mv| drop(played.play(mv).expect(&about)));
            assert_eq!(played.status().state, State::Won, "{about}");
        }
        // A replayed win needs no second opinion.
        let plain = if found.is_ok() { Some(true) } else { plainly_winnable(&table, 4000 * scale.min(10) as usize) };
        let Some(expected) = plain else { continue };
        assert_eq!(found.map(drop), if expected { Ok(()) } else { Err(Unsolved::Impossible) }, "{about}");
        verdicts[usize::from(expected)] += 1;
        let (deal, start) = (Deal::of(&table.layout), Position::of(&table));
        for levels in [0, 1, 2, 3, LEVELS].into_iter().filter(|&levels| levels < 2 || !start.talon.is_reserve()) {
            let is_won = Search::new(&deal, 1 << 28, &mut Checks(20)).run_with_levels(start, levels);
            assert_ne!(is_won, Some(!expected), "with {levels} relaxed games, {about}");
        }
    }
    assert!(verdicts.iter().all(|&count| count > games / 20), "too few losses or wins: {verdicts:?}");
    println!("losses and wins compared: {verdicts:?}");
}

#[test]
fn small_decks_get_the_plain_verdict() {
    compare(500, small_game);
}

#[test]
fn games_in_play_get_the_plain_verdict() {
    compare(150, game_in_play);
}

#[test]
fn a_stuck_game_cannot_be_won_and_a_safe_card_costs_nothing() {
    let (mut stuck, mut safe) = (0, 0);
    for seed in 0..400 {
        let table = small_game(&mut Random::new(seed));
        if table.status().state == State::Lost {
            assert_ne!(plainly_winnable(&table, 4000), Some(true), "{}", table.layout);
            stuck += 1;
        }
        if let Some(mv) = crate::autoplay::safe_move(&table).filter(|_| plainly_winnable(&table, 500) == Some(true)) {
            let mut after = table.clone();
            after.apply(mv);
            assert_eq!(KlondikeCoach::default().decide(&after, &mut Unlimited), Ok(()), "{}", table.layout);
            safe += 1;
        }
    }
    assert!(stuck > 0 && safe > 20, "{stuck} and {safe}");
}

#[test]
fn running_out_of_memory_is_never_a_loss() {
    let verdicts = |bytes| -> Vec<_> {
        let table = |number| Table::start(&Setup::new(Layout::numbered(number))).unwrap();
        (1..40).map(|number| KlondikeCoach::with_memory(bytes).decide(&table(number), &mut Checks(30))).collect()
    };
    let (cramped, roomy) = (verdicts(10_000), verdicts(1 << 28));
    assert!(cramped.iter().zip(&roomy).all(|(cramped, roomy)| cramped == roomy || *cramped == Err(Unsolved::Limit)));
    assert_ne!(cramped, roomy);
}
