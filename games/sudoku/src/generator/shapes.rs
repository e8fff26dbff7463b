//! Jigsaw regions and cages, drawn round a grid that is already filled, so that they can always be filled.

use crate::Digits;
use crate::layout::{Cells, Plan};
use parlor_core::Random;

fn pick(cells: Cells, random: &mut Random) -> Option<usize> {
    cells.into_iter().nth(random.below(cells.len() as u32) as usize)
}

fn around(plan: &Plan, cells: Cells) -> Cells {
    cells.into_iter().fold(cells, |all, cell| all | plan.neighbours(cell))
}

fn is_connected(plan: &Plan, cells: Cells) -> bool {
    let mut reached = Cells::NONE.with(cells.first().unwrap_or(0));
    loop {
        let further = around(plan, reached) & cells;
        if further == reached {
            return reached == cells;
        }
        reached = further;
    }
}

/// Lets neighbouring regions trade cells that hold the same digit.
pub(super) fn bend_regions(plan: &mut Plan, grid: &[u8], random: &mut Random) {
    for _ in 0..if plan.regions.is_empty() { 0 } else { 30 * grid.len() } {
        let own = random.below(plan.size as u32) as usize;
        let region = plan.regions[own];
        let Some(taken) = pick(around(plan, region) - region, random) else { continue };
        let Some(given) = region.into_iter().find(|&cell| grid[cell] == grid[taken]) else { continue };
        let Some(other) = plan.regions.iter().position(|region| region.contains(taken)) else { continue };
        let both = Cells::of(&[taken, given]);
        let traded = [(region - both).with(taken), (plan.regions[other] - both).with(given)];
        if traded.iter().all(|&region| is_connected(plan, region)) {
            [plan.regions[own], plan.regions[other]] = traded;
        }
    }
    let label = |cell| plan.regions.iter().position(|region| region.contains(cell)).unwrap_or(0);
    if !plan.regions.is_empty() {
        plan.regions = crate::layout::plan::grouped(grid.len(), &label);
    }
}

/// Covers the cells that are in no cage yet with cages of two to `largest` cells, or of one where it is shut in.
pub(super) fn add_cages(plan: &mut Plan, grid: &[u8], largest: u32, random: &mut Random) {
    let mut free = (0..grid.len()).fold(Cells::NONE, Cells::with);
    for &(cells, _) in plan.extras.iter().filter(|(_, sum)| *sum != 0) {
        free = free - cells;
    }
    while let Some(start) = free.first() {
        let (mut cage, mut digits) = (Cells::NONE.with(start), Digits::only(grid[start]));
        for _ in 0..=random.below(largest - 1) {
            let fresh = (around(plan, cage) & free).into_iter().filter(|&cell| !digits.contains(grid[cell]));
            if let Some(cell) = pick(fresh.fold(Cells::NONE, Cells::with), random) {
                (cage, digits) = (cage.with(cell), digits | Digits::only(grid[cell]));
            }
        }
        free = free - cage;
        plan.extras.push((cage, digits.iter().sum()));
    }
}
