//! The length of every won ending with four pieces or fewer, worked out backwards from the lost positions.
//!
//! Each mix of pieces is a slice of its own. A slice is computed when a game first needs it, and then kept.

use super::board::{BLACK_HOME, Board, WHITE_HOME, each, gather, spread};
use parlor_core::solver::Progress;
use parlor_core::{Control, Unsolved};
use std::sync::OnceLock;

pub(crate) const MOST_PIECES: u32 = 4;
const POSITIONS_BETWEEN_CHECKS: usize = 1 << 14;
/// The ways to choose up to three of the 32 squares.
const CHOICES: [usize; 4] = [1, 32, 496, 4960];
/// In place of a count of open moves: the position has a way out, so it is never lost.
const SAFE: u8 = u8::MAX;

/// For each position, 0 for a draw, or 1 more than the plies to the end.
static SLICES: [OnceLock<Vec<u8>>; 256] = [const { OnceLock::new() }; 256];

/// The numbers of black men, black kings, white men and white kings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Material([u32; 4]);

#[inline]
fn kinds(board: &Board) -> [u64; 4] {
    let [black, white] = board.sides();
    [black & !board.kings, black & board.kings, white & !board.kings, white & board.kings]
}

impl Material {
    /// Every mix in which both sides have a piece, each after all that it can turn into.
    pub fn all() -> Vec<Self> {
        let mixes = (0..256).map(|id| Self([6, 4, 2, 0].map(|shift| id >> shift & 3)));
        let is_game = |&Self([a, b, c, d]): &Self| a + b > 0 && c + d > 0 && a + b + c + d <= MOST_PIECES;
        let mut mixes: Vec<_> = mixes.filter(|mix| is_game(mix) && mix.is_stored()).collect();
        mixes.sort_by_key(|&Self([a, b, c, d])| (a + b + c + d, a + c));
        mixes
    }

    #[inline]
    fn of(board: &Board) -> Self {
        Self(kinds(board).map(u64::count_ones))
    }

    #[inline]
    fn id(self) -> usize {
        self.0.iter().fold(0, |id, &count| 4 * id + count as usize)
    }

    #[inline]
    fn mirrored(self) -> Self {
        Self([self.0[2], self.0[3], self.0[0], self.0[1]])
    }

    /// Of a mix and its mirror image, only one is stored.
    #[inline]
    fn is_stored(self) -> bool {
        self.id() >= self.mirrored().id()
    }

    fn can_become(self, Self([a, b, c, d]): Self) -> bool {
        let Self([men, kings, other_men, other_kings]) = self;
        a <= men && a + b <= men + kings && c <= other_men && c + d <= other_men + other_kings
    }

    fn size(self) -> usize {
        2 * self.0.iter().map(|&count| CHOICES[count as usize]).product::<usize>()
    }

