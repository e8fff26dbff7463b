//! Judges the moves of a whole game, with the same result on any machine.
//!
//! The game is cut into stretches of a fixed length, and one thread searches each with a table of its own. It goes from
//! the last move to the first, so that what a later position showed is in the table for the earlier ones.

use super::threads::{Signal, help};
use super::{Engine, Evaluation, Limits};
use crate::{Board, Ending, Move};
use parlor_core::two_players::Severity;
use parlor_core::{Control, Unsolved};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{OnceLock, mpsc};
use std::time::Duration;

const STRETCH: usize = 12;
const TABLE_MEGABYTES: u16 = 16;
/// For a first look at each position.
pub const NODES: u64 = 100_000;
/// A move that seems to be an error, or nearly one, gets this many times the nodes, before it and after it.
const SECOND_LOOK: u64 = 4;
/// The reply to a move gets this many times the nodes where the verdict hangs on it: to a move that is nearly a mistake,
/// and to the better move of a side that is in trouble.
const THIRD_LOOK: u64 = 10;
const NEARLY_A_MISTAKE: Range<f32> = 0.15..FALLS[1];
const IN_TROUBLE: f32 = -0.3;
/// The fall in expectation that makes a slip, a mistake and a blunder. Players know these from lichess.
const FALLS: [f32; 3] = [0.1, 0.2, 0.3];
const SUSPICIOUS_FALL: f32 = 0.08;
/// How often the caller's control is heard while it only waits for other threads.
const PATIENCE: Duration = Duration::from_millis(10);

/// A move, as the boards on either side of it.
pub struct Step {
    pub before: Board,
    pub after: Board,
}

/// What a position is worth to its side to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub evaluation: Evaluation,
    pub line: Vec<Move>,
    nodes: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub before: Look,
    pub after: Look,
    /// How much of its side's expectation the move lost.
    pub fall: f32,
    pub severity: Option<Severity>,
}

fn look(engine: &mut Engine, board: &Board, nodes: u64, control: &mut dyn Control) -> Result<Look, Unsolved> {
    let found = engine.search(board, &Limits { nodes, ..Limits::default() }, control, &mut |_, _| {});
    // A search that was cut short has an answer, but not the one that it has everywhere else.
    control.check()?;
    let may_claim = matches!(board.ending(), Some(Ending::Threefold | Ending::Fifty));
    let evaluation =
        if may_claim && found.evaluation.expectation() < 0.0 { Evaluation::Centipawns(0) } else { found.evaluation };
    Ok(Look { evaluation, line: found.line, nodes })
}

/// How much the move lost. The engine's own choice loses nothing, whatever a later search says.
fn fall(step: &Step, before: &Look, after: &Look) -> f32 {
    let best = before.line.first().and_then(|&best| step.before.check(best).ok());
    let was_best = best.is_none_or(|best| step.before.after(best).position == step.after.position);
    if was_best { 0.0 } else { before.evaluation.expectation() + after.evaluation.expectation() }
}

fn judge_stretch(
    steps: &[Step],
    nodes: u64,
    control: &mut dyn Control,
    on_step: &mut dyn FnMut(&mut dyn Control),
) -> Result<Vec<Finding>, Unsolved> {
    let (engine, mut findings) = (&mut Engine::new(TABLE_MEGABYTES), Vec::<Finding>::new());
    for (index, step) in steps.iter().enumerate().rev() {
        let goes_on = steps.get(index + 1).is_some_and(|next| next.before.position == step.after.position);
        let known = findings.last().filter(|_| goes_on).map(|next| next.before.clone());
        let mut after = known.map_or_else(|| look(engine, &step.after, nodes, control), Ok)?;
        let mut before = look(engine, &step.before, nodes, control)?;
        if fall(step, &before, &after) >= SUSPICIOUS_FALL {
            let deeper = nodes.saturating_mul(SECOND_LOOK);
            if after.nodes < deeper {
                after = look(engine, &step.after, deeper, control)?;
            }
            before = look(engine, &step.before, deeper, control)?;
            let (mut defended, deepest) = (step.before.clone(), nodes.saturating_mul(THIRD_LOOK));
            // A defence that seems far better may only push the loss out of sight, so the attacker gets a look at it.
            let is_doubtful = fall(step, &before, &after) >= FALLS[1] && before.evaluation.expectation() < IN_TROUBLE;
            if is_doubtful && before.line.first().is_some_and(|&better| defended.play(better).is_ok()) {
                look(engine, &defended, deepest, control)?;
                before = look(engine, &step.before, deeper, control)?;
            }
            if NEARLY_A_MISTAKE.contains(&fall(step, &before, &after)) {
                after = look(engine, &step.after, deepest, control)?;
            }
        }
        let fall = fall(step, &before, &after);
        findings.push(Finding { severity: Severity::of(fall, FALLS), fall, before, after });
        on_step(control);
    }
    findings.reverse();
    Ok(findings)
}

