//! What a run of captures on one square comes to.

use crate::board::added::Army;
use crate::board::{Kind, Ply, Position, Square, attacks};

/// Whether a move gains at least `threshold`, if both sides then capture on its square for as long as that pays.
pub(crate) fn see_at_least(position: &Position, ply: Ply, threshold: i32, army: &Army) -> bool {
    if ply.special() != 0 {
        return threshold <= 0;
    }
    let (from, to) = (ply.from(), ply.to());
    let mut balance = army.value(position.kind_at(to)) - threshold;
    if balance < 0 {
        return false;
    }
    balance -= army.value(position.kind_at(from));
    if balance >= 0 {
        return true;
    }
    let mut occupied = position.occupied() ^ from.bit() | to.bit();
    let mut attackers = position.usual_attackers(to, occupied);
    if position.all(Kind::ADDED) != 0 {
        attackers |= position.added_attackers(to, occupied, army);
    }
    let mut side = !position.turn;
    loop {
        attackers &= occupied;
        let cheapest_first = [Kind::PAWN, Kind::KNIGHT, Kind::BISHOP, Kind::ROOK, Kind::ADDED, Kind::QUEEN, Kind::KING];
        let ours = attackers & position.side(side);
        let Some(set) = cheapest_first.iter().map(|&kind| ours & position.all(kind)).find(|&set| set != 0) else {
            break;
        };
        let square = Square::first_of(set);
        if position.kind_at(square) == Kind::KING && attackers & position.side(!side) != 0 {
            break;
        }
        (side, balance) = (!side, -balance - 1 - army.value(position.kind_at(square)));
        if balance >= 0 {
            break;
        }
        occupied ^= square.bit();
        attackers |= attacks::bishop(to, occupied) & position.diagonal_sliders();
        attackers |= attacks::rook(to, occupied) & position.straight_sliders();
    }
    side != position.turn
}
