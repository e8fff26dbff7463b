//! The spaces that a sweep leaves, and which pieces can lead to each.
//!
//! Filling the first empty square again and again makes millions of positions, but they leave only thousands of
//! different spaces, because many sets of pieces have the same outline. So each space is explored once, whatever
//! was used to reach it, and keeps a bit for every set of pieces that does. Tilings are then read backwards from
//! the full board, almost without a wrong turn.

use super::layout::Layout;
use super::table::Table;
use crate::{Piece, Placement};
use parlor_core::{Control, Unsolved};

/// Sets tell only this many pieces apart. More would spare wrong turns, and cost more than they do.
const TRACKED: usize = 9;
const WORDS: usize = 1 << (TRACKED - 6);

/// The number of each piece's bit in a set. The pieces that fit least often come last, and are not tracked.
const BITS: [u8; 12] = [9, 3, 1, 6, 0, 8, 4, 5, 10, 11, 2, 7];

/// One bit for each set of tracked pieces.
type Sets = [u64; WORDS];

/// For the bit of each piece, the sets that lack it.
const WITHOUT: [Sets; 12] = {
    let mut all = [[0; WORDS]; 12];
    let mut index = 0;
    while index < 12 << TRACKED {
        let (bit, set) = (index >> TRACKED, index % (1 << TRACKED));
        if set >> bit & 1 == 0 {
            all[bit][set / 64] |= 1 << (set % 64);
        }
        index += 1;
    }
    all
};

/// The index of no edge.
const NONE: u32 = u32::MAX;

struct Space {
    /// The sets of pieces that can leave it.
    sets: Sets,
    last_edge: u32,
}

/// A placement that leaves some space.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    /// The edge before this one that leaves the same space.
    previous: u32,
    placement: u16,
    bit: u8,
}

/// Every space on the way from some starts to the full board.
pub(super) struct Graph<'a> {
    layout: &'a Layout,
    pieces: &'a [Piece],
    /// The starts come first.
    spaces: Vec<Space>,
    edges: Vec<Edge>,
    /// The space with no squares, if it was reached.
    end: Option<u32>,
}

impl<'a> Graph<'a> {
    /// Lays all the `pieces`, one more in each round, on each of these sets of empty squares.
    pub fn explore(
        layout: &'a Layout,
        pieces: &'a [Piece],
        starts: Vec<u64>,
        control: &mut dyn Control,
    ) -> Result<Self, Unsolved> {
        let mut graph = Self { layout, pieces, spaces: Vec::new(), edges: Vec::new(), end: None };
        let no_pieces = std::array::from_fn(|word| u64::from(word == 0));
        graph.spaces.extend(starts.iter().map(|_| Space { sets: no_pieces, last_edge: NONE }));
        let (mut round, mut next, mut numbers) = (starts, Vec::new(), Table::new());
        for _ in pieces {
            let first = graph.spaces.len() - round.len();
            for (from, &empty) in (first..).zip(&round) {
                if from.is_multiple_of(4096) {
                    control.check()?;
                }
                if !layout.has_crumb(empty) {
                    graph.lay_on(from, empty, &mut next, &mut numbers);
                }
            }
            std::mem::swap(&mut round, &mut next);
            next.clear();
            numbers.clear();
        }
        graph.end = (!round.is_empty()).then(|| graph.spaces.len() as u32 - 1);
        Ok(graph)
    }

    /// Covers the first empty square of a space in every way. New spaces are added to the `next` round.
    fn lay_on(&mut self, from: usize, empty: u64, next: &mut Vec<u64>, numbers: &mut Table) {
        let (layout, sets) = (self.layout, self.spaces[from].sets);
        let is_spent = |bit: usize| (0..WORDS).fold(0, |any, word| any | sets[word] & WITHOUT[bit][word]) == 0;
        let spent = (0..TRACKED).fold(0, |spent, bit| spent | u32::from(is_spent(bit)) << bit);
        let bit_of = |index: usize| BITS[layout.placements[index].piece as usize];
        // These tests are too hard to predict for a branch, so the placements are sifted first.
        let ((base, mut fitting), mut open) = (layout.fitting(empty), 0u64);
        while fitting != 0 {
            let index = fitting.trailing_zeros() as usize;
            fitting &= fitting - 1;
            let rest = empty ^ layout.masks[base + index];
            let lone_squares = rest & !layout.around(rest);
            open |= u64::from(lone_squares | u64::from(spent >> bit_of(base + index) & 1) == 0) << index;
        }
        while open != 0 {
            let index = base + open.trailing_zeros() as usize;
            open &= open - 1;
            let (rest, bit) = (empty ^ layout.masks[index], bit_of(index));
            let to = numbers.get_or_insert(!rest, self.spaces.len() as u32) as usize;
            if to == self.spaces.len() {
                self.spaces.push(Space { sets: [0; WORDS], last_edge: NONE });
                next.push(rest);
            }
            let space = &mut self.spaces[to];
            add_piece(&mut space.sets, &sets, bit);
            let previous = std::mem::replace(&mut space.last_edge, self.edges.len() as u32);
            self.edges.push(Edge { from: from as u32, previous, placement: index as u16, bit });
        }
    }

    /// Calls `found` with each tiling: the index of its start, and its placements.
    pub fn tilings(&self, found: &mut dyn FnMut(usize, &[Placement])) {
        let all = self.pieces.iter().fold(0, |set, &piece| set | 1 << BITS[piece as usize]);
        self.end.inspect(|&end| self.walk_back(end, all, &mut Vec::new(), found));
    }

    fn walk_back(
        &self,
        space: u32,
        unused: usize,
        laid: &mut Vec<Placement>,
        found: &mut dyn FnMut(usize, &[Placement]),
    ) {
        if unused == 0 {
            return found(space as usize, laid);
        }
        let mut index = self.spaces[space as usize].last_edge;
        while let Some(edge) = self.edges.get(index as usize) {
            let rest = unused ^ 1 << edge.bit;
            let is_reached = self.spaces[edge.from as usize].sets[rest / 64 % WORDS] >> (rest % 64) & 1 == 1;
            if (rest < unused) & is_reached {
                laid.push(self.layout.placements[usize::from(edge.placement)]);
                self.walk_back(edge.from, rest, laid, found);
                laid.pop();
            }
            index = edge.previous;
        }
    }
}

/// Adds to `sets` each of the `smaller` sets that lacks a piece, with that piece put in.
fn add_piece(sets: &mut Sets, smaller: &Sets, bit: u8) {
    let step = (1 << bit) % (1 << TRACKED);
    let (words, shift) = (step / 64, step % 64);
    for (index, word) in sets.iter_mut().enumerate() {
        *word |= (smaller[index ^ words] & WITHOUT[usize::from(bit)][index ^ words]) << shift;
    }
}
