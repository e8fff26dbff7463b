//! The stock and the waste, as the set of cards that turning can bring to the top.

/// A set of places in the talon as it was when the search began.
pub(super) type Slots = u32;

/// For a byte of slots and the number of cards before it modulo 3: every third card, and that number after it.
const THIRDS: [[(u8, u8); 256]; 3] = {
    let mut table = [[(0, 0); 256]; 3];
    let mut index = 0;
    while index < 3 * 256 {
        let (mut count, mut thirds, mut slot) = (index / 256, 0, 0);
        while slot < 8 {
            if index >> slot & 1 == 1 {
                count = (count + 1) % 3;
                thirds |= ((count == 0) as u8) << slot;
            }
            slot += 1;
        }
        table[index / 256][index % 256] = (thirds, count as u8);
        index += 1;
    }
    table
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Talon {
    pub cards: Slots,
    /// The slots below this one are in the waste.
    cursor: u8,
    pub draw: u8,
    /// How often the waste may still be turned over, or [`Self::UNLIMITED`].
    pub redeals: u8,
}

pub(super) fn highest(slots: Slots) -> Slots {
    slots.checked_ilog2().map_or(0, |slot| 1 << slot)
}

impl Talon {
    pub const UNLIMITED: u8 = 31;

    pub fn of(table: &crate::Table) -> Self {
        let (layout, redeals) = (&table.layout, table.passes.map(|passes| passes - table.pass));
        Self { cursor: layout.turned as u8, ..Self::unturned(layout.talon.len() as u32, table.draw, redeals) }
    }

    pub fn unturned(size: u32, draw: u8, redeals: Option<u32>) -> Self {
        // No card needs more than one redeal to reach it.
        let redeals = redeals.filter(|&redeals| redeals < size).map_or(Self::UNLIMITED, |redeals| redeals as u8);
        Self { cards: (1 << size) - 1, cursor: 0, draw, redeals }
    }

    pub fn is_limited(self) -> bool {
        self.redeals != Self::UNLIMITED
    }

    /// Whether every card can be had at any time.
    pub fn is_reserve(self) -> bool {
        self.draw == 1 && !self.is_limited()
    }

    pub fn cut_to(self, slots: Slots) -> Self {
        Self { cards: self.cards & slots, ..self }
    }

    pub fn is_like(self, other: Self) -> bool {
        self.cards == other.cards && self.waste() == other.waste() && self.redeals >= other.redeals
    }

    pub fn waste(self) -> Slots {
        self.cards & ((1 << self.cursor) - 1)
    }

    /// The cards that come to the top while `stock` is turned.
    fn turned_up(self, stock: Slots) -> Slots {
        if self.draw == 1 {
            return stock;
        }
        let (mut found, mut count) = (highest(stock), 0);
        for shift in [0, 8, 16] {
            let thirds;
            (thirds, count) = THIRDS[usize::from(count)][(stock >> shift) as usize % 256];
            found |= Slots::from(thirds) << shift;
        }
        found
    }

    /// The cards that can be had without a redeal.
    pub fn this_pass(self) -> Slots {
        highest(self.waste()) | self.turned_up(self.cards ^ self.waste())
    }

    /// The cards that can be had after a redeal.
    pub fn next_pass(self) -> Slots {
        if self.redeals == 0 { 0 } else { self.turned_up(self.cards) }
    }

    /// Whether going round the stock would change nothing.
    pub fn is_round_free(self) -> bool {
        !self.is_limited() && self.this_pass() & !self.next_pass() == 0
    }

    /// The same with the waste turned over, if that changes nothing.
    pub fn rewound(self) -> Self {
        if self.is_round_free() { Self { cursor: 0, ..self } } else { self }
    }

    /// Turns the stock, after a redeal if it is empty, and gives the cards that this shows.
    pub fn turn(&mut self) -> Option<Slots> {
        if self.cards == self.waste() {
            (self.redeals > 0 && self.cards != 0).then_some(())?;
            (self.cursor, self.redeals) = (0, self.redeals - u8::from(self.is_limited()));
        }
        let stock = self.cards ^ self.waste();
        let shown = stock ^ (0..self.draw).fold(stock, |rest, _| rest & rest.wrapping_sub(1));
        self.cursor = shown.ilog2() as u8 + 1;
        Some(shown)
    }

    /// Turns to a card that can be had, and takes it.
    pub fn take(&mut self, slot: Slots) {
        if self.is_limited() && self.this_pass() & slot == 0 {
            self.redeals -= 1;
        }
        self.cards ^= slot;
        self.cursor = slot.trailing_zeros() as u8;
    }

    /// How many turns bring a card to the top, if any do.
    pub fn turns_to(self, slot: Slots) -> Option<u32> {
        let turns = |cards: Slots| cards.count_ones().div_ceil(self.draw.into());
        let (stock, up_to) = (self.cards ^ self.waste(), 2 * slot - 1);
        if self.this_pass() & slot != 0 {
            return Some(turns(stock & up_to));
        }
        (self.next_pass() & slot != 0).then(|| turns(stock) + 1 + turns(self.cards & up_to))
    }
}
