//! Fits the weights to the engine's games against itself, and prints them for `weights.rs`:
//!
//! `cargo run --release -p parlor-checkers --features tuning --example tune_checkers [GAMES]`

use super::board::Board;
use super::endgame;
use super::evaluation::{FEATURES, KING, MAN, features};
use super::node::Node;
use parlor_core::Random;
use parlor_core::solver::Unlimited;
use parlor_search::{Limits, Position, Tension, search};

const GAMES: u32 = 5000;
const NODES: u64 = 1000;
/// The expected result is the hyperbolic tangent of the score over this.
const SCALE: f64 = 120.0;
/// The share of the game's result in what a position is taken to be worth. The rest is its searched score.
const HINDSIGHT: f64 = 0.4;
/// How hard a weight is pulled toward its plain value, which keeps rare features sane.
const PULL: f64 = 0.004;
const WEIGHTS: usize = 2 * FEATURES;

/// A game's quiet positions, each with its worth to the side to move.
fn play_game(random: &mut Random) -> Vec<(Board, f64)> {
    let (mut node, mut past) = (Node { board: Board::START, quiet_plies: 0, has_table: true }, Vec::new());
    let (mut seen, random_plies) = (Vec::new(), 3 + random.below(6) as usize);
    let sign = |board: &Board| f64::from(board.turn().sign());
    let result = loop {
        let limits = if past.len() < random_plies { Limits::careless(2, 50, 30) } else { Limits::effort(NODES, 1000) };
        let score = match node.known() {
            Some(score) => score,
            None if node.quiet_plies >= 24 => node.estimate(),
            None => {
                let found = search(&node, &past, limits.seeded(random.seed()), &mut Unlimited).unwrap();
                if past.len() >= random_plies && node.tension() == Tension::Quiet && node.quiet_plies < 6 {
                    seen.push((node.board, (f64::from(found.score) / SCALE).tanh()));
                }
                past.push(node.key());
                node = node.after(found.line[0]);
                continue;
            }
        };
        break (f64::from(score) / SCALE).tanh() * sign(&node.board);
    };
    let worth = |(board, searched)| (board, HINDSIGHT * result * sign(&board) + (1.0 - HINDSIGHT) * searched);
    seen.into_iter().map(worth).collect()
}

/// How much each weight counts in a position, leaving out those that do not.
fn terms(board: &Board) -> Vec<(usize, f64)> {
    let (mut counts, fullness) = ([0; FEATURES], f64::from((board.own | board.other).count_ones()) / 24.0);
    features(board, |feature, count| counts[feature] += count);
    let counts = counts.into_iter().map(f64::from).enumerate().filter(|&(_, count)| count != 0.0);
    counts.flat_map(|(at, count)| [(2 * at, count * fullness), (2 * at + 1, count * (1.0 - fullness))]).collect()
}

/// One Gauss-Newton step toward the least squared error.
fn improve(weights: &mut [f64; WEIGHTS], plain: &[f64; WEIGHTS], samples: &[(Board, f64)]) {
    let mut rows = vec![[0.0; WEIGHTS + 1]; WEIGHTS];
    for (board, worth) in samples {
        let terms = terms(board);
        let guess = (terms.iter().map(|&(at, count)| weights[at] * count).sum::<f64>() / SCALE).tanh();
        let slope = (1.0 - guess * guess) / SCALE;
        for &(row, count) in &terms {
            terms.iter().for_each(|&(column, other)| rows[row][column] += slope * slope * count * other);
            rows[row][WEIGHTS] += slope * count * (worth - guess);
        }
    }
    for (at, row) in rows.iter_mut().enumerate() {
        // A man is the unit of the score.
        let pull = if at / 2 == MAN { 1000.0 } else { PULL };
        row[at] += pull;
        row[WEIGHTS] += pull * (plain[at] - weights[at]);
    }
    for at in 0..WEIGHTS {
        let pivot = rows[at].map(|value| value / rows[at][at]);
        for row in &mut rows {
            *row = std::array::from_fn(|column| row[column] - row[at] * pivot[column]);
        }
        rows[at] = pivot;
    }
    weights.iter_mut().zip(&rows).for_each(|(weight, row)| *weight += row[WEIGHTS]);
}

/// Runs the tool with its command line.
pub fn tune(arguments: &[&str]) -> Result<(), Box<dyn std::error::Error>> {
    let games = arguments.first().map_or(Ok(GAMES), |games| games.parse())?;
    endgame::prepare(&Board::START, &mut Unlimited)?;
    let mut random = Random::new(1);
    let samples: Vec<_> = (0..games).flat_map(|_| play_game(&mut random)).collect();
    let plain = std::array::from_fn(|at| {
        [(MAN, 100.0), (KING, 130.0)].iter().find(|kind| kind.0 == at / 2).map_or(0.0, |kind| kind.1)
    });
    let mut weights = plain;
    (0..5).for_each(|_| improve(&mut weights, &plain, &samples));
    let pairs: Vec<_> = weights.chunks(2).map(|pair| [pair[0].round() as i16, pair[1].round() as i16]).collect();
    println!("{} positions: {pairs:?}", samples.len());
    Ok(())
}
