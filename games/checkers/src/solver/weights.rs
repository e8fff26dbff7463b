//! The weight of each feature, on a full board and on an empty one, as `tuning.rs` fitted them.

use super::evaluation::FEATURES;

#[rustfmt::skip]
pub(super) static WEIGHTS: [[i16; 2]; FEATURES] = [
    // A man and a king.
    [100, 100], [142, 132],
    // A man on each of the squares 1 to 28.
    [6, 10], [24, 9], [12, 18], [7, -4], [10, -14], [17, -17], [18, -10], [3, -12],
    [-1, -12], [14, -22], [2, -11], [-8, 6], [-8, 7], [-6, -7], [2, -8], [-15, 5],
    [-24, 1], [-15, 0], [-24, 1], [-10, 4], [-21, 5], [0, 2], [-28, 14], [-14, 6],
    [2, 12], [-3, 15], [28, 3], [-21, 1],
    // A king on each square.
    [-2, 0], [2, 3], [7, 3], [-15, -18], [-2, -5], [9, 7], [8, 8], [-1, 4],
    [-7, 5], [2, 11], [-11, 12], [-8, 0], [3, -1], [-1, 9], [8, 11], [7, 4],
    [4, 1], [5, 7], [-2, 9], [11, -2], [7, -10], [-18, 9], [5, 2], [12, -2],
    [-14, 1], [3, -2], [-5, 1], [13, -10], [-24, -11], [4, -12], [2, -13], [10, -17],
    // Each pattern of men on the home row.
    [-33, 26], [-3, -1], [8, -9], [4, -27], [-1, -14], [7, 7], [4, -6], [6, 24],
    [17, -8], [-6, -14], [0, 1], [-2, 9], [-12, -10], [7, -2], [5, -15], [1, 40],
    // From 0 to 8 safe steps by men.
    [-18, -6], [-17, 2], [-16, 2], [-2, -1], [7, -3], [9, -2], [8, 5], [14, -1], [13, 4],
    // A king's safe step, a stuck king, a runaway man, and a man backed once and twice.
    [10, -5], [-15, -4], [37, -1], [1, 3], [-3, 1],
    // The only kings, a lead, its share, closing in, a lopsided army, the turn, and the opposition.
    [10, 11], [-3, 6], [-10, 7], [-2, 3], [1, -1], [-2, 6], [-2, 4],
];
