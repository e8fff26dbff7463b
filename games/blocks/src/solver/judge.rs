//! How good a move and the field after it are, in rows of attack.

use super::Weights;
use super::board::Board;
use crate::{Chain, Clear, Facing, Piece, Place, Spin, WIDTH};

/// What a move is worth by itself.
pub(super) fn reward(weights: &Weights, piece: Piece, clear: Clear) -> f32 {
    let kind = match (clear.spin, clear.lines) {
        (_, 0) => 0.0,
        (Spin::Mini, _) => weights.mini,
        (Spin::Full, 1) => weights.spin_single,
        (Spin::Full, 2) => weights.spin_double,
        (Spin::Full, _) => weights.spin_triple,
        (_, 1) => weights.single,
        (_, 2) => weights.double,
        (_, 3) => weights.triple,
        _ => weights.quad,
    };
    let is_wasted = piece == Piece::T && (clear.spin == Spin::None || clear.lines == 0);
    f32::from(clear.attack()) + kind + if is_wasted { weights.wasted_t } else { 0.0 }
}

/// The best place that is ready for a T-spin, with the lines that it would clear and the field after it.
fn t_slot(board: &Board, heights: &[u32; WIDTH]) -> Option<(u8, Board)> {
    let height = |x: i8| heights.get(x as usize).copied().unwrap_or(32);
    let mut best: Option<(u8, Board)> = None;
    let mut consider = |facing, x, y: u32| {
        let mut after = *board;
        let lines = after.lock(Place { piece: Piece::T, facing, x, y: y as i8 });
        if best.is_none_or(|(most, _)| lines > most) {
            best = Some((lines, after));
        }
    };
    // Every slot is beside a column that has an overhang.
    for roofed in (0..WIDTH as i8).filter(|&x| board.column(x) & board.column(x).wrapping_add(1) != 0) {
        for side in [-1, 1] {
            let (near, far) = (height(roofed + side), height(roofed + 2 * side));
            if near < far && far < 24 && board.column(roofed) >> (far - 1) & 0b111 == 0b101 {
                consider(Facing::South, roofed + side, far);
            } else if (3..24).contains(&near) && far <= near && board.column(roofed) >> (near - 3) & 0b11111 == 0b10000
            {
                let rows = |x: i8| board.column(x) >> (near - 3);
                let corners = (rows(roofed + side) & 0b101).count_ones() + (rows(roofed - side) & 0b101).count_ones();
                if rows(roofed + side) & 0b010 == 0 && corners >= 3 {
                    consider(if side > 0 { Facing::East } else { Facing::West }, roofed, near - 2);
                }
            }
        }
    }
    best
}

/// The set bits of a word for each column, counted two words at a time.
fn count(columns: [u32; WIDTH]) -> f32 {
    let pairs = columns.as_chunks::<2>().0.iter();
    pairs.map(|&[one, other]| (u64::from(one) << 32 | u64::from(other)).count_ones()).sum::<u32>() as f32
}

/// What a field promises. `threat` is the garbage that has risen or will.
pub(super) fn promise(weights: &Weights, board: &Board, chain: Chain, reserve: Option<Piece>, threat: u8) -> f32 {
    let (mut board, mut heights) = (*board, board.heights());
    let tallest = |heights: &[u32]| (heights.iter().fold(0, |a, &b| a.max(b)) + u32::from(threat)) as f32;
    let (top, middle) = (tallest(&heights), tallest(&heights[3..7]));
    let mut value = weights.height * top + weights.high * (top - 10.0).max(0.0).powi(2);
    value += weights.spawn_danger * (middle - 14.0).max(0.0).powi(2);
    value += weights.back_to_back * f32::from(chain.back_to_back) + weights.combo * f32::from(chain.combo.min(6));
    value += match reserve {
        Some(Piece::T) => weights.held_t,
        Some(Piece::I) => weights.held_i,
        _ => 0.0,
    };

    // A slot's overhang is no fault, so the rest is judged as it will be after the spin.
    for share in [1.0, weights.second_slot] {
        let Some((lines, after)) = t_slot(&board, &heights) else { break };
        value += share * [weights.slot_0, weights.slot_1, weights.slot_2, weights.slot_3][usize::from(lines.min(3))];
        if lines < 2 {
            break;
        }
        (board, heights) = (after, after.heights());
    }
    value + surface(weights, &board, &heights) + faults(weights, &board, &heights)
}

