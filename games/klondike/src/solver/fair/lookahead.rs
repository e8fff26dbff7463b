//! Weighs plans by the cards that they may show, and by the best plans after each of those.

use super::features::Features;
use super::known::{Known, Prospect};
use super::network::Network;
use super::odds::Odds;
use super::plans::Planner;
use crate::solver::cards::PACK;
use crate::solver::position::{Deal, Position};
use crate::solver::search::Search;
use parlor_core::solver::Checks;
use parlor_core::{Control, Unsolved};

/// How many positions are visited for the plans of one that is not on the table.
pub(super) const BREADTH: usize = 40;
/// How many of its plans may be looked into.
const WIDEST: usize = 3;
/// A plan that seems worse than the best by so much gets half the effort.
const HALVING_GAP: f32 = 0.02;
/// The exact solver's limits, once every card is known.
const ENDING_CHECKS: Checks = Checks(2);
const ENDING_MEMORY: usize = 1 << 20;
const ENDING_WORK: u64 = 10;
const WORK_PER_CHECK: u64 = 512;

pub(super) fn estimate(network: &Network, prospect: &Prospect) -> Odds {
    let ([chance, share], home) = (network.judge(&Features::of(prospect)), prospect.known.tableau.home);
    Odds { chance, cards: home.count_ones() as f32 + share * (PACK ^ home).count_ones() as f32, proof: None }
}

/// Whether a position with every card known can be won, if a short search tells.
fn is_ending_won(known: &Known) -> Option<bool> {
    if known.talon.cards == 0 || known.talon.is_reserve() {
        return Some(true);
    }
    let deal = Deal::face_up(known.tableau.anchors, std::array::from_fn(|slot| known.card_in(slot) & PACK));
    let position = Position { tableau: known.tableau, talon: known.talon, depths: 0 };
    match Search::new(&deal, ENDING_MEMORY, &mut { ENDING_CHECKS }).run(position) {
        Ok(_) => Some(true),
        Err(stop) => (stop == Unsolved::Impossible).then_some(false),
    }
}

pub(super) struct Lookahead<'a> {
    network: &'a Network,
    pub planner: Planner,
    /// The network's odds for the planner's last plans.
    pub estimates: Vec<Odds>,
    /// The work done so far, in units of about the time that one estimate takes.
    pub work: u64,
    next_check: u64,
}

impl<'a> Lookahead<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self { network, planner: Planner::new(), estimates: Vec::new(), work: 0, next_check: 0 }
    }

    /// Lists and estimates the plans of a position, and gives the odds of following none.
    pub fn survey(&mut self, known: &Known, breadth: usize) -> Odds {
        self.estimates.clear();
        let is_won = if known.unknown == 0 { is_ending_won(known) } else { None };
        self.work += if known.unknown == 0 { ENDING_WORK } else { 1 };
        if is_won == Some(true) {
            return Odds::WON;
        }
        let visited = self.planner.list(known, breadth);
        self.estimates.extend(self.planner.plans.iter().map(|plan| estimate(self.network, &plan.prospect)));
        self.work += (visited / 2 + self.estimates.len()) as u64;
        let proof = is_won.or((self.planner.is_complete && known.unknown != 0).then_some(false));
        Odds { proof, ..Odds::lost(self.planner.most_home()) }
    }

    /// What a position is worth. About `effort` later positions are looked at for its best plan.
    pub fn position(&mut self, known: &Known, effort: f32, control: &mut dyn Control) -> Result<Odds, Unsolved> {
        if self.work >= self.next_check {
            self.next_check = self.work + WORK_PER_CHECK;
            control.check()?;
        }
        let worth = |odds: &Odds| odds.worth(known.is_for_money);
        let mut best = self.survey(known, BREADTH);
        let mut is_hopeless = best.proof == Some(false) && self.estimates.len() <= WIDEST;
        let mut ranked: Vec<_> = self.estimates.iter().copied().zip(0..).collect();
        ranked.sort_by(|one, other| worth(&other.0).total_cmp(&worth(&one.0)));
        let ranked = ranked.iter().take(WIDEST).map(|&(odds, at): &(_, usize)| (odds, self.planner.plans[at].prospect));
        for (rank, (estimate, prospect)) in ranked.collect::<Vec<_>>().into_iter().enumerate() {
            let gap = (worth(&best) - worth(&estimate)).max(0.0) / HALVING_GAP;
            let effort = effort / (1.0 + gap * gap) / (1 + rank) as f32;
            let is_looked_into = effort >= known.unknown.count_ones() as f32;
            let odds = if is_looked_into { self.prospect(&prospect, effort, control)? } else { estimate };
            is_hopeless &= odds.proof == Some(false);
            if worth(&odds) > worth(&best) {
                best = odds;
            }
            if best.proof == Some(true) {
                return Ok(best);
            }
        }
        Ok(Odds { proof: best.proof.filter(|&is_won| is_won || is_hopeless), ..best })
    }

    fn prospect(&mut self, prospect: &Prospect, effort: f32, control: &mut dyn Control) -> Result<Odds, Unsolved> {
        let outcomes = prospect.outcomes(1);
        let effort = effort / outcomes.len() as f32;
        let cases = outcomes.iter().map(|known| self.position(known, effort, control));
        Ok(Odds::mean(&cases.collect::<Result<Vec<_>, _>>()?, prospect.shows_one_card()))
    }
}
