//! Trains a network on its own games, by temporal differences.

mod learner;

use super::features::Features;
use super::known::{Known, NOWHERE, Prospect};
use super::lookahead::{BREADTH, Lookahead};
use super::network::Network;
use super::odds::Odds;
use crate::layout::{COLUMNS, MAX_STOCK};
use crate::solver::cards::{Cards, PACK, each};
use crate::solver::tableau::Tableau;
use crate::solver::talon::Talon;
use learner::{Example, Learner};
use parlor_core::Random;

/// How much of an example's target comes from the positions after the next.
const LAMBDA: f32 = 0.5;
/// One plan in so many is drawn by lot, so that the network also knows the positions that people get into.
const STRAYING: u32 = 30;
const GAMES_A_ROUND: u64 = 64;
const BATCH: usize = 1024;
/// How often an example is learned from, on average, while it is among the last so many.
const REPLAYS: usize = 3;
const REMEMBERED: usize = 400_000;

/// The games that one network is for.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    /// How many cards a turn of the stock takes.
    pub draw: u8,
    /// Whether passes are limited.
    pub is_limited: bool,
}

fn shuffled(cards: Cards, random: &mut Random) -> Vec<Cards> {
    let mut order: Vec<_> = each(cards).collect();
    random.shuffle(&mut order);
    order
}

impl Family {
    fn deal(self, random: &mut Random) -> Known {
        let vegas = u32::from(self.draw) - 1;
        let (redeals, is_for_money) =
            [(vegas, true), (vegas, true), (0, false), (2, false), (2, false)][random.below(5) as usize];
        let talon = Talon::unturned(MAX_STOCK as u32, self.draw, self.is_limited.then_some(redeals));
        let mut known = Known {
            tableau: Tableau { home: 0, built: 0, anchors: 0, cleared: 0 },
            talon,
            anchors: [NOWHERE; COLUMNS],
            face_down: std::array::from_fn(|column| column as u8 + 1),
            stock: [NOWHERE; MAX_STOCK],
            unseen_slots: talon.cards,
            unknown: PACK,
            is_for_money: is_for_money && self.is_limited,
        };
        let pack = shuffled(PACK, random);
        (0..COLUMNS).for_each(|column| known.turn_up(column, pack[column]));
        if !self.is_limited || random.below(10) == 0 {
            (0..MAX_STOCK).for_each(|slot| known.see_slot(slot, pack[COLUMNS + slot]));
        }
        known
    }
}

/// A network in training.
pub struct Trainer {
    learner: Learner,
    /// How many games it has learned from.
    pub games: u64,
    examples: Vec<Example>,
    heard: usize,
    owed: usize,
}

/// Plays a game, and gives its examples and whether it was won.
fn play(lookahead: &mut Lookahead<'_>, mut known: Known, random: &mut Random) -> (Vec<Example>, bool) {
    // Each prospect, the value of the position that it was chosen in, and whether it was the best there.
    let mut path: Vec<(Prospect, Odds, bool)> = Vec::new();
    let end = loop {
        let (stop, worth) = (lookahead.survey(&known, BREADTH), |it: &Odds| it.worth(known.is_for_money));
        let best = lookahead.estimates.iter().enumerate().max_by(|one, other| worth(one.1).total_cmp(&worth(other.1)));
        let Some((best, &value)) = best.filter(|(_, value)| worth(value) >= worth(&stop)) else { break stop };
        let is_astray = random.below(STRAYING) == 0;
        let chosen = if is_astray { random.below(lookahead.estimates.len() as u32) as usize } else { best };
        let prospect = lookahead.planner.plans[chosen].prospect;
        path.push((prospect, value, chosen == best));
        known = prospect.outcome(&shuffled(known.unknown, random));
    };
    let mut later = [end.chance, end.cards];
    let examples = path.iter().rev().map(|(prospect, value, is_best)| {
        let home = prospect.known.tableau.home.count_ones() as f32;
        let targets = [later[0], ((later[1] - home) / (52.0 - home)).max(0.0)];
        let (lambda, here) = (if *is_best { LAMBDA } else { 0.0 }, [value.chance, value.cards]);
        later = [0, 1].map(|part| lambda * later[part] + (1.0 - lambda) * here[part]);
        Example { features: Features::of(prospect), targets }
    });
    (examples.collect(), end == Odds::WON)
}

impl Trainer {
    /// Starts a network whose first layer has so many blocks of 32 neurons.
    pub fn new(blocks: usize) -> Self {
        Self::with(learner::untrained(blocks, &mut Random::new(0)), 0)
    }

    fn with(network: Network, games: u64) -> Self {
        Self { learner: Learner::new(network), games, examples: Vec::new(), heard: 0, owed: 0 }
    }

    /// All that is needed to go on later.
    pub fn checkpoint(&self) -> Vec<u8> {
        let weights = self.learner.network.rows.as_flattened().iter().flat_map(|weight| weight.to_le_bytes());
        self.games.to_le_bytes().into_iter().chain(weights).collect()
    }

    /// Goes on from a checkpoint.
    pub fn resume(checkpoint: &[u8]) -> Option<Self> {
        let (games, bytes) = checkpoint.split_first_chunk()?;
        let weights: Vec<_> = bytes.as_chunks().0.iter().map(|&weight| f32::from_le_bytes(weight)).collect();
        Some(Self::with(Network { rows: weights.as_chunks().0.to_vec() }, u64::from_le_bytes(*games)))
    }

    /// The network as the adviser reads it.
    pub fn weights(&self) -> Vec<u8> {
        learner::quantised(&self.learner.network)
    }

    /// Plays about so many games and learns from them at this rate. Gives the share that it won.
    pub fn train(&mut self, family: Family, games: u64, rate: f32) -> f64 {
        let (rounds, mut wins, mut random) = (games.div_ceil(GAMES_A_ROUND), 0, Random::new(!self.games));
        for _ in 0..rounds {
            let mut lookahead = Lookahead::new(&self.learner.network);
            for _ in 0..GAMES_A_ROUND {
                let (examples, is_won) = play(&mut lookahead, family.deal(&mut random), &mut random);
                wins += u32::from(is_won);
                for example in examples {
                    match self.examples.get_mut(self.heard % REMEMBERED) {
                        Some(oldest) => *oldest = example,
                        None => self.examples.push(example),
                    }
                    (self.heard, self.owed) = (self.heard + 1, self.owed + REPLAYS);
                }
            }
            while self.owed >= BATCH {
                for _ in 0..BATCH {
                    self.learner.hear(&self.examples[random.below(self.examples.len() as u32) as usize]);
                }
                self.learner.step(rate);
                self.owed -= BATCH;
            }
        }
        self.games += rounds * GAMES_A_ROUND;
        f64::from(wins) / (rounds * GAMES_A_ROUND) as f64
    }
}
