//! Tunes the bot's weights by its own play, with an evolution strategy, and prints them for `weights.rs`:
//!
//! `cargo run --release -p parlor-blocks --features tuning --example tune_blocks [GENERATIONS WIDTH SEED]`
//!
//! It starts from the present weights.

use super::{Bot, Weights};
use crate::{Physics, Start, Well, WellEvent};
use parlor_core::Random;
use parlor_core::solver::Unlimited;

const PIECES: u32 = 140;
/// Mirrored pairs of candidates in a generation.
const PAIRS: usize = 16;
/// The first spread of a weight is this share of its size, and shrinks to a third.
const SPREAD: f32 = 0.35;
const LEAST_SIZE: f32 = 0.06;

/// Attack a piece. A burst of garbage comes once in `calm` pieces, and a lost game scores nothing more.
fn play(bot: &Bot, seed: u64, calm: Option<u32>) -> f32 {
    let (mut random, mut attack) = (Random::new(!seed), 0.0);
    let Ok(mut well) = Well::new(Physics::new(seed), &Start::default()) else { return 0.0 };
    for _ in 0..PIECES {
        if calm.is_some_and(|calm| random.below(calm) == 0) {
            well.receive([1, 2, 2, 4, 5, 5, 7][random.below(7) as usize], random.below(10) as u8);
        }
        let Ok(plan) = bot.plan(&well, &mut Unlimited) else { return (attack - 20.0) / PIECES as f32 };
        well.place(plan.landings[0], &mut |event| {
            if let WellEvent::Clear(clear, _) = event {
                attack += f32::from(clear.attack());
            }
        });
    }
    // What is left in the well is attack to come, which evens out where the game happened to stop.
    (attack + 0.8 * well.field().height().min(10) as f32 - 0.5 * well.field().holes() as f32) / PIECES as f32
}

fn normal(random: &mut Random) -> f32 {
    (0..12).map(|_| random.below(1 << 16) as f32 / 65536.0).sum::<f32>() - 6.0
}

/// Runs the tool with its command line.
pub fn tune(arguments: &[&str]) -> Result<(), Box<dyn std::error::Error>> {
    let argument = |index: usize, default| arguments.get(index).map_or(Ok(default), |text| text.parse::<usize>());
    let (generations, width, mut random) = (argument(0, 60)?, argument(1, 24)?, Random::new(argument(2, 1)? as u64));
    let mut mean = Weights::TUNED;
    let sizes: Vec<f32> = mean.named().iter().map(|(_, weight)| weight.abs().max(LEAST_SIZE)).collect();
    let moved = |mut weights: Weights, direction: &[f32], by: f32| {
        let steps = direction.iter().zip(&sizes).map(|(step, size)| step * size * by);
        weights.named().into_iter().zip(steps).for_each(|((_, weight), step)| *weight += step);
        weights
    };
    for generation in 0..generations {
        let spread = SPREAD * (1.0 - 0.67 * generation as f32 / generations as f32);
        let seeds = [random.seed(), random.seed()];
        let mut results: Vec<([f32; 2], Vec<f32>)> = Vec::new();
        for _ in 0..PAIRS {
            let direction: Vec<f32> = sizes.iter().map(|_| normal(&mut random)).collect();
            for direction in [direction.iter().map(|step| -step).collect(), direction] {
                let bot = Bot { weights: moved(mean, &direction, spread), ..Bot::new(width, 5) };
                results.push(([play(&bot, seeds[0], None), play(&bot, seeds[1], Some(7))], direction));
            }
        }
        results.sort_by(|a, b| b.0.iter().sum::<f32>().total_cmp(&a.0.iter().sum()));
        results[..PAIRS].iter().for_each(|(_, direction)| mean = moved(mean, direction, spread / PAIRS as f32));
        let average = |game: usize| results.iter().map(|result| result.0[game]).sum::<f32>() / results.len() as f32;
        let weights: Vec<_> = mean.named().iter().map(|(name, weight)| format!("{name}: {weight:.3},")).collect();
        println!("{generation}: {:.3} alone, {:.3} under attack | {}", average(0), average(1), weights.join(" "));
    }
    Ok(())
}
