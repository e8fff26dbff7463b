//! Constraints, drawn on a grid that is already filled, so that it keeps them.

use crate::constraints::{ARROW, BLACK_DOT, Constraint, SANDWICH, Square, THERMOMETER, WHITE_DOT};
use crate::layout::{Cells, Plan};
use parlor_core::Random;

const STEPS: [(isize, isize); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
/// How often a line is tried from each cell.
const WALKS: usize = 12;

/// Draws lines that neither touch nor cross, the long ones first. `goes_on` says whether a line may take a cell next,
/// and `is_whole` whether it may end.
fn lines(
    square: &Square<'_>,
    random: &mut Random,
    goes_on: &dyn Fn(&[usize], usize) -> bool,
    is_whole: &dyn Fn(&[usize]) -> bool,
) -> Vec<Vec<usize>> {
    let (count, mut walks) = (square.size.pow(2), Vec::new());
    for start in (0..count).cycle().take(WALKS * count) {
        let mut line = vec![start];
        while line.len() < square.size.min(6) {
            let last = line[line.len() - 1];
            // A line that comes back beside itself is hard to follow.
            let is_clear = |next: usize| {
                let gap = |&earlier: &usize| square.way(earlier, next);
                line[..line.len() - 1].iter().map(gap).all(|(down, right)| down.abs() + right.abs() > 1)
            };
            let around = STEPS.iter().filter_map(|&step| square.step(last, step));
            let ways: Vec<_> = around.filter(|&next| is_clear(next) && goes_on(&line, next)).collect();
            let Some(&next) = random.choose(&ways) else { break };
            line.push(next);
        }
        walks.extend((line.len() >= 3 && is_whole(&line)).then_some(line));
    }
    random.shuffle(&mut walks);
    walks.sort_by_key(|line| std::cmp::Reverse(line.len()));
    let (mut taken, mut joints, mut kept) = (Cells::NONE, Vec::new(), Vec::new());
    for line in walks {
        // Two diagonal steps cross where their ends have the same sums of rows and of columns.
        let middles = line.windows(2).map(|two| (two[0] / square.size + two[1] / square.size, two[0] + two[1]));
        let middles: Vec<_> = middles.collect();
        if taken.len() < count / 2 && !taken.meets(Cells::of(&line)) && !middles.iter().any(|it| joints.contains(it)) {
            taken = taken | Cells::of(&line);
            joints.extend(middles);
            kept.push(line);
        }
    }
    kept
}

pub(super) fn add_thermometers(plan: &mut Plan, grid: &[u8], random: &mut Random) {
    let rises = |line: &[usize], next: usize| grid[next] > grid[line[line.len() - 1]];
    let found = lines(&plan.square(), random, &rises, &|_| true);
    plan.constraints.extend(found.into_iter().map(|line| Constraint::new(&THERMOMETER, line)));
}

pub(super) fn add_arrows(plan: &mut Plan, grid: &[u8], random: &mut Random) {
    let shaft = |line: &[usize]| line[1..].iter().map(|&cell| grid[cell]).sum::<u8>();
    let fits = |line: &[usize], next: usize| shaft(line) + grid[next] <= grid[line[0]];
    let found = lines(&plan.square(), random, &fits, &|line| shaft(line) == grid[line[0]]);
    plan.constraints
        .extend(found.into_iter().map(|line| Constraint { others: vec![line[0]], ..Constraint::new(&ARROW, line) }));
}

/// With every dot given a grid needs no digits and is always easy, so some are left out.
pub(super) fn add_dots(plan: &mut Plan, grid: &[u8], random: &mut Random) {
    for cells in plan.square().neighbours() {
        let (low, high) = (grid[cells[0]].min(grid[cells[1]]), grid[cells[0]].max(grid[cells[1]]));
        let kind = (high == 2 * low).then_some(&BLACK_DOT).or((high == low + 1).then_some(&WHITE_DOT));
        plan.constraints.extend(kind.filter(|_| random.below(3) > 0).map(|kind| Constraint::new(kind, cells.into())));
    }
}

pub(super) fn add_sandwiches(plan: &mut Plan, grid: &[u8]) {
    let size = plan.size;
    for (first, direction) in (0..size).flat_map(|line| [(line, (1, 0)), (line * size, (0, 1))]) {
        let cells = plan.square().ray(first, direction);
        let is_filling = |&digit: &u16| digit != 1 && usize::from(digit) != size;
        let digits = cells.iter().map(|&cell| u16::from(grid[cell]));
        let total = digits.skip_while(is_filling).skip(1).take_while(is_filling).sum();
        plan.constraints.push(Constraint { direction, ..Constraint::new(&SANDWICH, cells).worth(total) });
    }
}
