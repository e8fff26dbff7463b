//! Counts the replies to many moves of one position at once.
//!
//! In any one direction, no two pieces of a side reach the same square. So the legal moves can be counted direction
//! by direction with shifts, masks and population counts, and with no branch or table. The compiler turns that into
//! vector code with a move in each lane. The code is the same for every processor; only its instructions differ.

use crate::board::square::{FILE_A, FILE_H, RANK_1, RANK_8, Square, beside, squares};
use crate::board::{Color, Kind, Ply, Position, attacks, castling_paths};

const MOST_LANES: usize = 8;

/// The counting code, compiled for instructions that this processor has.
#[derive(Clone, Copy)]
pub struct Counter(Instructions);

#[derive(Clone, Copy)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Counter {
    /// Slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let found = [
            Some(Instructions::Portable),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx2").then_some(Instructions::Avx2),
            #[cfg(target_arch = "x86_64")]
            (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vpopcntdq"))
                .then_some(Instructions::Avx512),
        ];
        found.into_iter().flatten().map(Self)
    }

    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(Instructions::Portable))
    }

    /// The sum of the legal replies to moves that do not castle, promote, or make or allow a capture en passant.
    /// A null move counts nothing.
    #[allow(unsafe_code)]
    pub fn replies(self, position: &Position, plies: &mut Vec<Ply>) -> u64 {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2")]
        fn with_avx2(parent: &Parent, plies: &[Ply]) -> u64 {
            parent.total::<4>(plies)
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512f,avx512vpopcntdq")]
        fn with_avx512(parent: &Parent, plies: &[Ply]) -> u64 {
            parent.total::<MOST_LANES>(plies)
        }

        let parent = Parent::new(position);
        plies.extend([Ply::NULL; MOST_LANES - 1]);
        match self.0 {
            Instructions::Portable => parent.total::<2>(plies),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` makes this value only where it found the feature.
            Instructions::Avx2 => unsafe { with_avx2(&parent, plies) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` makes this value only where it found both features.
            Instructions::Avx512 => unsafe { with_avx512(&parent, plies) },
        }
    }
}

#[derive(Clone, Copy)]
struct Men {
    all: u64,
    pawns: u64,
    knights: u64,
    diagonal: u64,
    straight: u64,
    king: u64,
}

#[derive(Clone, Copy, Default)]
struct Castling {
    rook: u64,
    empty: u64,
    safe: u64,
}

/// The position before the moves, turned so that the side that replies plays up the board.
struct Parent {
    mover: Men,
    replier: Men,
    /// Turns a square's number likewise.
    flip: u64,
    /// Along the file, the rank and the two diagonals.
    sights: [KingRays; 4],
    king_steps: u64,
    knight_checks: u64,
    castlings: [Castling; 2],
}

/// All ones if the set has a square, and otherwise none.
#[inline(always)]
fn any(set: u64) -> u64 {
    if set != 0 { u64::MAX } else { 0 }
}

#[inline(always)]
fn size(set: u64) -> u64 {
    set.count_ones().into()
}

/// A step as a change of the square's number, with the squares on which it can end.
#[derive(Clone, Copy)]
struct Step(i32, u64);

const NOT_A: u64 = !FILE_A;
const NOT_H: u64 = !FILE_H;
const NOT_AB: u64 = NOT_A & NOT_A << 1;
const NOT_GH: u64 = NOT_H & NOT_H >> 1;

#[inline(always)]
fn shift(set: u64, by: i32) -> u64 {
    if by > 0 { set << by } else { set >> -by }
}

impl Step {
    #[inline(always)]
    fn once(self, from: u64) -> u64 {
        shift(from, self.0) & self.1
    }

    /// What sliders attack in this direction, found by doubling the distance three times.
    #[inline(always)]
    fn slide(self, mut reached: u64, empty: u64) -> u64 {
        let mut open = empty & self.1;
        reached |= open & shift(reached, self.0);
        open &= shift(open, self.0);
        reached |= open & shift(reached, 2 * self.0);
        open &= shift(open, 2 * self.0);
        self.once(reached | open & shift(reached, 4 * self.0))
    }
}

