//! The squares that the usual pieces attack.
//!
//! A slider's line is gathered into six bits by a multiplication, and looked up in a table of 4 KB. That needs no
//! start-up work and no particular instruction.

use super::piece::{Color, Kind};
use super::square::{FILE_A, Square, beside};

const FILE_B: u64 = FILE_A << 1;
/// Gathers the six inner squares of the a-file into the top six bits.
const FILE_GATHERER: u64 = 0x0004_0810_2040_8000;

/// The squares reached from `from` by up to `range` of each step, as far as the first occupied one.
const fn walk(from: usize, steps: &[(i8, i8)], range: u8, occupied: u64) -> u64 {
    let (mut reached, mut index) = (0, 0);
    while index < steps.len() {
        let (mut square, mut taken) = (Square::at(from), 0);
        while let Some(next) = square.offset(steps[index].0, steps[index].1) {
            (square, taken) = (next, taken + 1);
            reached |= next.bit();
            if taken == range || occupied & next.bit() != 0 {
                break;
            }
        }
        index += 1;
    }
    reached
}

const fn from_each_square(steps: &[(i8, i8)], range: u8) -> [u64; 64] {
    let (mut table, mut from) = ([0; 64], 0);
    while from < 64 {
        table[from] = walk(from, steps, range, 0);
        from += 1;
    }
    table
}

static KNIGHT: [u64; 64] =
    from_each_square(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)], 1);
static KING: [u64; 64] = from_each_square(&[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)], 1);
static RISING: [u64; 64] = from_each_square(&[(1, 1), (-1, -1)], 7);
static FALLING: [u64; 64] = from_each_square(&[(1, -1), (-1, 1)], 7);

/// By the slider's file and the occupied inner files: the files that it attacks, on every rank.
static ACROSS: [[u64; 64]; 8] = {
    let (mut table, mut index) = ([[0; 64]; 8], 0);
    while index < 512 {
        table[index / 64][index % 64] = walk(index / 64, &[(1, 0), (-1, 0)], 7, (index as u64 % 64) << 1) * FILE_A;
        index += 1;
    }
    table
};

/// By the slider's rank and the occupied inner ranks: the squares of the a-file that it attacks.
static UPRIGHT: [[u64; 64]; 8] = {
    let (mut table, mut index) = ([[0; 64]; 8], 0);
    while index < 512 {
        let (mut occupied, mut rank) = (0u64, 1);
        while rank < 7 {
            occupied |= (index as u64 >> (rank - 1) & 1) << (8 * rank);
            rank += 1;
        }
        let gathered = (occupied.wrapping_mul(FILE_GATHERER) >> 58) as usize;
        table[index / 64][gathered] = walk(index / 64 * 8, &[(0, 1), (0, -1)], 7, occupied);
        index += 1;
    }
    table
};

#[inline(always)]
fn along(line: u64, from: Square, occupied: u64) -> u64 {
    ACROSS[from.index() & 7][((line & occupied).wrapping_mul(FILE_B) >> 58) as usize] & line
}

#[inline(always)]
pub fn bishop(from: Square, occupied: u64) -> u64 {
    along(RISING[from.index()], from, occupied) | along(FALLING[from.index()], from, occupied)
}

#[inline(always)]
pub fn rook(from: Square, occupied: u64) -> u64 {
    let (file, rank) = (from.index() & 7, from.index() >> 3);
    let gathered = (occupied >> file & FILE_A).wrapping_mul(FILE_GATHERER) >> 58;
    UPRIGHT[rank][gathered as usize] << file
        | ACROSS[file][(occupied >> (8 * rank + 1) & 63) as usize] & from.rank_set()
}

#[inline(always)]
pub fn knight(from: Square) -> u64 {
    KNIGHT[from.index()]
}

#[inline(always)]
pub fn king(from: Square) -> u64 {
    KING[from.index()]
}

/// What a set of one side's pawns attacks.
#[inline(always)]
pub fn pawns(color: Color, pawns: u64) -> u64 {
    beside(color.advance(pawns))
}

/// What one of the usual six pieces attacks.
#[inline(always)]
pub fn of(kind: Kind, color: Color, from: Square, occupied: u64) -> u64 {
    match kind {
        Kind::PAWN => pawns(color, from.bit()),
        Kind::KNIGHT => knight(from),
        Kind::BISHOP => bishop(from, occupied),
        Kind::ROOK => rook(from, occupied),
        Kind::QUEEN => bishop(from, occupied) | rook(from, occupied),
        _ => king(from),
    }
}

/// The squares strictly between two squares of one rank, file or diagonal; otherwise none.
#[inline]
pub fn between(one: Square, other: Square) -> u64 {
    let lines = [one.rank_set(), one.file_set(), RISING[one.index()], FALLING[one.index()]];
    let line = lines.into_iter().fold(0, |found, line| if line & other.bit() != 0 { line } else { found });
    line & (u64::MAX << one.index() ^ u64::MAX << other.index()) & !(one.bit() | other.bit())
}

#[cfg(test)]
mod tests {
    use super::*;
    use parlor_core::Random;

    #[test]
    fn the_tables_agree_with_walking() {
        let mut random = Random::new(1);
        for from in (0..200).flat_map(|_| Square::all()) {
            let occupied = random.seed() & random.seed();
            assert_eq!(rook(from, occupied), walk(from.index(), &[(1, 0), (-1, 0), (0, 1), (0, -1)], 7, occupied));
            assert_eq!(bishop(from, occupied), walk(from.index(), &[(1, 1), (-1, 1), (1, -1), (-1, -1)], 7, occupied));
        }
    }
}
