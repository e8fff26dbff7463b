//! Shares the positions of one round among threads.

use super::known::Known;
use super::lookahead::Lookahead;
use super::network::Network;
use super::odds::Odds;
use parlor_core::{Control, Unsolved};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub work: u64,
    pub threads: usize,
}

/// Stops a helping thread when another has stopped.
struct Halt<'a>(&'a AtomicBool);

impl Control for Halt<'_> {
    fn check(&mut self) -> Result<(), Unsolved> {
        if self.0.load(Relaxed) { Err(Unsolved::Limit) } else { Ok(()) }
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}

/// The odds of each position at its effort, in order, and the work that they took. The outcome is the same on any
/// number of threads, also when the work is too much.
pub(super) fn weigh_all(
    network: &Network,
    tasks: &[(Known, f32)],
    allowance: Allowance,
    control: &mut dyn Control,
) -> Result<(Vec<Odds>, u64), Unsolved> {
    let (next, work, is_halted) = (AtomicUsize::new(0), AtomicU64::new(0), AtomicBool::new(false));
    let share = |control: &mut dyn Control| {
        let (mut lookahead, mut found) = (Lookahead::new(network), Vec::new());
        while let index = next.fetch_add(1, Relaxed)
            && let Some((known, effort)) = tasks.get(index)
        {
            let before = lookahead.work;
            let odds = lookahead.position(known, *effort, control);
            work.fetch_add(lookahead.work - before, Relaxed);
            let odds = if work.load(Relaxed) > allowance.work { Err(Unsolved::Limit) } else { odds };
            found.push((index, odds.inspect_err(|_| is_halted.store(true, Relaxed))?));
        }
        Ok(found)
    };
    let shares: Result<Vec<_>, Unsolved> = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || share(&mut Halt(&is_halted))).ok();
        let helpers: Vec<_> = (1..allowance.threads.min(tasks.len())).filter_map(spawn).collect();
        let own = share(control);
        std::iter::once(own).chain(helpers.into_iter().map(|it| it.join().unwrap_or(Err(Unsolved::Limit)))).collect()
    });
    let mut all = vec![Odds::WON; tasks.len()];
    shares?.into_iter().flatten().for_each(|(index, odds)| all[index] = odds);
    Ok((all, work.into_inner()))
}