/// The two directions of a file, a rank or a diagonal.
#[derive(Clone, Copy)]
struct Axis(Step, Step);

const FILE: Axis = Axis(Step(8, u64::MAX), Step(-8, u64::MAX));
const RANK: Axis = Axis(Step(1, NOT_A), Step(-1, NOT_H));
const RISING: Axis = Axis(Step(9, NOT_A), Step(-9, NOT_H));
const FALLING: Axis = Axis(Step(7, NOT_H), Step(-7, NOT_A));

/// What a king would see along one axis of an empty board.
#[derive(Clone, Copy)]
struct KingRays {
    above: u64,
    below: u64,
}

/// The squares of a ray up to and with the lowest one that is occupied.
#[inline(always)]
fn as_far_as_lowest(ray: u64, occupied: u64) -> u64 {
    ray & (ray & occupied ^ (ray & occupied).wrapping_sub(1))
}

/// What the enemy's sliders do along one axis.
struct SliderThreats {
    attacked: u64,
    /// What both they and the king see from opposite sides: a pinned piece, or the empty squares of a check.
    met: u64,
    checkers: u64,
}

impl Axis {
    #[inline(always)]
    fn king_rays(self, king: u64) -> KingRays {
        KingRays { above: self.0.slide(king, u64::MAX), below: self.1.slide(king, u64::MAX) }
    }

    #[inline(always)]
    fn pressure(self, sliders: u64, king_rays: KingRays, empty: u64) -> SliderThreats {
        let (up, down) = (self.0.slide(sliders, empty), self.1.slide(sliders, empty));
        let above = as_far_as_lowest(king_rays.above, !empty);
        let below = match self.0.0 {
            1 => {
                king_rays.below
                    & ![1, 2, 4].into_iter().fold((king_rays.below & !empty) >> 1, |set, by| set | set >> by)
            }
            _ => as_far_as_lowest(king_rays.below.swap_bytes(), !empty.swap_bytes()).swap_bytes(),
        };
        let checkers = (above | below) & sliders;
        // The king cannot step back along the line of a check.
        let through_king = any(checkers) & (above | below) & !checkers;
        SliderThreats { attacked: up | down | through_king, met: up & below | down & above, checkers }
    }

    #[inline(always)]
    fn moves(self, sliders: u64, empty: u64, targets: u64) -> u64 {
        size(self.0.slide(sliders, empty) & targets).wrapping_add(size(self.1.slide(sliders, empty) & targets))
    }
}

impl Men {
    #[inline(always)]
    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self {
            all: change(self.all),
            pawns: change(self.pawns),
            knights: change(self.knights),
            diagonal: change(self.diagonal),
            straight: change(self.straight),
            king: change(self.king),
        }
    }

    /// What the pawns, knights and king attack, for the side that plays down the board.
    #[inline(always)]
    fn leaps(&self) -> u64 {
        let near = beside(self.knights);
        let far = Step(2, NOT_AB).once(self.knights) | Step(-2, NOT_GH).once(self.knights);
        let row = far | beside(self.king) | self.king;
        near << 16 | near >> 16 | row << 8 | (row | beside(self.pawns)) >> 8 | beside(self.king)
    }
}

impl Parent {
    #[inline(always)]
    fn new(position: &Position) -> Self {
        let replier = !position.turn;
        let turned = |set: u64| replier.pick(set, set.swap_bytes());
        let both = Men {
            all: u64::MAX,
            pawns: position.all(Kind::PAWN),
            knights: position.all(Kind::KNIGHT),
            diagonal: position.diagonal_sliders(),
            straight: position.straight_sliders(),
            king: position.all(Kind::KING),
        };
        let men = |color: Color| both.map(|set| turned(set & position.side(color)));
        let king: Square = replier.view(position.king(replier));
        let mut castlings = [Castling::default(); 2];
        for (castling, rook) in castlings.iter_mut().zip(squares(turned(position.castling) & RANK_1)) {
            let (empty, safe) = castling_paths(king, rook);
            *castling = Castling { rook: rook.bit(), empty, safe };
        }
        Self {
            mover: men(position.turn),
            replier: men(replier),
            flip: replier.pick(0, 56),
            sights: [
                FILE.king_rays(king.bit()),
                RANK.king_rays(king.bit()),
                RISING.king_rays(king.bit()),
                FALLING.king_rays(king.bit()),
            ],
            king_steps: attacks::king(king),
            knight_checks: attacks::knight(king),
            castlings,
        }
    }

