//! Every place that a piece can be steered to, by a plain search through the rules.

use crate::{Field, HEIGHT, Landing, Spin, Step, WIDTH};

/// In the order that a path prefers them.
const STEPS: [Step; 6] = [Step::Clockwise, Step::Anticlockwise, Step::Left, Step::Right, Step::Sonic, Step::Down];

/// A state of the piece, with the index of the one before it and the step between.
type Visit = (Landing, usize, Step);

/// Visits states nearest first, until `is_goal` accepts where a hard drop from one would lock.
fn explore(field: &Field, start: Landing, mut is_goal: impl FnMut(Landing) -> bool) -> Option<Vec<Step>> {
    let mut seen = [[0_u16; WIDTH]; HEIGHT];
    let mut is_new = |Landing { place, spin }| {
        let (cell, bit) = (&mut seen[place.y as usize][place.x as usize], 1 << (place.facing as u8 * 3 + spin as u8));
        std::mem::replace(cell, *cell | bit) & bit == 0
    };
    is_new(start);
    let mut visits: Vec<Visit> = vec![(start, 0, Step::Drop)];
    for index in 0.. {
        let (state, ..) = *visits.get(index)?;
        let dropped = Step::Drop.applied(field, state.place).map(|(place, _)| Landing { place, spin: Spin::None });
        if is_goal(dropped.unwrap_or(state)) {
            let back = std::iter::successors(Some(index), |&at| Some(visits[at].1)).take_while(|&at| at > 0);
            let steps: Vec<_> = back.map(|at| visits[at].2).collect();
            return Some(steps.into_iter().rev().chain([Step::Drop]).collect());
        }
        for step in STEPS {
            let next = step.applied(field, state.place).map(|(place, spin)| Landing { place, spin });
            visits.extend(next.filter(|&next| is_new(next)).map(|next| (next, index, step)));
        }
    }
    None
}

fn is_alike(one: Landing, other: Landing) -> bool {
    (one.place.piece, one.spin) == (other.place.piece, other.spin) && one.place.cells() == other.place.cells()
}

/// The fewest steps that lock the piece on the cells of `goal` with its spin, ending in a hard drop.
pub(crate) fn path(field: &Field, start: Landing, goal: Landing) -> Option<Vec<Step>> {
    explore(field, start, |landing| is_alike(landing, goal))
}

/// Each set of cells where the piece can lock, with each spin that it can have there, nearest first.
pub(crate) fn landings(field: &Field, start: Landing) -> Vec<Landing> {
    let (mut found, mut covered) = (Vec::new(), Vec::new());
    explore(field, start, |landing| {
        let key = (landing.place.cells(), landing.spin);
        if !covered.contains(&key) {
            covered.push(key);
            found.push(landing);
        }
        false
    });
    found
}
