//! Fits the network to examples, by gradient descent with Adam's steps.

use crate::solver::fair::features::{Features, SLOT_ROWS};
use crate::solver::fair::network::*;
use parlor_core::Random;

const DECAYS: [f32; 2] = [0.9, 0.995];
const WEIGHT_DECAY: f32 = 0.01;

#[derive(Clone, Copy)]
pub(super) struct Example {
    pub features: Features,
    /// What [`Network::judge`] should say.
    pub targets: [f32; 2],
}

pub(super) struct Learner {
    pub network: Network,
    gradient: Vec<Row>,
    /// The running means of the gradient and of its square.
    moments: Vec<[Row; 2]>,
    steps: i32,
}

/// A network that knows nothing. The rows of features start at 0, so those that never apply take no room.
pub(super) fn untrained(blocks: usize, random: &mut Random) -> Network {
    let mut rows = vec![[0.0; BLOCK]; blocks * BLOCK_ROWS + LAST_ROWS];
    for (index, row) in rows.iter_mut().enumerate() {
        if index >= blocks * BLOCK_ROWS || index % BLOCK_ROWS >= COMMON + SLOT_ROWS {
            row.fill_with(|| (random.below(2001) as f32 / 1000.0 - 1.0) / 5.0);
        }
    }
    Network { rows }
}

/// The network as [`Network::read`] takes it.
pub(super) fn quantised(network: &Network) -> Vec<u8> {
    let bytes = |row: &Row| {
        let largest = row.iter().fold(0.0_f32, |largest, weight| largest.max(weight.abs()));
        // With one of a few scales, the file packs well.
        let scale = (largest / 127.0).max(1.0 / 128.0).log2().ceil().exp2();
        scale.to_le_bytes().into_iter().chain(row.map(|weight| (weight / scale).round() as i8 as u8))
    };
    network.rows.iter().flat_map(bytes).collect()
}

fn where_active(mut slopes: Row, sums: &Row) -> Row {
    slopes.iter_mut().zip(sums).for_each(|(slope, &sum)| *slope = if sum > 0.0 { *slope } else { 0.0 });
    slopes
}

impl Learner {
    pub fn new(network: Network) -> Self {
        let size = network.rows.len();
        Self { network, gradient: vec![[0.0; BLOCK]; size], moments: vec![[[0.0; BLOCK]; 2]; size], steps: 0 }
    }

    /// Adds an example's gradient of the cross entropy.
    pub fn hear(&mut self, &Example { ref features, targets }: &Example) {
        let network = &self.network;
        let views: Vec<_> = network.blocks().map(|block| views(block, features)).collect();
        let second = network.second_layer(views.iter().map(pooled));
        let (blocks, last) = self.gradient.split_at_mut(network.rows.len() - LAST_ROWS);
        let mut slopes = [0.0; BLOCK];
        for (index, (output, target)) in network.outputs(&second).into_iter().zip(targets).enumerate() {
            add(&mut last[1 + index], &second, output - target);
            last[3][index] += output - target;
            add(&mut slopes, &network.last_rows()[1 + index], output - target);
        }
        let slopes = where_active(slopes, &second);
        add(&mut last[0], &slopes, 1.0);
        for ((block, gradient), views) in network.blocks().zip(blocks.chunks_mut(BLOCK_ROWS)).zip(&views) {
            gradient[SECOND..].iter_mut().zip(pooled(views)).for_each(|(row, input)| add(row, &slopes, input));
            let pool: Row = std::array::from_fn(|neuron| 0.25 * dot(&block[SECOND + neuron], &slopes));
            let of_views = views.each_ref().map(|view| where_active(pool, view));
            let of_colours = [0, 1].map(|suit| std::array::from_fn(|at| of_views[suit][at] + of_views[suit ^ 2][at]));
            let of_all = std::array::from_fn(|at| of_colours[0][at] + of_colours[1][at]);
            features.common().iter().for_each(|&row| add(&mut gradient[COMMON + usize::from(row)], &of_all, 1.0));
            for suit in 0..4 {
                let roles: [&Row; ROLES] = [&of_views[suit], &of_views[suit ^ 2], &of_colours[1 - suit % 2]];
                for first in features.suit(suit).iter().map(|&row| ROLES * usize::from(row)) {
                    gradient[first..first + ROLES].iter_mut().zip(roles).for_each(|(row, slope)| add(row, slope, 1.0));
                }
            }
        }
    }

    /// Moves the weights against the gradient of the examples since the last step.
    pub fn step(&mut self, rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let [first, second] = DECAYS;
        let size = rate * (1.0 - second.powi(self.steps)).sqrt() / (1.0 - first.powi(self.steps));
        let rows = self.network.rows.iter_mut().zip(&mut self.gradient).zip(&mut self.moments);
        for ((weights, gradient), [means, squares]) in rows {
            for at in 0..BLOCK {
                // The tiny term keeps the means of unused rows clear of subnormal numbers, which are slow.
                let slope = std::mem::take(&mut gradient[at]) + 1e-15;
                means[at] = first * means[at] + (1.0 - first) * slope;
                squares[at] = second * squares[at] + (1.0 - second) * slope * slope;
                weights[at] -= size * means[at] / (squares[at].sqrt() + 1e-4) + rate * WEIGHT_DECAY * weights[at];
            }
        }
    }
}
