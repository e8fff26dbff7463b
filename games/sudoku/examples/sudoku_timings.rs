//! Times new games at each level, drills, and every hint along the way through the puzzles on standard input.

use parlor_core::solver::Unlimited;
use parlor_core::{Coach, Component, Random, Rules};
use parlor_sudoku::{Level, Reader, Recipe, Shape, Sudoku, SudokuCoach, Topic};
use std::error::Error;
use std::time::{Duration, Instant};

const DEALS: u64 = 21;

fn percentile(times: &mut [Duration], percent: usize) -> Duration {
    times.sort();
    times.get(times.len().saturating_sub(1) * percent / 100).copied().unwrap_or_default()
}

fn summarise(times: &mut [Duration], what: &str) {
    let [median, high, most] = [50, 99, 100].map(|percent| percentile(times, percent));
    println!("{} {what}: median {median:.2?}, 99th percentile {high:.2?}, longest {most:.2?}", times.len());
}

fn main() -> Result<(), Box<dyn Error>> {
    let variants = [Shape::Thermo, Shape::Arrow, Shape::Kropki, Shape::Sandwich, Shape::AntiKnight];
    for shape in [Shape::Classic, Shape::Diagonal, Shape::Jigsaw, Shape::Killer].into_iter().chain(variants) {
        print!("{shape:?}, median:");
        for &level in Level::ALL {
            let (mut recipe, mut times) = (Recipe::default(), Vec::new());
            (recipe.shape, recipe.level) = (shape, level);
            for seed in 0..DEALS {
                let began = Instant::now();
                recipe.generate(&mut Random::new(seed))?;
                times.push(began.elapsed());
            }
            print!(" {} {:.1?}", level.name(), percentile(&mut times, 50));
        }
        println!();
    }
    let (mut game, mut times) = (Component::<Sudoku>::new(Default::default(), 0)?, Vec::new());
    for topic in Topic::all().filter(|topic| !topic.name().starts_with("Direct")).flat_map(|it| [it; DEALS as usize]) {
        let began = Instant::now();
        times.extend(game.drill(topic.name()).map(|()| began.elapsed()));
    }
    summarise(&mut times, "drills");
    let mut times = Vec::new();
    for entry in Reader::new(std::io::stdin()) {
        let mut board = entry?.1.board()?;
        while board.blanks() > 0 {
            let began = Instant::now();
            let hint = SudokuCoach::default().hint(&board, &mut Unlimited)?;
            times.push(began.elapsed());
            board.play(&hint.mv.parse()?)?;
        }
    }
    summarise(&mut times, "hints");
    Ok(())
}
