//! A hash table from sets of squares to numbers, which finds most keys with one read of memory.

const FIRST_SIZE: usize = 1 << 10;

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Slot {
    /// 0 in a free slot.
    squares: u64,
    number: u32,
}

pub(super) struct Table {
    slots: Vec<Slot>,
    len: usize,
}

impl Table {
    pub fn new() -> Self {
        Self { slots: vec![Slot::default(); FIRST_SIZE], len: 0 }
    }

    pub fn clear(&mut self) {
        self.slots.fill(Slot::default());
        self.len = 0;
    }

    /// The slot that holds these squares, or the free one where they belong.
    #[inline]
    fn find(&self, squares: u64) -> usize {
        let (last, mixed) = (self.slots.len() - 1, (squares ^ squares >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut index = (mixed >> (last as u64).leading_zeros()) as usize;
        while self.slots[index].squares != squares && self.slots[index].squares != 0 {
            index = (index + 1) & last;
        }
        index
    }

    /// The number of a set that is not empty. A new one is given the `fresh` number.
    #[inline]
    pub fn get_or_insert(&mut self, squares: u64, fresh: u32) -> u32 {
        let index = self.find(squares);
        if self.slots[index].squares == squares {
            return self.slots[index].number;
        }
        self.slots[index] = Slot { squares, number: fresh };
        self.len += 1;
        if 2 * self.len > self.slots.len() {
            self.grow();
        }
        fresh
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Slot::default(); 4 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.squares != 0) {
            let index = self.find(slot.squares);
            self.slots[index] = slot;
        }
    }
}
