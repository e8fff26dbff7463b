//! The complete search.
//!
//! Every choice turns up a card, empties a column or shortens the talon, so no position repeats along a line. A
//! position is remembered only once it is proved lost, and that holds whatever led to it. So the search can start
//! again in another order without losing any of its work.

use super::cards::{Cards, lowest, place};
use super::choices::{Choice, Chooser, Found, Supply, forced, needed};
use super::position::{Deal, Position};
use super::table::{Key, TranspositionTable};
use super::talon::Slots;
use parlor_core::solver::Progress;
use parlor_core::{Control, Random, Unsolved, text};

/// The number of relaxed games. Each has three more cards that obey the talon's rules, from none at level 0.
pub(super) const LEVELS: u32 = 7;
const NODES_PER_CHECK: u64 = 1 << 11;
/// The nodes of the first attempt. Each later one gets a few more.
const FIRST_BUDGET: u64 = 500;
/// How far chance may raise a choice's priority after the first attempt.
const NOISE: u32 = 100;

pub(super) enum Stop {
    Won,
    /// This attempt has used up its nodes.
    OutOfBudget,
    Halted(Unsolved),
}

pub(super) struct Search<'a> {
    pub deal: &'a Deal,
    pub relaxed_nodes: u64,
    /// How many of the relaxed games are consulted.
    levels: u32,
    control: &'a mut dyn Control,
    pub memory: TranspositionTable,
    chooser: Chooser,
    choices: Vec<Choice>,
    /// The choices that lead to the node being visited.
    line: Vec<Choice>,
    random: Random,
    noise: u32,
    nodes: u64,
    last_node: u64,
}

impl<'a> Search<'a> {
    pub fn new(deal: &'a Deal, bytes: usize, control: &'a mut dyn Control) -> Self {
        Self {
            deal,
            relaxed_nodes: 0,
            levels: 0,
            control,
            memory: TranspositionTable::new(bytes),
            chooser: Chooser::new(),
            choices: Vec::new(),
            line: Vec::new(),
            random: Random::new(0),
            noise: 0,
            nodes: 0,
            last_node: 0,
        }
    }

    /// The choices that lead to a position that is as good as won.
    pub fn run(&mut self, start: Position) -> Result<Vec<Choice>, Unsolved> {
        let most_levels = if start.talon.is_reserve() { 1 } else { LEVELS };
        let (mut budget, mut counts_at_level) = (FIRST_BUDGET, (0, 0));
        while !self.attempt(start, budget)? {
            // A tighter relaxation is worth its cost once the present one leaves most of the work to the real one.
            let (nodes, relaxed_nodes) = (self.nodes - counts_at_level.0, self.relaxed_nodes - counts_at_level.1);
            if self.levels < most_levels && nodes > 4 * relaxed_nodes {
                self.levels += 1;
                counts_at_level = (self.nodes, self.relaxed_nodes);
            }
            self.noise = NOISE;
            budget += budget / 16;
        }
        Ok(std::mem::take(&mut self.line))
    }

    /// Whether the position can be won, by one attempt that consults so many relaxations from its start.
    #[cfg(test)]
    pub fn run_with_levels(&mut self, start: Position, levels: u32) -> Option<bool> {
        self.levels = levels;
        self.attempt(start, u64::MAX / 2).map_or_else(|stop| (stop == Unsolved::Impossible).then_some(false), Some)
    }

    /// Whether a win was found within so many nodes.
    fn attempt(&mut self, start: Position, budget: u64) -> Result<bool, Unsolved> {
        self.last_node = self.nodes + budget;
        self.line.clear();
        self.choices.clear();
        match self.visit(start, None) {
            Ok(()) => Err(Unsolved::Impossible),
            Err(Stop::Won) => Ok(true),
            Err(Stop::OutOfBudget) => Ok(false),
            Err(Stop::Halted(unsolved)) => Err(unsolved),
        }
    }

