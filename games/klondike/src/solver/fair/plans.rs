//! The ways to reach the next unknown card.

use super::known::{Known, Pending, Prospect};
use crate::solver::cards::{Cards, each};
use crate::solver::choices::{Choice, Chooser, Found, Supply};
use crate::solver::position::Step;
use crate::solver::tableau::Tableau;
use rustc_hash::FxHashSet;

/// The most positions that are visited in search of a first plan.
const MOST_NODES: usize = 4000;
/// Marks the key of a prospect, beyond the bits of [`Known::key`].
const PROSPECT: u64 = 1 << 63;

/// A step, and the tableau that it leaves.
pub(super) type Stage = (Step, Tableau);

struct Node {
    known: Known,
    /// The node before it, and the way from there.
    origin: Option<(usize, Stage)>,
}

/// Moves that show no card, until the last one does.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub prospect: Prospect,
    node: usize,
    /// None if the stock is turned.
    last: Option<Stage>,
}

/// Lists the plans of one position after another.
pub(super) struct Planner {
    pub plans: Vec<Plan>,
    /// Whether no better plan can have been left out.
    pub is_complete: bool,
    chooser: Chooser,
    choices: Vec<Choice>,
    nodes: Vec<Node>,
    visited: FxHashSet<u64>,
}

/// The cards of the columns and of `offered` that can go to a column, and those that can go home.
fn movable(tableau: &Tableau, offered: Cards) -> [Cards; 2] {
    let homeward = tableau.homeward() & tableau.anchors | tableau.next_home() & offered;
    [tableau.placeable() & (tableau.anchors | offered), homeward]
}

pub(super) fn allows(tableau: &Tableau, step: Step) -> bool {
    movable(tableau, step.card & !tableau.anchors)[usize::from(step.goes_home)] & step.card != 0
}

fn key_of_prospect(known: &Known, is_turned: bool) -> u64 {
    known.key() | PROSPECT | u64::from(is_turned) << 62
}

impl Planner {
    pub fn new() -> Self {
        let (plans, choices, nodes, visited) = Default::default();
        Self { plans, is_complete: true, chooser: Chooser::new(), choices, nodes, visited }
    }

    /// Lists the shortest plans, from about `breadth` positions. Gives how many it visited.
    pub fn list(&mut self, start: &Known, breadth: usize) -> usize {
        self.plans.clear();
        self.nodes.clear();
        self.visited.clear();
        self.add_node(*start, None);
        let (bottoms, mut next) = (start.bottoms(), 0);
        while next < self.nodes.len() && next < if self.plans.is_empty() { MOST_NODES } else { breadth } {
            self.expand(next, bottoms);
            next += 1;
        }
        self.is_complete = next == self.nodes.len();
        next
    }

    fn add_node(&mut self, known: Known, origin: Option<(usize, Stage)>) -> bool {
        let known = known.tidied();
        let is_new = self.visited.insert(known.key());
        self.nodes.extend(is_new.then_some(Node { known, origin }));
        is_new
    }

    fn add_plan(&mut self, known: Known, pending: Pending, node: usize, last: Option<Stage>) {
        let known = known.tidied();
        if self.visited.insert(key_of_prospect(&known, last.is_none())) {
            self.plans.push(Plan { prospect: Prospect { known, pending }, node, last });
        }
    }

    fn expand(&mut self, node: usize, bottoms: Cards) {
        let mut known = self.nodes[node].known;
        let (slots, turned) = known.in_sight();
        let supply = Supply { offered: known.cards_in(slots), is_reserve: known.talon.is_reserve(), bottoms };
        let is_forced = loop {
            self.choices.clear();
            match self.chooser.list(known.tableau, supply, &mut self.choices) {
                Found::Better(tableau) => known.tableau = tableau,
                found => break matches!(found, Found::Forced),
            }
        };
        self.nodes[node].known = known;
        if let Some(Prospect { known: turned, pending }) = turned.filter(|_| !is_forced) {
            self.add_plan(Known { tableau: known.tableau, ..turned }, pending, node, None);
            // A look that costs nothing can only make the next choice better.
            if known.talon.is_round_free() {
                return;
            }
        }
        while let Some(Choice { home, step, .. }) = self.choices.pop() {
            let before = Known { tableau: known.tableau.shifted(known.tableau.home ^ home), ..known };
            let mut after = before;
            match after.advance(step) {
                Some(pending) => self.add_plan(after, pending, node, Some((step, after.tableau))),
                None if self.add_node(after, Some((node, (step, after.tableau)))) && !is_forced => {
                    self.rule_out_haste(&before, step, bottoms);
                }
                None => {}
            }
        }
    }

    /// If a card can be turned up either before or after a step, it is better to see it first.
    fn rule_out_haste(&mut self, before: &Known, step: Step, bottoms: Cards) {
        for (goes_home, anchors) in [false, true].into_iter().zip(movable(&before.tableau, 0)) {
            for card in each(anchors & !bottoms) {
                let mut after = *before;
                after.advance(Step { card, goes_home });
                if allows(&after.tableau, step) {
                    after.advance(step);
                    self.visited.insert(key_of_prospect(&after.tidied(), false));
                }
            }
        }
    }

    fn way_to(&self, node: usize) -> Vec<Stage> {
        let origins = std::iter::successors(self.nodes[node].origin, |&(before, _)| self.nodes[before].origin);
        let mut stages: Vec<_> = origins.map(|(_, stage)| stage).collect();
        stages.reverse();
        stages
    }

    /// The steps of a plan of the last list. If the last of them shows no card, the stock is turned until one is shown.
    pub fn stages(&self, plan: &Plan) -> Vec<Stage> {
        self.way_to(plan.node).into_iter().chain(plan.last).collect()
    }

    fn fullest(&self) -> usize {
        (0..self.nodes.len()).rev().max_by_key(|&node| self.nodes[node].known.tableau.home.count_ones()).unwrap_or(0)
    }

    /// The most cards that were got home without showing one.
    pub fn most_home(&self) -> u32 {
        self.nodes[self.fullest()].known.tableau.home.count_ones()
    }

    /// The steps that do so, and those cards.
    pub fn way_home(&self) -> (Vec<Stage>, Cards) {
        (self.way_to(self.fullest()), self.nodes[self.fullest()].known.tableau.home)
    }
}
