//! Counts the lines of play to a depth.

use super::board::Board;

/// The count, with the processor's own instruction for counting bits if it has one.
pub(crate) fn count(board: &Board, depth: u32) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi1") {
        #[expect(unsafe_code)]
        // SAFETY: the processor has both features.
        return unsafe { count_with_popcnt(board, depth) };
    }
    count_anywhere(board, depth)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,bmi1")]
fn count_with_popcnt(board: &Board, depth: u32) -> u64 {
    branch(board, depth, |child, depth| count_with_popcnt(child, depth))
}

pub(super) fn count_anywhere(board: &Board, depth: u32) -> u64 {
    branch(board, depth, count_anywhere)
}

#[inline(always)]
fn branch(board: &Board, depth: u32, deeper: impl Fn(&Board, u32) -> u64) -> u64 {
    let mut total = 0;
    match (depth, board.jumpers()) {
        (0, _) => total = 1,
        (1, _) => total = count_moves(board),
        (2, 0) => board.each_step(
            #[inline(always)]
            |ply| total += count_moves(&board.after(ply)),
        ),
        (_, 0) => board.each_step(|ply| total += deeper(&board.after(ply), depth - 1)),
        (_, jumpers) => board.each_capture(jumpers, |ply| total += deeper(&board.after(ply), depth - 1)),
    }
    total
}

/// Counts whole sets of moves at once. Only a capture that may go on has to be followed.
#[inline(always)]
fn count_moves(board: &Board) -> u64 {
    let (steps, empty, prey) = (board.steps(), board.empty(), board.other);
    let (down, up) = board.movers();
    let over = [prey >> 4 & empty >> 8, prey >> 5 & empty >> 10, prey << 4 & empty << 8, prey << 5 & empty << 10];
    let jumps = [down & over[0], down & over[1], up & over[2], up & over[3]];
    let jumpers = jumps[0] | jumps[1] | jumps[2] | jumps[3];
    let goes_on = (jumps[0] << 8 | jumps[1] << 10) & (over[0] | over[1])
        | (jumps[2] >> 8 | jumps[3] >> 10) & (over[2] | over[3])
        | jumpers & board.kings;
    if goes_on != 0 {
        let mut total = 0;
        board.each_capture(jumpers, |_| total += 1);
        return total;
    }
    let size = |[a, b, c, d]: [u64; 4]| a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones();
    std::hint::select_unpredictable(jumpers == 0, size(steps), size(jumps)).into()
}