    pub fn count_node(&mut self) -> Result<(), Stop> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_CHECK) {
            self.control.check().map_err(Stop::Halted)?;
            if self.nodes.is_multiple_of(64 * NODES_PER_CHECK) {
                self.control.report(Progress::new(format!("{} positions searched", text::grouped(self.nodes))));
            }
        }
        if self.nodes > self.last_node { Err(Stop::OutOfBudget) } else { Ok(()) }
    }

    /// Returns if the position is lost. With `untried`, that is already known unless one of those cards is the next
    /// to be taken from the talon.
    fn visit(&mut self, mut position: Position, mut untried: Option<Slots>) -> Result<(), Stop> {
        let length = self.line.len();
        self.play_forced_moves(&mut position, &mut untried);
        if position.is_as_good_as_won(self.deal) {
            return Err(Stop::Won);
        }
        let talon = position.talon;
        // With a limit, a card of the next pass costs a redeal whatever has been turned, so the first visit tries it.
        let free = || talon.this_pass() | if talon.is_limited() { 0 } else { talon.next_pass() };
        let known = self.memory.get(Key::of(&position));
        let slots = untried.unwrap_or_else(free) & !known.unwrap_or(0);
        if known.is_none() || slots != 0 {
            self.expand(position, slots, known.is_none())?;
            self.memory.add(Key::of(&position), slots).map_err(Stop::Halted)?;
        }
        self.line.truncate(length);
        Ok(())
    }

    /// Makes the forced moves, and shifts home what can go, so that most ways into a node arrive at one position.
    fn play_forced_moves(&mut self, position: &mut Position, untried: &mut Option<Slots>) {
        loop {
            let tableau = position.tableau;
            let homeward = tableau.homeward() & tableau.built;
            let reserve = if position.talon.is_reserve() { self.deal.cards(position.talon.cards) } else { 0 };
            if homeward != 0 {
                let safe = homeward & tableau.safe();
                position.tableau = tableau.shifted(if safe == 0 { 1 << homeward.ilog2() } else { lowest(safe) });
            } else if let Some(step) = forced(&tableau, reserve) {
                self.line.push(Choice { home: tableau.home, step, priority: 0 });
                position.advance(self.deal, step);
                untried.take_if(|_| step.card & reserve != 0);
            } else {
                return;
            }
        }
    }

    fn expand(&mut self, position: Position, mut slots: Slots, is_first_visit: bool) -> Result<(), Stop> {
        self.count_node()?;
        if let Some(level) = self.levels.checked_sub(1)
            && !self.is_relaxed_winnable(level, &position, slots)?
        {
            return Ok(());
        }
        let (deal, talon, first) = (self.deal, position.talon, self.choices.len());
        let later = if talon.is_limited() && is_first_visit { talon.next_pass() } else { 0 };
        let supply =
            Supply { offered: deal.cards(slots | later), is_reserve: talon.is_reserve(), bottoms: deal.bottoms };
        let mut other_entry = None;
        match self.chooser.list(position.tableau, supply, &mut self.choices) {
            Found::Better(tableau) => return self.visit(Position { tableau, ..position }, Some(slots)),
            Found::Choices { representative } if representative != position.tableau => {
                let other = other_entry.insert(Position { tableau: representative, ..position });
                if let Some(tried) = self.memory.get(Key::of(other)) {
                    slots &= !tried;
                    if slots == 0 {
                        self.choices.truncate(first);
                        return Ok(());
                    }
                }
            }
            _ => {}
        }
        self.order(&position, first);
        while self.choices.len() > first
            && let Some(choice) = self.choices.pop()
        {
            let slot = deal.slot(choice.step.card);
            if slot == 0 || slot & (slots | later) != 0 {
                self.line.push(choice);
                self.visit(choice.played_from(&position, deal), (slot == 0).then_some(slots))?;
                self.line.pop();
            }
        }
        other_entry.map_or(Ok(()), |other| self.memory.add(Key::of(&other), slots).map_err(Stop::Halted))
    }

    /// Sorts the choices from `first` on, with the most promising last.
    fn order(&mut self, position: &Position, first: usize) {
        let (deal, tableau) = (self.deal, &position.tableau);
        let choices = &mut self.choices[first..];
        if choices.len() < 2 {
            return;
        }
        let useful: [Cards; 2] = needed(tableau, tableau.anchors, deal.cards(position.talon.cards));
        for choice in choices.iter_mut() {
            let (card, goes_home) = (choice.step.card, choice.step.goes_home);
            let merit = if card & tableau.anchors != 0 {
                100 + 5 * i32::from(deal.height[place(card)])
            } else if goes_home && card & tableau.safe() != 0 {
                80
            } else if card & useful[usize::from(goes_home)] != 0 {
                60
            } else {
                20
            };
            let shifts = if choice.home == tableau.home { 0 } else { 30 };
            let turns =
                if card & tableau.anchors == 0 { position.talon.turns_to(deal.slot(card)).unwrap_or(0) } else { 0 };
            choice.priority = merit - shifts - 4 * turns as i32 + self.random.below(self.noise) as i32;
        }
        choices.sort_unstable_by_key(|choice| choice.priority);
    }
}
