//! What the search remembers of the positions that it has seen.

use crate::position::{DECIDED, Score};

const MOST_ENTRIES: u64 = 1 << 20;

/// The result of searching one position.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub score: Score,
    pub depth: i32,
    /// The best move's slot.
    pub slot: usize,
    /// The true score is no lower.
    pub is_floor: bool,
    /// The true score is no higher.
    pub is_ceiling: bool,
}

/// Keys and packed entries. As plain zeros, the parts that a short search never touches cost nothing.
pub(crate) struct TranspositionTable(Vec<[u64; 2]>);

impl TranspositionTable {
    pub fn for_nodes(nodes: u64) -> Self {
        Self(vec![[0; 2]; (nodes / 4).clamp(1 << 10, MOST_ENTRIES).next_power_of_two() as usize])
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    #[inline]
    pub fn get(&self, key: u64, ply: i32) -> Option<Entry> {
        let [stored, bits] = self.0[self.place(key)];
        (stored == key && bits != 0).then(|| Entry {
            score: shifted((bits as i16).into(), -ply),
            depth: ((bits >> 16) as i16).into(),
            slot: usize::from((bits >> 32) as u16),
            is_floor: bits >> 48 & 1 == 1,
            is_ceiling: bits >> 49 & 1 == 1,
        })
    }

    #[inline]
    pub fn put(&mut self, key: u64, ply: i32, entry: Entry) {
        let bits = u64::from(shifted(entry.score, ply) as u16)
            | u64::from(entry.depth as u16) << 16
            | (entry.slot as u64) << 32
            | u64::from(entry.is_floor) << 48
            | u64::from(entry.is_ceiling) << 49;
        let place = self.place(key);
        self.0[place] = [key, bits];
    }
}

/// Brings a win or a loss this many plies nearer. It is stored as seen from its own position, not from the root.
#[inline]
pub(crate) fn shifted(score: Score, plies: i32) -> Score {
    if score.abs() > DECIDED { score + score.signum() * plies } else { score }
}
