//! Finding every tiling of a board.

mod graph;
mod layout;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod watched;

use crate::board::Symmetry;
use crate::{Board, Piece, Placement, Square};
use graph::Graph;
use layout::Layout;
use parlor_core::{Control, Unsolved};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Placements that fill a board, in the order of their pieces.
pub type Tiling = Vec<Placement>;

/// The search for the tilings of one board, which any number of threads can share.
///
/// ```
/// use parlor_pentomino::parlor_core::solver::Unlimited;
/// use parlor_pentomino::{Board, Search};
///
/// let search = Search::new(&Board::rectangle(20, 3)?);
/// assert_eq!(search.distinct(&mut Unlimited)?.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search {
    /// The pieces other than X.
    pieces: Vec<Piece>,
    symmetries: Vec<Symmetry>,
    /// A sweep, and the same one backwards.
    sweeps: [(Vec<Square>, OnceLock<Layout>); 2],
    parts: Vec<Part>,
    next_share: AtomicUsize,
}

/// X has the fewest placements, so it goes first, and only on one of the places that the board's symmetries make
/// alike. Each such place is a part of the work.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Part {
    /// The sweep that meets X sooner: once past it, the parts have their spaces in common.
    sweep: usize,
    distance: usize,
    x: Option<Placement>,
}

fn image(symmetry: Symmetry, placement: Placement) -> Placement {
    Placement::covering(&placement.squares().map(|square| symmetry.apply(square))).unwrap_or(placement)
}

impl Search {
    /// Prepares to fill a board with the twelve pieces.
    pub fn new(board: &Board) -> Self {
        Self::around(board, &[])
    }

    /// Prepares to fill the rest of a board that has pieces on it. The tilings hold only the pieces that they add.
    pub fn around(whole: &Board, placed: &[Placement]) -> Self {
        let board = &whole.without(placed.iter().flat_map(|placement| placement.squares()));
        let is_unused = |&piece: &Piece| placed.iter().all(|placement| placement.piece != piece);
        let pieces: Vec<_> = Piece::ALL.into_iter().filter(is_unused).collect();
        let is_hopeless = board.area() != 5 * pieces.len() || board.uneven_island().is_some();
        let order = if is_hopeless { Vec::new() } else { layout::sweep(board) };
        // P has no symmetry, so no tiling has one, and all are in families of the same size.
        let mut symmetries = whole.symmetries();
        let keeps = |symmetry, &placement: &Placement| image(symmetry, placement) == placement;
        symmetries.retain(|&symmetry| placed.iter().all(|placement| keeps(symmetry, placement)));
        let part = |x: Placement| {
            let ahead = order.iter().position(|&square| square == x.at.step((1, 0))).unwrap_or(0);
            let behind = order.len() - 1 - ahead;
            Part { sweep: usize::from(behind < ahead), distance: ahead.min(behind), x: Some(x) }
        };
        let mut parts = Vec::new();
        if pieces.contains(&Piece::X) {
            let places = order.iter().map(|&at| Placement { piece: Piece::X, orientation: 0, at });
            let fitting = places.filter(|x| x.squares().iter().all(|&square| board.contains(square)));
            parts.extend(fitting.filter_map(|x| symmetries.iter().map(|&symmetry| part(image(symmetry, x))).min()));
            parts.sort_unstable();
            parts.dedup();
        } else if !is_hopeless {
            parts.push(Part { sweep: 0, distance: 0, x: None });
        }
        let backwards = order.iter().rev().copied().collect();
        Self {
            pieces: pieces.iter().copied().filter(|&piece| piece != Piece::X).collect(),
            symmetries,
            sweeps: [order, backwards].map(|order| (order, OnceLock::new())),
            parts,
            next_share: AtomicUsize::new(0),
        }
    }

    /// How many turns and reflections leave the board as it is. Each distinct tiling stands for this many.
    pub fn symmetries(&self) -> usize {
        self.symmetries.len()
    }

    /// Takes shares of the work until none is left, and calls `found` with each distinct tiling in them, its pieces
    /// in no particular order. Call it once on each of `workers` threads.
    pub fn work(
        &self,
        workers: usize,
        control: &mut dyn Control,
        found: &mut dyn FnMut(&[Placement]),
    ) -> Result<(), Unsolved> {
        let size = self.parts.len().div_ceil(workers.max(1)).max(1);
        while let Some(share) = self.parts.chunks(size).nth(self.next_share.fetch_add(1, Ordering::Relaxed)) {
            for parts in share.chunk_by(|a, b| a.sweep == b.sweep) {
                self.work_on(parts, control, found)?;
            }
        }
        Ok(())
    }

    /// Searches some parts that have the same sweep.
    fn work_on(
        &self,
        parts: &[Part],
        control: &mut dyn Control,
        found: &mut dyn FnMut(&[Placement]),
    ) -> Result<(), Unsolved> {
        let (order, layout) = &self.sweeps[parts[0].sweep];
        let layout = layout.get_or_init(|| Layout::new(order, &self.pieces));
        let starts = parts.iter().map(|part| (part.x, layout.full ^ part.x.map_or(0, |x| layout.mask(x))));
        let (xs, starts): (Vec<_>, _) = starts.filter(|start| layout.divides_evenly(start.1)).unzip();
        // Where X lies on an axis, its tilings are images of each other. The place of P picks one of them.
        let axes_of = |x: &Option<Placement>| -> Vec<Symmetry> {
            self.symmetries.iter().copied().skip(1).filter(|&it| x.is_none_or(|x| image(it, x) == x)).collect()
        };
        let axes: Vec<_> = xs.iter().map(axes_of).collect();
        let mut tiling = Vec::new();
        Graph::explore(layout, &self.pieces, starts, control)?.tilings(&mut |start, laid| {
            let p = laid.iter().find(|placement| placement.piece == Piece::P);
            if p.is_none_or(|&p| axes[start].iter().all(|&symmetry| p < image(symmetry, p))) {
                tiling.clear();
                tiling.extend(laid.iter().chain(&xs[start]));
                found(&tiling);
            }
        });
        Ok(())
    }

    /// One tiling of each family that the board's symmetries make alike.
    pub fn distinct(self, control: &mut dyn Control) -> Result<Vec<Tiling>, Unsolved> {
        self.collect(1, control)
    }

    /// Every tiling.
    pub fn all(self, control: &mut dyn Control) -> Result<Vec<Tiling>, Unsolved> {
        self.collect(self.symmetries(), control)
    }

    fn collect(&self, images: usize, control: &mut dyn Control) -> Result<Vec<Tiling>, Unsolved> {
        let mut tilings = Vec::new();
        self.work(1, control, &mut |tiling| tilings.extend(self.images(tiling).take(images)))?;
        Ok(tilings)
    }

    /// A tiling itself, and then its turns and reflections on this board.
    pub fn images(&self, tiling: &[Placement]) -> impl Iterator<Item = Tiling> {
        self.symmetries.iter().map(|&symmetry| {
            let mut images: Tiling = tiling.iter().map(|&placement| image(symmetry, placement)).collect();
            images.sort_unstable();
            images
        })
    }
}
