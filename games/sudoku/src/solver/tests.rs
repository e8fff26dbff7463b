use super::*;
use crate::layout::Plan;
use crate::{Level, Recipe};
use parlor_core::Random;
use parlor_core::solver::Checks;

/// Tries every digit in the cell with the fewest, and knows nothing else.
fn plain_solutions(cells: &mut [u8; 81], found: &mut Vec<Grid>) {
    let sees =
        |a: usize, b: usize| a != b && (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3));
    let fitting = |cell: usize| {
        let seen: Digits = (0..81).filter(|&other| sees(cell, other)).map(|other| cells[other]).collect();
        Digits::up_to(9) - seen
    };
    let blanks = (0..81).filter(|&cell| cells[cell] == 0);
    match blanks.map(|cell| (cell, fitting(cell))).min_by_key(|(_, digits)| digits.len()) {
        None if (0..81).all(|cell| fitting(cell).contains(cells[cell])) => found.push(Grid(*cells)),
        None => {}
        Some((cell, digits)) => {
            for digit in digits.iter() {
                if found.len() < 2 {
                    cells[cell] = digit;
                    plain_solutions(cells, found);
                    cells[cell] = 0;
                }
            }
        }
    }
}

/// Puzzles with one solution, and the same with a given taken away, added or changed.
fn assorted(count: usize) -> Vec<Puzzle> {
    let mut random = Random::new(7);
    let disturbed = |number| {
        let mut puzzle = generate(Level::Hard, &mut random);
        for _ in 0..number % 3 {
            puzzle.givens.0[random.below(81) as usize] = (random.below(18) as u8).saturating_sub(8);
        }
        puzzle
    };
    (0..count).map(disturbed).collect()
}

fn completes(puzzle: &Puzzle, grid: &Grid) -> bool {
    let keeps_givens =
        puzzle.givens.0.iter().zip(grid.0).all(|(&given, digit)| digit != 0 && (given == 0 || given == digit));
    keeps_givens && Puzzle::from(*grid).check().is_ok()
}

fn generate(level: Level, random: &mut Random) -> Puzzle {
    Recipe { level, ..Recipe::default() }.generate(random).unwrap().0.to_string().parse().unwrap()
}

#[test]
fn every_solver_agrees_with_a_plain_search() {
    let puzzles = assorted(120);
    let plain = |puzzle: &Puzzle| {
        let mut found = Vec::new();
        if puzzle.check().is_ok() {
            plain_solutions(&mut puzzle.givens.0.clone(), &mut found);
        }
        match found[..] {
            [] => Solutions::None,
            [grid] => Solutions::One(grid),
            _ => Solutions::Multiple,
        }
    };
    let expected: Vec<_> = puzzles.iter().map(plain).collect();
    assert!(expected.contains(&Solutions::None) && expected.contains(&Solutions::Multiple));
    for mut solver in [FastSolver::new(Goal::Unique), FastSolver::portable(Goal::Unique)] {
        assert_eq!(solver.solve_all(&puzzles).collect::<Vec<_>>(), expected);
        assert_eq!(puzzles.iter().map(|puzzle| solver.solve(puzzle)).collect::<Vec<_>>(), expected);
    }
    let general = puzzles.iter().map(|puzzle| solve_stubborn(puzzle, Goal::Unique, &mut Unlimited).unwrap());
    assert_eq!(general.collect::<Vec<_>>(), expected);
}

#[test]
fn the_first_solution_depends_on_neither_processor_nor_batch() {
    let puzzles: Vec<_> = assorted(40).into_iter().chain([Grid::EMPTY.into()]).collect();
    let together: Vec<_> = FastSolver::new(Goal::First).solve_all(&puzzles).collect();
    for (puzzle, found) in puzzles.iter().zip(together) {
        assert_eq!(FastSolver::portable(Goal::First).solve(puzzle), found);
        match found {
            Solutions::One(grid) => assert!(completes(puzzle, &grid)),
            _ => assert_eq!(FastSolver::new(Goal::Unique).solve(puzzle), Solutions::None),
        }
    }
}

#[test]
fn a_small_contradiction_in_a_nearly_empty_grid_is_found_quickly() {
    // Three digits must share two cells of a box, which no single shows.
    let puzzle: Puzzle =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........".parse().unwrap();
    assert_eq!(FastSolver::new(Goal::Unique).solve_watched(&puzzle, &mut Checks(300)), Ok(Solutions::None));
    assert_eq!(solve_stubborn(&puzzle, Goal::Unique, &mut Checks(0)), Err(Unsolved::Limit));
}

#[test]
fn sparse_random_grids_are_all_decided_quickly() {
    let (layout, mut random) = (Layout::classic(), Random::new(11));
    for _ in 0..300 {
        let mut grid = Grid::EMPTY;
        for _ in 0..10 + random.below(15) {
            let (index, digit) = (random.below(81) as usize, 1 + random.below(9) as u8);
            if layout.holder(&grid.0, index, digit).is_none() {
                grid.0[index] = digit;
            }
        }
        let found = FastSolver::new(Goal::Unique).solve_watched(&grid.into(), &mut Checks(1000));
        assert_eq!(found, solve_stubborn(&grid.into(), Goal::Unique, &mut Checks(1000)), "{grid}");
        assert!(found.is_ok(), "{grid}");
    }
}

#[test]
fn the_general_solver_obeys_extra_houses() {
    let small = |diagonals| Layout::new(Plan { diagonals, ..Plan::boxed(4).unwrap() }).unwrap();
    let options = "1234........4...".bytes().map(|c| if c == b'.' { Digits::up_to(4) } else { Digits::only(c - b'0') });
    let mut options: Vec<_> = options.collect();
    assert_eq!(general::solve(&small(false), &options, Goal::Unique, None, &mut Unlimited), Ok(Solutions::Multiple));
    assert_eq!(general::solve(&small(true), &options, Goal::Unique, None, &mut Unlimited), Ok(Solutions::None));
    options[12] = Digits::only(2);
    let solution = vec![1, 2, 3, 4, 3, 4, 1, 2, 4, 3, 2, 1, 2, 1, 4, 3];
    assert_eq!(
        general::solve(&small(true), &options, Goal::Unique, None, &mut Unlimited),
        Ok(Solutions::One(solution))
    );
}
