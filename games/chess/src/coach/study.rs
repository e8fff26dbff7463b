//! The engine's findings as the kit takes them: a review's judgements, the best lines, and the threat.

use super::tactic::Play;
use super::{error, reason};
use crate::solver::review::{self, Finding, Step};
use crate::{Act, Analysis, Board, Contest, Engine, Evaluation, Limits, Move, rules};
use parlor_core::coach::{Hint, LinesWatcher, Watcher};
use parlor_core::two_players::{Assessment, Judgement, Lead};
use parlor_core::{Control, Rules, Unsolved};

/// A free move is a threat if it gains this many hundredths of a pawn, which is more than any quiet one does.
/// One whose line wins material needs only half as much.
const THREAT: i32 = 110;

pub(super) fn assessment(board: &Board, evaluation: Evaluation, line: &[Move]) -> Assessment<Act> {
    let side = rules::side(board.turn());
    let lead = match evaluation {
        Evaluation::Centipawns(score) => Lead::Hundredths(score),
        Evaluation::Mate(moves) => Lead::WinsIn(moves),
    };
    let line = line.iter().copied().map(Act::from).collect();
    Assessment::new(side.sign() * evaluation.expectation(), line).with_lead(lead.seen_by(side))
}

pub(super) fn judge_moves(
    start: &Contest,
    moves: &[&Act],
    nodes: u64,
    threads: usize,
    control: &mut dyn Control,
    watcher: Watcher<'_, Act>,
) -> Result<Vec<Judgement<Act>>, Unsolved> {
    let (mut game, mut indices, mut steps) = (start.clone(), Vec::new(), Vec::new());
    for (index, act) in moves.iter().enumerate() {
        let before = game.notate(act).map(|_| game.board().clone());
        game.play(act).map_err(|_| Unsolved::Limit)?;
        if let Some(before) = before {
            indices.push(index);
            steps.push(Step { before, after: game.board().clone() });
        }
    }
    let judge = |(at, found): (usize, &Finding)| {
        let (index, step) = (indices[at], &steps[at]);
        let before = assessment(&step.before, found.before.evaluation, &found.before.line);
        let after = assessment(&step.after, found.after.evaluation, &found.after.line);
        let mut judgement = Judgement::new(index, before, after, found.fall, found.severity);
        if found.severity.is_some() {
            judgement.explanation = error::explain(&step.before, moves[index], &judgement);
        }
        judgement
    };
    let mut judgements = Vec::new();
    let findings = review::review(&steps, nodes, threads, control, &mut |done, more, control| {
        judgements.extend((judgements.len()..).zip(more).map(judge));
        watcher(done, &judgements, control);
    })?;
    judgements.extend(findings.iter().enumerate().skip(judgements.len()).map(judge));
    Ok(judgements)
}

pub(super) fn best_lines(
    engine: &mut Engine,
    board: &Board,
    limits: &Limits,
    control: &mut dyn Control,
    watcher: LinesWatcher<'_, Act>,
) {
    let (count, mut lines) = (board.plies().len().min(limits.lines.max(1).into()), Vec::new());
    engine.search(board, limits, control, &mut |found, control| {
        lines.push(assessment(board, found.evaluation, &found.line));
        if lines.len() == count {
            watcher(&std::mem::take(&mut lines), found.depth.into(), control);
        }
    });
}

pub(super) fn threat(engine: &mut Engine, board: &Board, limits: &Limits, control: &mut dyn Control) -> Option<Hint> {
    let mut passed = board.clone();
    passed.pass().ok()?;
    let [now, then]: [Analysis; 2] =
        [board, &passed].map(|board| engine.search(board, limits, control, &mut |_, _| {}));
    let is_threat = match (now.evaluation, then.evaluation) {
        (Evaluation::Centipawns(ours), Evaluation::Centipawns(theirs)) => {
            let wins_material = Play::new(&passed, then.line.iter().copied()).gain(passed.turn()).is_some();
            // A side that passes up a capture of its own loses much too, but is not threatened.
            let gain = theirs + ours.min(crate::solver::eval::evaluate(&board.position, board.army()));
            gain >= if wins_material { THREAT / 2 } else { THREAT }
        }
        (_, theirs) => matches!(theirs, Evaluation::Mate(1..)),
    };
    let best = *then.line.first().filter(|_| is_threat)?;
    let words =
        format!("If it were {}'s move: {}", passed.turn(), reason::explain(&passed, passed.check(best).ok()?, &then));
    Some(Hint::new(best, words, vec![best.from.to_string(), best.to.to_string()]))
}
