//! The features of a position that have a weight. Each is a run of places in the table of weights.

macro_rules! terms {
    ($($(#[doc = $about:literal])+ $name:ident: $size:expr,)+) => {
        terms!(@from 0; $($name: $size,)+);
        /// Each term's name and number of weights, in order.
        #[cfg(feature = "tuning")]
        pub const TERMS: &[(&str, usize)] = &[$((stringify!($name), $size)),+];
    };
    (@from $start:expr; $name:ident: $size:expr, $($rest:tt)*) => {
        pub const $name: usize = $start;
        terms!(@from $name + $size; $($rest)*);
    };
    (@from $end:expr;) => {
        pub const COUNT: usize = $end;
    };
}

terms! {
    /// A pawn, knight, bishop, rook and queen.
    MATERIAL: 5,
    /// For each piece and the king: eight ranks of four files, from the edge to the centre.
    PLACE: 6 * 32,
    /// By the number of safe squares.
    KNIGHT_MOBILITY: 9,
    /// By the number of safe squares.
    BISHOP_MOBILITY: 14,
    /// By the number of safe squares.
    ROOK_MOBILITY: 15,
    /// By the number of safe squares.
    QUEEN_MOBILITY: 28,
    /// A pawn with another ahead of it.
    DOUBLED: 1,
    /// On a closed file and an open one.
    ISOLATED: 2,
    /// On a closed file and an open one.
    BACKWARD: 2,
    /// A pawn that a pawn guards, by rank.
    SUPPORTED: 8,
    /// A pawn beside a pawn, by rank.
    ABREAST: 8,
    /// A pawn on an open file with as many helpers as sentries, by rank.
    CANDIDATE: 8,
    /// A passed pawn, by rank.
    PASSED: 8,
    /// A passed pawn with a piece just ahead, by rank.
    PASSED_BLOCKED: 8,
    /// A passed pawn whose next square is safe, by rank.
    PASSED_SAFE_STEP: 8,
    /// A passed pawn whose whole way is safe, by rank.
    PASSED_SAFE_WAY: 8,
    /// For each step from a passed pawn to its own king, by rank.
    PASSED_OWN_KING: 8,
    /// For each step from a passed pawn to the enemy king, by rank.
    PASSED_ENEMY_KING: 8,
    /// A passed pawn that a lone king cannot catch.
    UNSTOPPABLE: 1,
    /// Two bishops.
    BISHOP_PAIR: 1,
    /// For each own pawn on a bishop's colour, and each that is blocked there.
    BISHOP_PAWNS: 2,
    /// For each own pawn, with a knight, bishop, rook or queen.
    WITH_PAWNS: 4,
    /// A knight or a bishop that a pawn guards and none can chase.
    OUTPOST: 2,
    /// A knight or a bishop behind a pawn.
    SHIELDED: 1,
    /// A rook on a half-open file and an open one.
    ROOK_FILE: 2,
    /// For each step from a knight, bishop, rook or queen to its own king, and then to the enemy's.
    KING_DISTANCE: 8,
    /// A pawn attacks a piece, by the victim.
    PAWN_THREAT: 7,
    /// A knight or a bishop attacks, by the victim.
    MINOR_THREAT: 7,
    /// A rook attacks, by the victim.
    ROOK_THREAT: 7,
    /// The king attacks something unguarded.
    KING_THREAT: 1,
    /// An unguarded pawn or piece is attacked.
    HANGING: 2,
    /// A safe pawn move would attack a piece.
    PUSH_THREAT: 1,
    /// For each square that the enemy attacks but cannot use.
    RESTRICTION: 1,
    /// The nearest own pawn by rank, or none: on the king's file, then towards the edge, then towards the centre.
    SHELTER: 3 * 8,
    /// The nearest enemy pawn on those files by rank, or none: free, then blocked.
    STORM: 2 * 8,
    /// For each step from the king to the nearest pawn.
    KING_TO_PAWNS: 1,
    /// For each attack near the enemy king by a knight, bishop, rook or queen.
    KING_ATTACKS: 4,
    /// By how many pieces attack near the enemy king: without a queen on the board, then with one.
    KING_ATTACKERS: 2 * 6,
    /// By how many squares near the enemy king are attacked and hardly guarded: without a queen, then with one.
    KING_HOLES: 2 * 6,
    /// A safe check by a knight, bishop, rook or queen: with under two attackers near the king, then with more.
    SAFE_CHECK: 2 * 4,
    /// Another check by a knight, bishop or rook.
    RISKY_CHECK: 1,
    /// Having the move.
    TEMPO: 1,
}