/// Hears how many steps are done, and the findings of each stretch in turn.
type Watcher<'a> = &'a mut dyn FnMut(usize, &[Finding], &mut dyn Control);

/// A finding for each step.
pub fn review(
    steps: &[Step],
    nodes: u64,
    threads: usize,
    control: &mut dyn Control,
    watcher: Watcher<'_>,
) -> Result<Vec<Finding>, Unsolved> {
    let stretches: Vec<_> = steps.chunks(STRETCH).map(|steps| (steps, OnceLock::<Vec<Finding>>::new())).collect();
    let (next, done, signal, mut told) = (AtomicUsize::new(0), AtomicUsize::new(0), Signal::default(), 0);
    let mut report = |control: &mut dyn Control| {
        let ready = stretches.get(told).and_then(|(_, findings)| findings.get());
        told += usize::from(ready.is_some());
        watcher(done.load(Relaxed), ready.map_or(&[], Vec::as_slice), control);
    };
    let work = |control: &mut dyn Control, report: &mut dyn FnMut(&mut dyn Control)| {
        let mut on_step = |control: &mut dyn Control| {
            done.fetch_add(1, Relaxed);
            report(control);
        };
        while let Some((steps, findings)) = stretches.get(next.fetch_add(1, Relaxed)) {
            let _ = findings.set(judge_stretch(steps, nodes, control, &mut on_step)?);
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last helper ends.
        let (busy, idle) = mpsc::channel::<()>();
        for _ in 1..threads.min(stretches.len()) {
            let (busy, work, mut signal) = (busy.clone(), &work, &signal);
            help(scope, move || (work(&mut signal, &mut |_| {}), drop(busy)));
        }
        drop(busy);
        let mut outcome = work(control, &mut report);
        while outcome.is_ok() && idle.try_recv() == Err(mpsc::TryRecvError::Empty) {
            let _ = idle.recv_timeout(PATIENCE);
            report(control);
            outcome = control.check();
        }
        signal.stop();
        outcome
    })?;
    let findings: Option<Vec<_>> = stretches.into_iter().map(|(_, findings)| findings.into_inner()).collect();
    Ok(findings.ok_or(Unsolved::Limit)?.concat())
}

#[test]
fn the_findings_do_not_depend_on_the_number_of_threads() {
    use parlor_core::solver::{Checks, Unlimited};
    let (mut random, mut board, mut steps) = (parlor_core::Random::new(3), Board::new(), Vec::new());
    while let Some(&mv) = random.choose(&board.legal_moves()).filter(|_| steps.len() < 40) {
        let before = board.clone();
        board.play(mv).unwrap();
        steps.push(Step { before, after: board.clone() });
    }
    let alone = review(&steps, 1_500, 1, &mut Unlimited, &mut |_, _, _| {}).unwrap();
    assert!(alone.len() == 40 && alone.iter().any(|finding| finding.severity == Some(Severity::Blunder)));
    assert_eq!(review(&steps, 1_500, 3, &mut Unlimited, &mut |_, _, _| {}), Ok(alone));
    assert_eq!(review(&steps, NODES, 3, &mut Checks(5), &mut |_, _, _| {}), Err(Unsolved::Limit));
}
