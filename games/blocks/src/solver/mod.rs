//! The bot: a beam search through the pieces in view.

mod board;
mod judge;
mod landings;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
pub(crate) mod tuning;
mod weights;

use crate::{Chain, Landing, Piece, VISIBLE, Well, reach};
use board::Board;
use parlor_core::{Control, Unsolved};
use weights::Weights;

/// More pieces than this are not looked at.
const MAX_DEPTH: usize = 12;

/// Chooses where to put pieces.
#[derive(Clone, Debug)]
pub struct Bot {
    width: usize,
    previews: usize,
    weights: Weights,
}

/// The best way found through the pieces in view.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// Where each piece goes, the first one first.
    pub landings: Vec<Landing>,
    /// Whether the well has room for all the pieces that were looked at.
    pub survives: bool,
    /// Whether every way was tried.
    pub(crate) exhaustive: bool,
    /// The positions that were judged.
    pub nodes: u64,
}

#[derive(Clone, Copy)]
struct Node {
    board: Board,
    /// The piece that may be played in place of the next one. With an empty hold it is the one in play.
    reserve: Option<Piece>,
    chain: Chain,
    incoming: u8,
    risen: u8,
    earned: f32,
    value: f32,
    parent: u32,
    landing: Option<Landing>,
}

impl Node {
    fn fingerprint(&self) -> u64 {
        let small = [self.reserve.map_or(7, |piece| piece as u8), self.chain.combo, self.chain.back_to_back.into()];
        let start = u64::from(u32::from_le_bytes([small[0], small[1], small[2], self.risen]));
        let mix =
            |hash: u64, &column: &u32| (hash.rotate_left(23) ^ u64::from(column)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.board.0.iter().fold(start.wrapping_mul(0x9e37_79b9_7f4a_7c15), mix)
    }
}

/// The best positions after some number of pieces.
struct Layer<'a> {
    weights: &'a Weights,
    width: usize,
    discount: f32,
    nodes: Vec<Node>,
    /// Anything worse has no chance of being kept.
    floor: f32,
    judged: u64,
}

impl Layer<'_> {
    fn add(&mut self, from: &Node, parent: usize, landing: Landing, reserve: Option<Piece>) {
        let mut node = Node { reserve, parent: parent as u32, landing: Some(landing), ..*from };
        let lines = node.board.lock(landing.place);
        let clear = node.chain.extend(lines, landing.spin, node.risen == 0 && node.board.is_empty());
        node.incoming = node.incoming.saturating_sub(clear.attack());
        if lines == 0 {
            node.risen += std::mem::take(&mut node.incoming);
        }
        if landing.place.y >= VISIBLE as i8 && landing.place.bottom() >= VISIBLE as i8 {
            return;
        }
        let promise = judge::promise(self.weights, &node.board, node.chain, reserve, node.risen + node.incoming);
        node.earned += self.discount * judge::reward(self.weights, landing.place.piece, clear);
        node.value = node.earned + self.discount * promise;
        self.judged += 1;
        if node.value > self.floor {
            self.nodes.push(node);
            if self.nodes.len() >= 4 * self.width {
                self.trim();
            }
        }
    }

    /// Keeps the best, and of the ways to one position only the best.
    fn trim(&mut self) {
        let mut order: Vec<_> = self.nodes.iter().map(|node| node.value).zip(0_u32..).collect();
        order.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let mut seen = vec![0_u64; (8 * self.width).next_power_of_two()];
        let shift = 64 - seen.len().ilog2();
        let mut is_new = |print: u64| std::mem::replace(&mut seen[(print >> shift) as usize], print) != print;
        let best = order.iter().map(|&(_, index)| self.nodes[index as usize]);
        let kept: Vec<_> = best.filter(|node| is_new(node.fingerprint())).take(self.width).collect();
        self.floor = kept.get(self.width - 1).map_or(self.floor, |worst| worst.value);
        self.nodes.clear();
        self.nodes.extend(kept);
    }
}

impl Bot {
    /// A bot that keeps this many positions after each piece, and looks at this many previews.
    pub fn new(width: usize, previews: usize) -> Self {
        Self { width: width.clamp(1, 1 << 16), previews, weights: Weights::TUNED }
    }

    /// Plans from where the piece in play is. `Impossible` means that it can lock nowhere within the well.
    pub fn plan(&self, well: &Well, control: &mut dyn Control) -> Result<Plan, Unsolved> {
        let falling = well.falling().ok_or(Unsolved::Impossible)?;
        let mut coming = well.coming().take(self.previews.min(MAX_DEPTH));
        let other = if well.has_hold() { well.held().or_else(|| coming.next()) } else { None };
        let root = Node {
            board: Board::of(well.field()),
            reserve: other,
            chain: well.chain(),
            incoming: well.incoming(),
            risen: 0,
            earned: 0.0,
            value: 0.0,
            parent: 0,
            landing: None,
        };
        let mut layer = self.layer(0);
        let swapped = well.swapped_in().filter(|_| other.is_some()).map(|start| (start, Some(falling.place.piece)));
        for (start, reserve) in [(falling, other)].into_iter().chain(swapped) {
            reach::landings(well.field(), start).into_iter().for_each(|landing| layer.add(&root, 0, landing, reserve));
        }
        layer.trim();
        let (mut layers, mut survives) = (vec![layer], true);
        for piece in coming {
            let mut layer = self.layer(layers.len());
            for (index, node) in layers[layers.len() - 1].nodes.iter().enumerate() {
                if index % 32 == 0 {
                    control.check()?;
                }
                landings::each(&node.board, piece, |landing| layer.add(node, index, landing, node.reserve));
                if let Some(reserve) = node.reserve.filter(|&reserve| reserve != piece) {
                    landings::each(&node.board, reserve, |landing| layer.add(node, index, landing, Some(piece)));
                }
            }
            layer.trim();
            survives = !layer.nodes.is_empty();
            if !survives {
                break;
            }
            layers.push(layer);
        }
        let mut best = 0;
        let back = layers.iter().rev().map_while(|layer| {
            let node = layer.nodes.get(best)?;
            best = node.parent as usize;
            node.landing
        });
        let mut landings: Vec<_> = back.collect();
        landings.reverse();
        let exhaustive = layers.iter().all(|layer| layer.nodes.len() < self.width);
        let plan = Plan { landings, survives, exhaustive, nodes: layers.iter().map(|layer| layer.judged).sum() };
        if plan.landings.is_empty() { Err(Unsolved::Impossible) } else { Ok(plan) }
    }

    fn layer(&self, depth: usize) -> Layer<'_> {
        let discount = (0..depth).fold(1.0, |share, _| share * (1.0 - self.weights.impatience));
        Layer { weights: &self.weights, width: self.width, discount, nodes: Vec::new(), floor: f32::MIN, judged: 0 }
    }
}