    /// `plies` ends in one null move fewer than the most lanes, which fill up the last vector.
    #[inline(always)]
    fn total<const LANES: usize>(&self, plies: &[Ply]) -> u64 {
        let mut totals = [0u64; LANES];
        for lanes in plies[..plies.len() - (MOST_LANES - LANES)].as_chunks::<LANES>().0 {
            for (total, ply) in totals.iter_mut().zip(lanes) {
                let bits = u64::from(ply.0);
                let (from, to) = (1 << ((bits ^ self.flip) & 63), 1 << ((bits >> 6 ^ self.flip) & 63));
                *total = total.wrapping_add(self.count(from, to) & any(bits));
            }
        }
        totals.iter().sum()
    }

    #[inline(always)]
    fn count(&self, from: u64, to: u64) -> u64 {
        let theirs = self.mover.map(|set| set ^ any(set & from) & (from | to));
        let (ours, king) = (self.replier.map(|set| set & !to), self.replier.king);
        let empty = !(ours.all | theirs.all);

        let file = FILE.pressure(theirs.straight, self.sights[0], empty);
        let rank = RANK.pressure(theirs.straight, self.sights[1], empty);
        let rising = RISING.pressure(theirs.diagonal, self.sights[2], empty);
        let falling = FALLING.pressure(theirs.diagonal, self.sights[3], empty);
        let attacked = theirs.leaps() | file.attacked | rank.attacked | rising.attacked | falling.attacked;
        let met = file.met | rank.met | rising.met | falling.met;
        let checkers = (file.checkers | rank.checkers | rising.checkers | falling.checkers)
            | (self.knight_checks & theirs.knights | beside(king << 8) & theirs.pawns);
        let answers = (checkers | met & empty | !any(checkers)) & !any(checkers & checkers.wrapping_sub(1));
        let targets = answers & !ours.all;
        let free = |along: &SliderThreats| !met | along.met;

        let knights = ours.knights & !met;
        let leaps = |step: Step, by: i32| {
            let aside = step.once(knights);
            size(aside << by & targets).wrapping_add(size(aside >> by & targets))
        };
        let pushed = (ours.pawns & free(&file)) << 8 & empty;
        let pushes = (pushed | (pushed & RANK_1 << 16) << 8 & empty) & targets;
        let right = RISING.0.once(ours.pawns & free(&rising)) & theirs.all & targets;
        let left = FALLING.0.once(ours.pawns & free(&falling)) & theirs.all & targets;
        let promotions = size((pushes | right) & RANK_8 | left >> 56);
        let castles = |Castling { rook, empty: path, safe }: Castling| {
            rook & ours.all & !rank.met & !any(path & !empty | safe & attacked)
        };
        let counts = [
            size(self.king_steps & !ours.all & !attacked | castles(self.castlings[0]) | castles(self.castlings[1])),
            FILE.moves(ours.straight & free(&file), empty, targets),
            RANK.moves(ours.straight & free(&rank), empty, targets),
            RISING.moves(ours.diagonal & free(&rising), empty, targets),
            FALLING.moves(ours.diagonal & free(&falling), empty, targets),
            leaps(RANK.0, 16).wrapping_add(leaps(RANK.1, 16)),
            leaps(Step(2, NOT_AB), 8).wrapping_add(leaps(Step(-2, NOT_GH), 8)),
            size(pushes | right).wrapping_add(size(left)),
            promotions.wrapping_mul(3),
        ];
        counts.iter().fold(0, |sum, &count| sum.wrapping_add(count))
    }
}
