//! Finds the best of a position's plans, by looking ever further into ever fewer of them.

use super::known::{Known, Prospect};
use super::lookahead::Lookahead;
use super::network::Network;
use super::odds::Odds;
use super::plans::Stage;
use super::sharing::{self, Allowance};
use crate::solver::cards::Cards;
use crate::solver::position::Step;
use parlor_core::{Control, Unsolved};

/// How many positions are visited for the plans of the one on the table.
const BREADTH: usize = 600;
/// For each round, how many plans are kept and how far behind they may be. The last holds for all later rounds.
const ROUNDS: [(usize, f32); 4] = [(16, 0.2), (6, 0.08), (4, 0.05), (3, 0.03)];
/// The effort for each plan in the second round. The first looks only at the next card.
const FIRST_EFFORT: f32 = 400.0;
const GROWTH: f32 = 3.0;
/// A plan with no rival is looked into only for its odds.
const ROUNDS_ALONE: usize = 3;
const MOST_ROUNDS: usize = 16;
/// Where several cards are shown at once, each unknown card takes each place so many times at most.
const MOST_SHUFFLES: f32 = 8.0;

/// Where a plan ends.
#[derive(Clone, Copy)]
pub(super) enum End {
    Shows(Prospect),
    /// With these cards at home, and no wish to see more.
    Rests(Cards),
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub stages: Vec<Stage>,
    pub end: End,
    pub odds: Odds,
    /// Whether it goes on from a move that is being judged.
    pub is_played: bool,
}

impl Candidate {
    pub fn first_step(&self) -> Option<Step> {
        self.stages.first().map(|&(step, _)| step)
    }
}

/// Tells the candidates that the best one is to be compared with.
pub(super) type Rivalry = fn(best: &Candidate, other: &Candidate) -> bool;

pub(super) struct Ranking<'a> {
    network: &'a Network,
    is_for_money: bool,
    /// The best first.
    pub candidates: Vec<Candidate>,
    /// Whether every way that is not among them is known to lose.
    is_exhaustive: bool,
    work: u64,
}

impl<'a> Ranking<'a> {
    pub fn new(network: &'a Network, is_for_money: bool) -> Self {
        Self { network, is_for_money, candidates: Vec::new(), is_exhaustive: true, work: 0 }
    }

    pub fn add_plans(&mut self, known: &Known, is_played: bool) {
        let mut lookahead = Lookahead::new(self.network);
        let odds = lookahead.survey(known, BREADTH);
        let planner = &lookahead.planner;
        let (stages, home) = if odds == Odds::WON { (Vec::new(), known.tableau.home) } else { planner.way_home() };
        // Money can be lost by going on, but a win cannot.
        if self.is_for_money || lookahead.estimates.is_empty() {
            self.candidates.push(Candidate { stages, end: End::Rests(home), odds, is_played });
        }
        for (plan, &odds) in planner.plans.iter().zip(&lookahead.estimates) {
            self.candidates.push(Candidate {
                stages: planner.stages(plan),
                end: End::Shows(plan.prospect),
                odds,
                is_played,
            });
        }
        self.is_exhaustive &= odds.proof == Some(false);
        self.work += lookahead.work;
    }

    fn sort(&mut self) {
        let worth = |it: &Candidate| it.odds.worth(self.is_for_money);
        self.candidates.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
    }

    /// Keeps the leaders, and the best of the rivals.
    fn narrow(&mut self, (width, margin): (usize, f32), is_rival: Rivalry) {
        let (best, mut rank, mut rivals) = (self.candidates[0].clone(), 0, 0);
        let least = best.odds.worth(self.is_for_money) - margin;
        self.candidates.retain(|it| {
            let is_rival = is_rival(&best, it);
            (rank, rivals) = (rank + 1, rivals + usize::from(is_rival));
            let is_close = rank <= width && it.odds.worth(self.is_for_money) >= least;
            let is_kept = is_close || is_rival && rivals <= width.div_ceil(4);
            self.is_exhaustive &= is_kept || it.odds.proof == Some(false);
            is_kept
        });
    }

    fn weigh(&mut self, effort: f32, allowance: Allowance, control: &mut dyn Control) -> Result<(), Unsolved> {
        let (mut tasks, mut ranges) = (Vec::new(), Vec::new());
        for (index, candidate) in self.candidates.iter().enumerate() {
            let End::Shows(prospect) = candidate.end else { continue };
            let unknown = prospect.known.unknown.count_ones() as f32;
            let shuffles = if prospect.shows_one_card() { 1.0 } else { (effort / unknown).clamp(1.0, MOST_SHUFFLES) };
            let (outcomes, first) = (prospect.outcomes(shuffles as usize), tasks.len());
            tasks.extend(outcomes.iter().map(|&known| (known, effort / outcomes.len() as f32)));
            ranges.push((index, first..tasks.len(), prospect.shows_one_card()));
        }
        let (all, work) = sharing::weigh_all(self.network, &tasks, allowance, control)?;
        self.work += work;
        for (index, range, is_every_case) in ranges {
            self.candidates[index].odds = Odds::mean(&all[range], is_every_case);
        }
        Ok(())
    }

    /// Goes on round by round while another seems to fit into `work`. If one overruns that by half, or the time is up,
    /// the last whole round stands.
    pub fn settle(
        &mut self,
        work: u64,
        is_rival: Rivalry,
        threads: usize,
        control: &mut dyn Control,
    ) -> Result<(), Unsolved> {
        self.sort();
        // The network for unlimited passes has only ever seen the whole stock.
        let is_guess = |it: &Candidate| matches!(it.end, End::Shows(it) if it.takes_stock_as_shown());
        let margin = if self.candidates.iter().any(is_guess) { 2.0 } else { ROUNDS[0].1 };
        self.narrow((ROUNDS[0].0, margin), is_rival);
        let mut effort = 0.0;
        for round in 1..=MOST_ROUNDS {
            let (before, weighed) = (self.work, self.candidates.len());
            let most = if round == 1 { u64::MAX } else { work.saturating_add(work / 2).saturating_sub(before) };
            match self.weigh(effort, Allowance { work: most, threads }, control) {
                Err(Unsolved::Limit) => break,
                outcome => outcome?,
            }
            self.sort();
            self.narrow(ROUNDS[round.min(ROUNDS.len() - 1)], is_rival);
            let is_proved = |it: &Candidate| it.odds.proof.is_some();
            let is_decided = self.candidates[0].odds.proof == Some(true) || self.candidates.iter().all(is_proved);
            let growth = if round == 1 { FIRST_EFFORT / 20.0 } else { GROWTH };
            let next = growth * ((self.work - before) * self.candidates.len() as u64) as f32 / weighed as f32;
            if is_decided
                || self.work.saturating_add(next as u64) > work
                || self.candidates.len() == 1 && round >= ROUNDS_ALONE
            {
                break;
            }
            effort = if round == 1 { FIRST_EFFORT } else { GROWTH * effort };
        }
        Ok(())
    }

    /// The odds of the position itself.
    pub fn odds(&self) -> Odds {
        let best = self.candidates[0].odds;
        let is_hopeless = self.is_exhaustive && self.candidates.iter().all(|it| it.odds.proof == Some(false));
        Odds { proof: best.proof.filter(|&is_won| is_won || is_hopeless), ..best }
    }
}
