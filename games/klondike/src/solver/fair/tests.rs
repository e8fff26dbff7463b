//! The plans and the proofs against a search that prunes nothing.

use super::Adviser;
use super::known::Known;
use super::lookahead::Lookahead;
use super::network::Network;
use crate::solver::tests::{game_in_play, small_game};
use crate::{Card, KlondikeCoach, Layout, Move, Scoring, Seen, Table};
use parlor_core::solver::Unlimited;
use parlor_core::{Random, Rules};
use std::collections::{HashMap, HashSet};

/// The chance of a win and the cards at home, each with the best play for it.
type Best = [f32; 2];

fn better(one: Best, other: Best) -> Best {
    [0, 1].map(|part| one[part].max(other[part]))
}

fn mean(cases: &[Best]) -> Best {
    [0, 1].map(|part| cases.iter().map(|case| case[part]).sum::<f32>() / cases.len() as f32)
}

fn key(table: &Table) -> (Layout, Option<u32>) {
    let mut layout = Seen::with_stock(table).table.layout;
    layout.columns.sort_by_key(|column| column.face_up().first().copied());
    (layout, table.passes.map(|_| table.pass))
}

fn swapped(table: &Table, one: Card, other: Card) -> Table {
    let mut table = table.clone();
    for card in table.layout.columns.iter_mut().flat_map(|column| &mut column.cards) {
        *card = [(one, other), (other, one)].into_iter().find(|pair| pair.0 == *card).map_or(*card, |pair| pair.1);
    }
    table
}

/// Tries every legal move, and every card that each may turn up. It gives up when `budget` positions are spent.
fn plainly(start: &Table, known: &mut HashMap<(Layout, Option<u32>), Best>, budget: &mut u32) -> Option<Best> {
    if let Some(&best) = known.get(&key(start)) {
        return Some(best);
    }
    let (mut visited, mut stack, mut best) = (HashSet::from([key(start)]), vec![start.clone()], [0.0; 2]);
    while let Some(table) = stack.pop().filter(|_| best[0] < 1.0) {
        *budget = budget.checked_sub(1)?;
        best = better(best, [f32::from(table.is_won()), table.layout.cards_home().into()]);
        let (face_down, mut children) = (table.layout.columns.iter().flat_map(|it| it.face_down()), Vec::new());
        for mv in table.possible_moves() {
            let after = |mut table: Table| {
                table.apply(mv);
                table
            };
            if let Move::Card { card, .. } = mv
                && let Some(top) = table.uncovered_by(card)
            {
                let cases = face_down.clone().map(|&card| plainly(&after(swapped(&table, top, card)), known, budget));
                best = better(best, mean(&cases.collect::<Option<Vec<_>>>()?));
            } else {
                children.extend(Some(after(table.clone())).filter(|next| visited.insert(key(next))));
            }
        }
        children.sort_by_key(|next| next.layout.cards_home());
        stack.extend(children);
    }
    known.insert(key(start), best);
    Some(best)
}

/// The same, from every plan that the planner lists.
fn by_plans(known: &Known, found: &mut HashMap<(u64, u64, [[u8; 7]; 2]), Best>) -> Best {
    let key = (known.key(), known.unknown, [known.anchors, known.face_down]);
    if let Some(&best) = found.get(&key) {
        return best;
    }
    let mut lookahead = Lookahead::new(Network::for_talon(known.talon));
    let stop = lookahead.survey(known, usize::MAX);
    let mut best = [stop.chance, stop.cards];
    for plan in &lookahead.planner.plans {
        if best[0] < 1.0 {
            best =
                better(best, mean(&plan.prospect.outcomes(1).iter().map(|it| by_plans(it, found)).collect::<Vec<_>>()));
        }
    }
    found.insert(key, best);
    best
}