fn surface(weights: &Weights, board: &Board, heights: &[u32; WIDTH]) -> f32 {
    let well = (1..WIDTH).fold(0, |lowest, x| if heights[x] < heights[lowest] { x } else { lowest });
    let beside = (0..WIDTH).fold(u32::MAX, |all, x| all & if x == well { u32::MAX } else { board.0[x] });
    let ready = beside.unbounded_shr(heights[well]).trailing_ones();
    let (mut bumps, mut cliffs) = (0, 0);
    let column = |index: usize| heights[index + usize::from(index >= well)];
    for index in 0..WIDTH - 2 {
        let step = column(index).abs_diff(column(index + 1));
        (bumps, cliffs) = (bumps + step, cliffs + step.saturating_sub(2));
    }
    let height = |x: usize| heights.get(x).copied().unwrap_or(32);
    let depth = |x: usize| height(x.wrapping_sub(1)).min(height(x + 1)).saturating_sub(heights[x]);
    let shafts: u32 = (0..WIDTH).filter(|&x| x != well).map(|x| depth(x).saturating_sub(1).min(4)).sum();
    let from_wall = well.min(WIDTH - 1 - well);
    let position = [weights.well_at_wall, weights.well_near_wall, weights.well_third, 0.0, 0.0][from_wall];
    let shape = weights.bumps * bumps as f32 + weights.cliffs * cliffs as f32 + weights.shafts * shafts as f32;
    shape + position + weights.ready_rows * ready.min(4) as f32 + weights.stock * heights.iter().sum::<u32>() as f32
}

fn faults(weights: &Weights, board: &Board, heights: &[u32; WIDTH]) -> f32 {
    let under = heights.map(|height| !u32::MAX.unbounded_shl(height));
    let holes: [u32; WIDTH] = std::array::from_fn(|x| under[x] & !board.0[x]);
    let edges = count(std::array::from_fn(|x| board.0[x] ^ board.0[(x + 1).min(WIDTH - 1)]));
    let used = under.iter().fold(0, |all, column| all | column);
    let wall_edges = (u64::from(used & !board.0[0]) << 32 | u64::from(used & !board.0[WIDTH - 1])).count_ones();
    let value = weights.row_edges * (edges + wall_edges as f32);
    let holed_rows = holes.iter().fold(0, |all, column| all | column);
    if holed_rows == 0 {
        return value;
    }
    let sky = |x: usize| under.get(x).map_or(0, |under| !under);
    let open = |x: usize| sky(x.wrapping_sub(1)) & sky(x.wrapping_sub(2)) | sky(x + 1) & sky(x + 2);
    let overhangs = count(std::array::from_fn(|x| holes[x] & open(x)));
    let lids = count(std::array::from_fn(|x| board.0[x] & holes[x] << 1));
    let cover = count(std::array::from_fn(|x| board.0[x] & (1..=4).fold(0, |near, rows| near | holes[x] << rows)));
    // Digging starts at the highest hole.
    let highest = holed_rows.ilog2();
    let over_highest =
        (0..WIDTH).map(|x| (holes[x] >> highest & 1) * heights[x].saturating_sub(highest + 1)).sum::<u32>();
    value
        + weights.holes * count(holes)
        + weights.overhangs * overhangs
        + weights.lids * lids
        + weights.cover * cover
        + weights.holed_rows * holed_rows.count_ones() as f32
        + weights.over_highest_hole * over_highest as f32
}
