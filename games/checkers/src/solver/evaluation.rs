//! Judges a quiet position as a weighted sum of its features.

use super::board::{BLACK_HOME, Board, SQUARES, WHITE_HOME, each, gather, spread, turned};
use super::weights::WEIGHTS;
use parlor_search::Score;

// Where each feature's weights start.
pub(super) const MAN: usize = 0;
pub(super) const KING: usize = MAN + 1;
const MAN_ON: usize = KING + 1;
const KING_ON: usize = MAN_ON + 28;
const HOME_ROW: usize = KING_ON + 32;
const SAFE_STEPS: usize = HOME_ROW + 16;
const SAFE_KING_STEPS: usize = SAFE_STEPS + 9;
const STUCK_KING: usize = SAFE_KING_STEPS + 1;
const RUNAWAY: usize = STUCK_KING + 1;
const BACKED: usize = RUNAWAY + 1;
const ONLY_KINGS: usize = BACKED + 2;
const LEAD: usize = ONLY_KINGS + 1;
const CHASE: usize = LEAD + 2;
const LOPSIDED: usize = CHASE + 1;
const TURN: usize = LOPSIDED + 1;
const OPPOSITION: usize = TURN + 1;
pub(super) const FEATURES: usize = OPPOSITION + 1;
const _: () = assert!(WEIGHTS.len() == FEATURES);

const EVEN_ROWS: u64 = spread(0x0f0f_0f0f);
const LEFT_HALF: u64 = spread(0x3333_3333);

/// The score for the side to move, where a man is worth about 100.
pub(crate) fn evaluate(board: &Board) -> Score {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("popcnt") {
        #[target_feature(enable = "popcnt")]
        fn with_popcnt(board: &Board) -> Score {
            evaluate_anywhere(board)
        }
        #[expect(unsafe_code)]
        // SAFETY: the processor has the feature.
        return unsafe { with_popcnt(board) };
    }
    evaluate_anywhere(board)
}

/// Each feature has a weight for a full board and one for an empty board, and the score slides between them.
#[inline(always)]
pub(super) fn evaluate_anywhere(board: &Board) -> Score {
    let (mut full, mut empty) = (0, 0);
    features(board, |feature, count| {
        full += count * Score::from(WEIGHTS[feature][0]);
        empty += count * Score::from(WEIGHTS[feature][1]);
    });
    let pieces = (board.own | board.other).count_ones() as Score;
    (full * pieces + empty * (24 - pieces)) / 24
}

/// Reports how much more of each feature the side to move has than the other.
#[inline(always)]
pub(super) fn features(board: &Board, mut add: impl FnMut(usize, Score)) {
    let mirror = [turned(board.own), turned(board.other), turned(board.kings)];
    let plain = [board.own, board.other, board.kings];
    let ([own, other, kings], theirs) = if board.is_blacks_turn { (plain, mirror) } else { (mirror, plain) };
    side_features(own, other, kings, &mut add);
    side_features(theirs[1], theirs[0], theirs[2], |feature, count| add(feature, -count));
    add(TURN, 1);
    if own.count_ones() == other.count_ones() {
        // Between equal armies, this parity decides which side runs out of room first.
        add(OPPOSITION, 2 * (((own | other) & EVEN_ROWS).count_ones() % 2) as Score - 1);
    }
}

#[inline(always)]
fn around(set: u64) -> u64 {
    (set << 4 | set << 5 | set >> 4 | set >> 5) & SQUARES
}

/// The features of a side that plays toward square 32.
#[inline(always)]
fn side_features(own: u64, other: u64, kings: u64, mut add: impl FnMut(usize, Score)) {
    let size = |set: u64| set.count_ones() as Score;
    let (men, own_kings, other_kings, empty) = (own & !kings, own & kings, other & kings, SQUARES ^ own ^ other);
    add(MAN, size(men));
    add(KING, size(own_kings));
    each(gather(men & !WHITE_HOME).into()).for_each(|man| add(MAN_ON + man.trailing_zeros() as usize, 1));
    each(gather(own_kings).into()).for_each(|king| add(KING_ON + king.trailing_zeros() as usize, 1));
    if other & !kings != 0 {
        add(HOME_ROW + (men & BLACK_HOME) as usize, 1);
    }

    // A piece that steps straight toward an enemy leaves a hole behind it to be jumped into.
    let exposed = |step: u32, across: u32, from_behind: bool| {
        let ahead = if from_behind { other_kings << step } else { other >> step };
        ahead | other >> across & empty << across | other_kings << across & empty >> across
    };
    let [left, right] = [empty & !exposed(4, 5, false), empty & !exposed(5, 4, false)];
    add(SAFE_STEPS + (size(men << 4 & left) + size(men << 5 & right)).min(8) as usize, 1);
    if own_kings != 0 {
        let [back_left, back_right] = [empty & !exposed(4, 5, true), empty & !exposed(5, 4, true)];
        let free = [left >> 4, right >> 5, back_left << 4, back_right << 5];
        add(SAFE_KING_STEPS, free.iter().map(|&free| size(own_kings & free)).sum());
        add(STUCK_KING, size(own_kings & !(free[0] | free[1] | free[2] | free[3])));
        add(ONLY_KINGS, Score::from(other_kings == 0));
    }

    let open = empty & !around(other);
    let mut road = WHITE_HOME & empty;
    for _ in 0..2 {
        road |= (road >> 4 | road >> 5) & open;
    }
    add(RUNAWAY, size(men & (road >> 4 | road >> 5)));
    add(BACKED, size(men & men << 4) + size(men & men << 5));
    add(BACKED + 1, size(men & men << 4 & men << 5));
    add(LOPSIDED, (2 * size(men & LEFT_HALF) - size(men)).abs());

    let lead = size(own) - size(other);
    if lead > 0 {
        // The side ahead gains by every exchange, and has to close in to force one.
        add(LEAD, 1);
        add(LEAD + 1, 12 * lead / size(other).max(1));
        let mut near = other;
        for _ in 0..4 {
            near |= around(near);
            add(CHASE, size(own_kings & near));
        }
    }
}
