//! Every landing of a piece, found a whole column at a time. `reach` is the plain twin.

use super::board::Board;
use crate::{Facing, Landing, Piece, Place, Spin, VISIBLE, WIDTH};

/// For each facing and column, a bit for each row that the piece's centre may be in.
type Places = [[u32; WIDTH]; 4];

/// Centres stay this low, so that no cell leaves its word.
const CEILING: u32 = (1 << 29) - 1;
/// Over a stack no higher than this, a new piece can get to any column in any facing.
const OPEN_SKY: u32 = VISIBLE as u32 - 4;

fn raised(bits: u32, rows: i8) -> u32 {
    if rows >= 0 { bits << rows } else { bits >> -rows }
}

/// The centres from which the cell at this offset is filled. The floor is filled.
fn blocked(board: &Board, x: i8, (across, up): (i8, i8)) -> u32 {
    !raised(!board.column(x + across), -up) & CEILING
}

/// Spreads bits downwards for as long as they are free.
fn fallen(mut bits: u32, mut free: u32) -> u32 {
    for rows in [1, 2, 4, 8, 16] {
        bits |= bits >> rows & free;
        free &= free >> rows;
    }
    bits
}

struct Flood {
    piece: Piece,
    free: Places,
    reached: Places,
    /// Reached by a turn, and by the last kick of a turn.
    turned: Places,
    kicked_far: Places,
    /// A bit for each facing and column that has new places.
    pending: u64,
}

impl Flood {
    fn add(&mut self, facing: usize, x: usize, bits: u32) {
        self.pending |= u64::from(bits & !self.reached[facing][x] != 0) << (facing * 16 + x);
        self.reached[facing][x] |= bits;
    }

    fn spread(&mut self) {
        let kicks = Facing::ALL.map(|from| [true, false].map(|way| (from.turned(way), self.piece.kicks(from, way))));
        while self.pending != 0 {
            let index = self.pending.trailing_zeros() as usize;
            self.pending &= self.pending - 1;
            let (facing, x) = (index / 16, index % 16);
            let here = fallen(self.reached[facing][x], self.free[facing][x]);
            self.reached[facing][x] = here;
            for beside in [x.wrapping_sub(1), x + 1].into_iter().filter(|&beside| beside < WIDTH) {
                self.add(facing, beside, here & self.free[facing][beside]);
            }
            for &(to, kicks) in &kicks[facing] {
                let (to, mut untried) = (to as usize, here);
                for (kick, (across, up)) in kicks.into_iter().enumerate() {
                    let there = x.wrapping_add_signed(across.into());
                    let Some(free) = self.free[to].get(there) else { continue };
                    let arrived = raised(untried, up) & free;
                    untried &= !raised(arrived, -up);
                    self.turned[to][there] |= arrived;
                    self.kicked_far[to][there] |= if kick == 4 { arrived } else { 0 };
                    self.add(to, there, arrived);
                }
            }
        }
    }
}

/// The centres of a T with three corners filled, and for each facing those with both front corners filled.
fn tight_places(board: &Board, x: i8) -> (u32, [u32; 4]) {
    let [a, b, c, d] = [(-1, 1), (1, 1), (1, -1), (-1, -1)].map(|corner| blocked(board, x, corner));
    (a & b & (c | d) | c & d & (a | b), [a & b, b & c, c & d, d & a])
}

/// Calls `found` once for each set of cells where a new piece can lock, with the best spin that it can have there.
pub(super) fn each(board: &Board, piece: Piece, mut found: impl FnMut(Landing)) {
    let free: Places = Facing::ALL.map(|facing| {
        let cells = piece.cells(facing);
        std::array::from_fn(|x| !cells.iter().fold(0, |bits, &cell| bits | blocked(board, x as i8, cell)) & CEILING)
    });
    let resting = free.map(|columns| columns.map(|free| free & !(free << 1)));
    let none = [[0; WIDTH]; 4];
    let mut flood = Flood { piece, free, reached: none, turned: none, kicked_far: none, pending: 0 };
    let tight: [_; WIDTH] =
        if piece == Piece::T { std::array::from_fn(|x| tight_places(board, x as i8)) } else { Default::default() };
    if board.0.iter().all(|column| column >> OPEN_SKY == 0) {
        let mut needs_steering = false;
        for (facing, x) in (0..4).flat_map(|facing| (0..WIDTH).map(move |x| (facing, x))) {
            let sky = CEILING & !u32::MAX.unbounded_shr((!free[facing][x] & CEILING).leading_zeros());
            needs_steering |= resting[facing][x] & (!sky | tight[x].0) != 0;
            flood.add(facing, x, sky);
        }
        flood.pending *= u64::from(needs_steering);
    } else if free[0][4] >> VISIBLE & 1 == 1 {
        flood.add(0, 4, 1 << (VISIBLE - (free[0][4] >> (VISIBLE - 1) & 1) as usize));
    }
    flood.spread();

    // Facings that cover the same cells are folded into the first of them.
    let distinct = match piece {
        Piece::O => 1,
        Piece::I | Piece::S | Piece::Z => 2,
        _ => 4,
    };
    for twin in distinct..4 {
        let corner = |facing: usize| piece.cells(Facing::ALL[facing]).into_iter().min().unwrap_or_default();
        let (own, first) = (corner(twin), corner(twin % distinct));
        for x in 0..WIDTH {
            if let Some(there) = flood.reached[twin % distinct].get(x.wrapping_add_signed((own.0 - first.0).into())) {
                let merged = there | raised(flood.reached[twin][x], own.1 - first.1);
                flood.reached[twin % distinct][x.wrapping_add_signed((own.0 - first.0).into())] = merged;
            }
        }
    }
    for (facing, x) in (0..distinct).flat_map(|facing| (0..WIDTH).map(move |x| (facing, x))) {
        let mut rows = flood.reached[facing][x] & resting[facing][x];
        let spun = flood.turned[facing][x] & tight[x].0;
        let full = spun & (tight[x].1[facing] | flood.kicked_far[facing][x]);
        while rows != 0 {
            let y = rows.trailing_zeros();
            rows &= rows - 1;
            let spin = [Spin::None, Spin::Mini, Spin::Full][((spun >> y & 1) + (full >> y & 1)) as usize];
            found(Landing { place: Place { piece, facing: Facing::ALL[facing], x: x as i8, y: y as i8 }, spin });
        }
    }
}