#[test]
fn the_plans_leave_out_no_better_way_to_a_win_or_to_money() {
    let (mut compared, mut uncertain) = (0, 0);
    for seed in 0..12_000 {
        let table = small_game(&mut Random::new(seed));
        // Most small games are won in any arrangement, which would show little.
        let is_lost = || KlondikeCoach::default().decide(&table, &mut Unlimited).is_err();
        if !(2..=5).contains(&table.layout.face_down()) || seed % 200 > 0 && !is_lost() {
            continue;
        }
        let Some(plain) = plainly(&table, &mut HashMap::new(), &mut 20_000) else { continue };
        let (seen, about) = (Seen::with_stock(&table), format!("seed {seed}:\n{}", table.layout));
        let planned = by_plans(&Known::of(&seen), &mut HashMap::new());
        assert!((0..2).all(|part| (planned[part] - plain[part]).abs() < 1e-3), "{planned:?} and {plain:?} for {about}");
        let odds = Adviser::default().with_effort(3000).advise(&seen, &mut Unlimited).unwrap().odds;
        assert!(odds.proof.is_none_or(|is_won| plain[0] == f32::from(is_won)), "{odds:?} and {plain:?} for {about}");
        (compared, uncertain) = (compared + 1, uncertain + u32::from(0.0 < plain[0] && plain[0] < 1.0));
    }
    assert!(compared > 25 && uncertain > 1, "{compared} and {uncertain}");
}

/// The table with the cards that its player has not seen in another order.
fn rearranged(table: &Table, random: &mut Random) -> Table {
    let (mut table, unseen) = (table.clone(), if table.pass == 1 { table.layout.turned } else { usize::MAX });
    let face_down = table.layout.columns.iter_mut().flat_map(|column| &mut column.cards[..column.hidden]);
    let places: Vec<_> = face_down.chain(table.layout.talon.iter_mut().skip(unseen)).collect();
    let mut cards: Vec<_> = places.iter().map(|card| **card).collect();
    random.shuffle(&mut cards);
    places.into_iter().zip(cards).for_each(|(place, card)| *place = card);
    table
}

/// Plays only the first move of each piece of advice, as a player does who asks for one hint after another.
fn follow(mut table: Table, adviser: Adviser) -> Table {
    for _ in 0..500 {
        let seen = Seen::of(&table);
        let moves = adviser.advise(&seen, &mut Unlimited).unwrap().moves;
        if moves.is_empty() || table.status().is_over() {
            return table;
        }
        for mv in moves.iter().take(if seen.unknown_count() > 1 { 1 } else { moves.len() }) {
            table.check(*mv).unwrap();
            table.apply(*mv);
        }
    }
    panic!("the advice goes round in circles:\n{}", table.layout)
}

#[test]
fn a_proof_holds_however_the_unseen_cards_lie() {
    let (adviser, mut proofs) = (Adviser::default().with_effort(3000), [0; 2]);
    for seed in 0..150 {
        let mut random = Random::new(seed);
        let table = if seed % 2 == 0 { small_game(&mut random) } else { game_in_play(&mut random) };
        let Some(is_won) = adviser.advise(&Seen::of(&table), &mut Unlimited).unwrap().odds.proof else { continue };
        proofs[usize::from(is_won)] += u32::from(Seen::of(&table).unknown_count() > 1);
        for table in (0..3).map(|_| rearranged(&table, &mut random)) {
            let is_winnable = KlondikeCoach::default().decide(&table, &mut Unlimited).is_ok();
            assert_eq!([is_winnable, is_won && follow(table.clone(), adviser).is_won()], [is_won; 2], "seed {seed}");
        }
    }
    assert!(proofs.iter().all(|&count| count >= 3), "{proofs:?}");
}

#[test]
fn advice_depends_neither_on_unseen_cards_nor_on_the_number_of_threads() {
    for seed in 0..20 {
        let (mut random, adviser) = (Random::new(seed), Adviser::default().with_effort(5000));
        let table = game_in_play(&mut random);
        let seen = Seen::of(&table);
        assert_eq!(Seen::of(&rearranged(&table, &mut random)), seen);
        assert_eq!(adviser.advise(&seen, &mut Unlimited), adviser.with_threads(3).advise(&seen, &mut Unlimited));
    }
}

#[test]
fn hint_after_hint_ends_a_game_under_any_rules_and_leaves_no_money_on_the_table() {
    for seed in 0..24 {
        let mut table = game_in_play(&mut Random::new(seed));
        table.scoring = if seed % 2 == 0 { Scoring::Vegas } else { Scoring::None };
        let end = follow(table, Adviser::default().with_effort(0));
        assert!(end.status().is_over() || crate::autoplay::homeward(&end).is_empty(), "seed {seed}:\n{}", end.layout);
    }
}
