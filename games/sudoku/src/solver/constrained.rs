//! The search for puzzles with constraints, and for counting the solutions of any puzzle.
//!
//! It branches on the cell that has taken part in most conflicts for its number of options.

use super::propagation::{Conflict, Propagation, Why};
use crate::{Digits, Layout};
use parlor_core::solver::Progress;
use parlor_core::{Control, Random, Unsolved, text};
use std::ops::ControlFlow;

const FIRST_RUN: u64 = 300;
/// Each conflict counts this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.002;

enum Halt {
    Enough,
    Restart,
    Stopped(Unsolved),
}

pub(crate) struct Search<'a> {
    layout: &'a Layout,
    propagation: Propagation<'a>,
    control: &'a mut dyn Control,
    /// With one, digits are tried in any order.
    pub random: Option<Random>,
    /// The digits that each cell tries only after its others.
    pub last_resorts: Vec<Digits>,
    blame: Vec<f32>,
    conflict: f32,
    /// The options at each depth, one after another.
    stack: Vec<Digits>,
    tried: u64,
    restart_at: u64,
}

/// Hears a solution, as one option for each cell.
type Visit<'a> = &'a mut dyn FnMut(&[Digits]) -> ControlFlow<()>;

impl<'a> Search<'a> {
    pub fn new(layout: &'a Layout, control: &'a mut dyn Control) -> Self {
        let network = layout.network();
        let weight = |cell: usize| {
            let rules = network.rules_of[cell].iter().map(|&rule| 4.0 / network.rules[rule].cells.len() as f32);
            1.0 + rules.sum::<f32>() + network.ties[cell].len() as f32
        };
        Self {
            layout,
            propagation: Propagation::new(layout, ()),
            control,
            random: None,
            last_resorts: vec![Digits::NONE; layout.indices().len()],
            blame: layout.indices().map(weight).collect(),
            conflict: 1.0,
            stack: Vec::new(),
            tried: 0,
            restart_at: 0,
        }
    }

    /// Shows `visit` each way to give every cell one of its `options`, once.
    pub fn run(&mut self, options: &[Digits], visit: Visit<'_>) -> Result<(), Unsolved> {
        self.stack = options.into();
        if self.propagation.start(&mut self.stack).is_err() {
            return Ok(());
        }
        for run in 0.. {
            self.restart_at = self.tried.saturating_add(FIRST_RUN.saturating_mul(4u64.saturating_pow(run)));
            self.stack.truncate(options.len());
            match self.explore(0, visit) {
                Ok(()) | Err(Halt::Enough) => break,
                Err(Halt::Restart) => {}
                Err(Halt::Stopped(cause)) => return Err(cause),
            }
        }
        Ok(())
    }

    /// The options are on the stack from `base` on.
    fn explore(&mut self, base: usize, visit: Visit<'_>) -> Result<(), Halt> {
        let next = base + self.blame.len();
        while let Some(cell) = self.most_pressing(&self.stack[base..next]) {
            self.count_try()?;
            let (options, digit) = (self.stack[base + cell], self.pick(self.stack[base + cell], cell));
            self.stack.truncate(next);
            self.stack.extend_from_within(base..next);
            if self.choose(next, cell, digit) {
                self.explore(next, visit)?;
            }
            if !self.choose(base, cell, options - digit) {
                return Ok(());
            }
        }
        // After a restart it would be met again.
        self.restart_at = u64::MAX;
        visit(&self.stack[base..next]).continue_value().ok_or(Halt::Enough)
    }

    fn count_try(&mut self) -> Result<(), Halt> {
        self.tried += 1;
        if self.tried.is_multiple_of(1024) {
            self.control.report(Progress::new(format!("Tried {}", text::count(self.tried, "position"))));
        }
        if self.tried.is_multiple_of(32) {
            self.control.check().map_err(Halt::Stopped)?;
        }
        if self.tried >= self.restart_at { Err(Halt::Restart) } else { Ok(()) }
    }

    fn pick(&mut self, options: Digits, cell: usize) -> Digits {
        let options = Some(options - self.last_resorts[cell]).filter(|rest| !rest.is_empty()).unwrap_or(options);
        let skipped = self.random.as_mut().map_or(0, |random| random.below(options.len() as u32));
        Digits::only(options.iter().nth(skipped as usize).unwrap_or(0))
    }

    fn choose(&mut self, base: usize, cell: usize, kept: Digits) -> bool {
        let options = &mut self.stack[base..base + self.blame.len()];
        let Err(Conflict { cell: emptied, why }) = self.propagation.choose(options, cell, kept) else { return true };
        let involved = match &why {
            Why::Chosen => &[],
            Why::Seen(other) | Why::Tied(other, _) => std::slice::from_ref(other),
            Why::Hidden(house, _) => self.layout.houses()[*house].cells(),
            Why::Rule(rule) => &self.layout.network().rules[*rule].cells[..],
        };
        let share = self.conflict / (involved.len() + usize::from(emptied.is_some())) as f32;
        involved.iter().chain(&emptied).for_each(|&cell| self.blame[cell] += share);
        self.blame[cell] += self.conflict;
        self.conflict *= GROWTH;
        if self.conflict > 1e20 {
            self.blame.iter_mut().chain([&mut self.conflict]).for_each(|weight| *weight /= 1e20);
        }
        false
    }

    fn most_pressing(&self, options: &[Digits]) -> Option<usize> {
        let (mut best, mut most) = (None, -1.0);
        for (cell, (options, blame)) in options.iter().zip(&self.blame).enumerate() {
            if options.single().is_none() && *blame > most * options.len() as f32 {
                (best, most) = (Some(cell), blame / options.len() as f32);
            }
        }
        best
    }
}