    /// Visits every position with these pieces.
    pub fn each_position(self, visit: &mut dyn FnMut(Board) -> Result<(), Unsolved>) -> Result<(), Unsolved> {
        let [men, kings, white_men, white_kings] = self.0.map(sets_of);
        for &men in men.iter().filter(|&&men| men & WHITE_HOME == 0) {
            for &kings in kings.iter().filter(|&&kings| kings & men == 0) {
                let own = men | kings;
                for &white_men in white_men.iter().filter(|&&men| men & (own | BLACK_HOME) == 0) {
                    for &white_kings in white_kings.iter().filter(|&&kings| kings & (own | white_men) == 0) {
                        let (other, kings) = (white_men | white_kings, kings | white_kings);
                        let board = Board { own, other, kings, is_blacks_turn: true };
                        visit(board)?;
                        visit(board.passed())?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// Every set of this many squares.
fn sets_of(count: u32) -> Vec<u64> {
    let grow =
        |set: u64| (0..32).map(|square| spread(1 << square)).filter(move |&bit| bit > set).map(move |bit| set | bit);
    (0..count).fold(vec![0], |sets, _| sets.into_iter().flat_map(grow).collect())
}

/// Where a position is in its slice: each kind of piece is a digit, in the combinatorial number system.
#[inline]
fn place(board: &Board) -> usize {
    let mut place = 0;
    for set in kinds(board) {
        let (mut squares, mut count, mut rank) = (gather(set), 0, 0);
        while squares != 0 {
            let n = squares.trailing_zeros();
            rank += match count {
                0 => n,
                1 => n * (n - 1) / 2,
                _ => n * (n - 1) * (n - 2) / 6,
            };
            (squares, count) = (squares & (squares - 1), count + 1);
        }
        place = place * CHOICES[count] + rank as usize;
    }
    2 * place + usize::from(board.is_blacks_turn)
}

/// The plies to the end with best play: odd if the side to move wins, even if it loses, and none for a draw.
///
/// The position must have four pieces or fewer, none stranded, and follow from one that was [prepared](prepare).
#[inline]
pub(crate) fn plies_left(board: &Board) -> Option<u8> {
    if board.own == 0 {
        return Some(0);
    }
    let mix = Material::of(board);
    let (mix, board) = if mix.is_stored() { (mix, *board) } else { (mix.mirrored(), board.mirrored()) };
    let slice = SLICES[mix.id()].get();
    debug_assert!(slice.is_some(), "the slice was not prepared");
    slice?[place(&board)].checked_sub(1)
}

/// Computes the slices that play from this position can reach.
pub(crate) fn prepare(board: &Board, control: &mut dyn Control) -> Result<(), Unsolved> {
    let mut needed = Material::all();
    let start = Material::of(board);
    needed
        .retain(|&mix| (start.can_become(mix) || start.can_become(mix.mirrored())) && SLICES[mix.id()].get().is_none());
    let (total, mut done) = (needed.iter().map(|mix| mix.size()).sum(), 0);
    for mix in needed {
        control.report(Progress::counted("Working out the endings", done, total));
        // Another job may have got there meanwhile.
        if SLICES[mix.id()].get().is_none() {
            let slice = compute(mix, &[], control)?;
            SLICES[mix.id()].get_or_init(|| slice);
        }
        done += mix.size();
    }
    Ok(())
}

/// One slice as it is when some of its positions have come twice, so that they draw if they come again.
pub(crate) struct Repeated {
    mix: Material,
    slice: Vec<u8>,
}

impl Repeated {
    /// The slice of a [prepared](prepare) position. A win never needs a position twice, so only these keys matter.
    pub fn compute(board: &Board, twice: &[u64], control: &mut dyn Control) -> Result<Self, Unsolved> {
        let mix = Material::of(board);
        Ok(Self { mix, slice: compute(mix, twice, control)? })
    }

    /// Whether a position has the same pieces.
    pub fn holds(&self, board: &Board) -> bool {
        Material::of(board) == self.mix
    }

    /// As [`plies_left`], for a position that it holds.
    pub fn plies_left(&self, board: &Board) -> Option<u8> {
        self.slice[place(board)].checked_sub(1)
    }
}

/// What is known of a position while its slice is computed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Work {
    /// As in [`SLICES`]. A win may yet get shorter.
    value: u8,
    /// How many moves within the slice are not yet known to lose.
    open: u8,
    /// The longest loss by a move that leaves the slice.
    longest: u8,
}

impl Work {
    /// A position that draws as soon as it comes.
    const DRAWN: Self = Self { value: 0, open: SAFE, longest: u8::MAX };
}

/// Positions whose value is settled, by their plies to the end.
struct Queue(Vec<Vec<([u32; 3], bool)>>);

impl Queue {
    fn resolve(&mut self, work: &mut Work, board: &Board, plies: u8) {
        work.value = plies + 1;
        self.0[usize::from(plies)].push(([board.own, board.other, board.kings].map(gather), board.is_blacks_turn));
    }
}

fn compute(mix: Material, drawn: &[u64], control: &mut dyn Control) -> Result<Vec<u8>, Unsolved> {
    let (mut slice, mut queue) = (vec![Work::default(); mix.size()], Queue(vec![Vec::new(); 255]));
    let mut visited = 0usize;
    let mut check = || {
        visited += 1;
        if visited.is_multiple_of(POSITIONS_BETWEEN_CHECKS) { control.check() } else { Ok(()) }
    };
    mix.each_position(&mut |board| {
        match &mut slice[place(&board)] {
            work if drawn.contains(&board.key()) => *work = Work::DRAWN,
            work => begin(&board, work, &mut queue),
        }
        check()
    })?;
    for plies in 0..u8::MAX {
        for ([own, other, kings], is_blacks_turn) in std::mem::take(&mut queue.0[usize::from(plies)]) {
            check()?;
            let board = Board { own: spread(own), other: spread(other), kings: spread(kings), is_blacks_turn };
            if slice[place(&board)].value != plies + 1 {
                continue;
            }
            each_earlier(&board, |earlier| {
                let work = &mut slice[place(&earlier)];
                if plies % 2 == 0 {
                    if *work != Work::DRAWN && (work.value == 0 || work.value > plies + 2) {
                        queue.resolve(work, &earlier, plies + 1);
                    }
                } else if work.open != SAFE {
                    work.open -= 1;
                    if work.open == 0 {
                        queue.resolve(work, &earlier, work.longest.max(plies + 1));
                    }
                }
            });
        }
    }
    Ok(slice.iter().map(|work| work.value).collect())
}

/// Counts a position's moves within the slice, and looks up the captures and crownings, which leave it.
fn begin(board: &Board, work: &mut Work, queue: &mut Queue) {
    let (mut shortest_win, mut is_safe) = (u8::MAX, false);
    board.each_move(|ply| {
        if ply.taken == 0 && (board.kings & ply.from != 0 || ply.to & (BLACK_HOME | WHITE_HOME) == 0) {
            return work.open += 1;
        }
        match plies_left(&board.after(ply)) {
            Some(plies) if plies % 2 == 1 => work.longest = work.longest.max(plies + 1),
            Some(plies) => (shortest_win, is_safe) = (shortest_win.min(plies + 1), true),
            None => is_safe = true,
        }
    });
    if is_safe {
        work.open = SAFE;
    }
    if shortest_win < u8::MAX {
        queue.resolve(work, board, shortest_win);
    } else if work.open == 0 {
        queue.resolve(work, board, work.longest);
    }
}

/// Visits the positions from which a plain move, with no crowning, leads here.
#[inline]
fn each_earlier(board: &Board, mut visit: impl FnMut(Board)) {
    let moved = board.passed();
    let (down, up) = moved.movers();
    for (pieces, back) in [(down, 60), (down, 59), (up, 4), (up, 5)] {
        for from in each(pieces.rotate_left(back) & moved.empty()) {
            let both = from | from.rotate_right(back);
            let kings = if moved.kings & both == 0 { moved.kings } else { moved.kings ^ both };
            let earlier = Board { own: moved.own ^ both, kings, ..moved };
            if earlier.jumpers() == 0 {
                visit(earlier);
            }
        }
    }
}
