//! Whether a set of cards has any arrangement in the columns and on the foundations.

use super::cards::{ACES, Cards, PACK, both, each, either, lowest};

/// The cards of a relaxed game that are in play.
#[derive(Clone, Copy)]
pub(super) struct Pool {
    /// The cards that must be on a card that they fit, or at home.
    pub loose: Cards,
    pub anchors: Cards,
    /// The cards that may also be nowhere.
    pub reserve: Cards,
    /// The cards of the reserve that have been needed, and so are loose. Either twin may be meant.
    pub spent: Cards,
    pub cleared: u8,
}

/// The cards of a set that have all the lower ones of their suit in it.
pub(super) fn from_the_ace(cards: Cards) -> Cards {
    cards & !(cards + ACES) & PACK
}

impl Pool {
    /// If there is an arrangement in which `card` has just moved: the cards of the reserve that every one has spent.
    pub fn room_for(self, card: Cards) -> Option<Cards> {
        let pool = Self { loose: self.loose | card, anchors: self.anchors & !card, ..self };
        let home = from_the_ace((pool.loose | pool.reserve) & !(card << 1));
        let whole_ranks = both(home & home.rotate_left(16)).trailing_ones();
        let spent = self.spent | pool.arrange(whole_ranks, home, [0; 2])?;
        // Which twin was spent no longer matters once both can go home.
        Some(spent & either(self.reserve & !home))
    }

    /// Arranges the ranks from `rank` up, given how many cards of the rank below need a black and a red card to lie
    /// on. A card goes home, or stays in the reserve, unless one of those needs it.
    fn arrange(&self, mut rank: u32, home: Cards, mut needs: [u32; 2]) -> Option<Cards> {
        let (loose, dealt) = (self.loose & !home, self.loose | self.anchors);
        let bearers = self.anchors | loose | self.reserve & !home;
        let mut spent = 0;
        while rank < 13 {
            let mut placed = [0; 2];
            for colour in 0..2 {
                let shift = 16 * colour as u32 + rank;
                let count = |cards: Cards| (cards >> shift & 1) as u32 + (cards >> (shift + 32) & 1) as u32;
                let (pair, need): (Cards, _) = (0x1_0000_0001 << shift, needs[colour]);
                let from_reserve = count(self.spent).saturating_sub(count(self.reserve & home));
                placed[1 - colour] = count(loose) + from_reserve;
                if need == 0 {
                    continue;
                }
                if need > count(bearers) {
                    // A card that stays out of its foundation keeps the rest of its suit out.
                    let keep_out = |card: Cards| self.arrange(rank, home & !((card << (13 - rank)) - card), needs);
                    let ways = each(home & pair).take(3 - need as usize).filter_map(keep_out);
                    return ways.reduce(|one, other| one & other).map(|more| spent | more);
                }
                placed[1 - colour] = placed[1 - colour].max(need.saturating_sub(count(self.anchors)));
                spent |= [0, lowest(self.reserve & pair), pair][need.saturating_sub(count(dealt)) as usize];
            }
            (needs, rank) = (placed, rank + 1);
        }
        (needs[0] + needs[1] <= u32::from(self.cleared)).then_some(spent)
    }
}
