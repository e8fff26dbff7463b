//! The positions that are proved lost. Keys are stored whole, so no two positions are ever confused.

use super::position::Position;
use super::talon::Slots;
use parlor_core::Unsolved;

const FIRST_SIZE: usize = 1 << 9;
const SLOT_BITS: u32 = 24;
const SLOTS: u32 = (1 << SLOT_BITS) - 1;

/// The two halves of a key; then the talon's rules, over the cards that have been tried. All zero when unused.
type Entry = [u32; 3];

pub(super) struct TranspositionTable {
    entries: Vec<Entry>,
    used: usize,
    most_entries: usize,
}

/// Tells a position from every other of its deal, apart from how far the stock has been turned.
#[derive(Clone, Copy)]
pub(super) struct Key(Entry);

impl Key {
    pub fn of(position: &Position) -> Self {
        Self::with_heights(position, position.tableau.heights())
    }

    /// For what is known of a position of a relaxed game, which has no foundations. None is ever 15 cards high.
    pub fn relaxed(position: &Position, level: u32, turned: u32, is_won: bool) -> Self {
        Self::with_heights(position, 0xf000 | (turned << 4 | level << 1) as u16 | u16::from(is_won))
    }

    fn with_heights(&Position { talon, depths, .. }: &Position, heights: u16) -> Self {
        let key = u64::from(heights) | u64::from(talon.cards) << 16 | u64::from(depths) << 40;
        let rules = 0x80 | u32::from(talon.is_reserve()) << 5 | u32::from(talon.redeals);
        Self([key as u32, (key >> 32) as u32, rules << SLOT_BITS])
    }
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> Self {
        // While it grows, the table is there at both sizes.
        let most_entries = bytes / size_of::<Entry>() / 3 * 2;
        Self { entries: vec![[0; 3]; FIRST_SIZE], used: 0, most_entries }
    }

    /// Where an entry is, or would go.
    fn find(&self, [low, high, rules]: Entry) -> usize {
        let key = u64::from(low) | u64::from(high) << 32;
        let mixed = (key ^ key >> 29 ^ u64::from(rules & !SLOTS) << 30).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut index = (((mixed >> 32) * self.entries.len() as u64) >> 32) as usize;
        loop {
            let found = self.entries[index];
            if found[2] == 0 || (found[0] == low && found[1] == high && (found[2] ^ rules) <= SLOTS) {
                return index;
            }
            index = if index + 1 == self.entries.len() { 0 } else { index + 1 };
        }
    }

    /// If the position is known: the cards of the talon with which, as the next one taken, it is lost.
    pub fn get(&self, Key(entry): Key) -> Option<Slots> {
        let found = self.entries[self.find(entry)][2];
        (found != 0).then_some(found & SLOTS)
    }

    pub fn add(&mut self, Key(mut entry): Key, tried: Slots) -> Result<(), Unsolved> {
        let index = self.find(entry);
        self.used += usize::from(self.entries[index][2] == 0);
        entry[2] |= self.entries[index][2] | tried;
        self.entries[index] = entry;
        if 8 * (self.used as u64) < 5 * self.entries.len() as u64 { Ok(()) } else { self.grow() }
    }

    fn grow(&mut self) -> Result<(), Unsolved> {
        let (size, mut larger) = (2 * self.entries.len(), Vec::new());
        let size = if 2 * size > self.most_entries { self.most_entries } else { size };
        if size <= self.entries.len() || size > u32::MAX as usize || larger.try_reserve_exact(size).is_err() {
            return Err(Unsolved::Limit);
        }
        larger.resize(size, [0; 3]);
        for entry in std::mem::replace(&mut self.entries, larger).into_iter().filter(|entry| entry[2] != 0) {
            let index = self.find(entry);
            self.entries[index] = entry;
        }
        Ok(())
    }
}
