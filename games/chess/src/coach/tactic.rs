//! What a line of play wins, and by which device. Nothing is claimed that the line's own moves do not show.

use super::reason::{noun, value};
use crate::board::square::squares;
use crate::board::{Board, Color, Kind, Move, Ply, Square, attacks};
use crate::solver::exchange::see_at_least;
use parlor_core::text;

/// So much of a line is trusted, and what it wins must be won within fewer plies, to be worth showing.
const TRUSTED_PLIES: usize = 12;
const SHOWN_PLIES: usize = 8;
const PAWN: i32 = 100;

/// A way to win material.
pub(super) struct Device {
    /// Its name in a file of puzzles.
    pub theme: &'static str,
    /// Such as "a fork of the king and the rook".
    pub words: String,
}

/// A line with each of its boards, the last one included.
pub(super) struct Play {
    boards: Vec<Board>,
    plies: Vec<Ply>,
}

/// Material that a side has won at a calm point of a line, and keeps for the rest of it.
#[derive(Clone, Copy)]
pub(super) struct Gain {
    pub plies: usize,
    pub value: i32,
}

/// A king counts for more than anything else.
fn rank(board: &Board, square: Square) -> i32 {
    if board.position.kind_at(square) == Kind::KING { i32::MAX } else { value(board, square) }
}

impl Play {
    pub fn new(board: &Board, line: impl IntoIterator<Item = Move>) -> Self {
        let mut play = Self { boards: vec![board.clone()], plies: Vec::new() };
        for mv in line.into_iter().take(TRUSTED_PLIES) {
            let last = &play.boards[play.plies.len()];
            let Ok(ply) = last.check(mv) else { break };
            play.boards.push(last.after(ply));
            play.plies.push(ply);
        }
        play
    }

    /// The plies in this range as players write them.
    pub fn written(&self, from: usize, to: usize) -> String {
        let plies = &self.plies[from..to.min(self.plies.len())];
        self.boards[from].write_line(&Vec::from_iter(plies.iter().map(|&ply| self.boards[0].public(ply))))
    }

    /// How much more material `side` has after so many plies than at the start.
    pub fn change(&self, side: Color, plies: usize) -> i32 {
        let lead = |board: &Board| {
            let worth = |color| squares(board.position.side(color)).map(|square| value(board, square)).sum::<i32>();
            worth(side) - worth(!side)
        };
        lead(&self.boards[plies]) - lead(&self.boards[0])
    }

    /// Whether no exchange is under way after so many plies.
    fn is_calm(&self, plies: usize) -> bool {
        let board = &self.boards[plies];
        let changes_material = |ply: Ply| board.victim(ply).is_some() || ply.promotion().is_some();
        !board.in_check(board.turn())
            && match self.plies.get(plies) {
                Some(&next) => !changes_material(next) && !self.boards[plies + 1].in_check(!board.turn()),
                None => !board
                    .plies()
                    .into_iter()
                    .any(|ply| changes_material(ply) && see_at_least(&board.position, ply, PAWN / 2, board.army())),
            }
    }

    /// The change in a side's material at the line's last calm point.
    pub fn outcome(&self, side: Color) -> i32 {
        self.change(side, (1..=self.plies.len()).rfind(|&plies| self.is_calm(plies)).unwrap_or(self.plies.len()))
    }

    /// The most that `side` wins and keeps, at the first point where it has done so.
    pub fn gain(&self, side: Color) -> Option<Gain> {
        let calm: Vec<_> = (1..=self.plies.len()).filter(|&plies| self.is_calm(plies)).collect();
        let gains: Vec<_> = calm.into_iter().map(|plies| Gain { plies, value: self.change(side, plies) }).collect();
        let is_kept = |at: &usize| gains[*at..].iter().all(|later| later.value >= gains[*at].value - PAWN);
        let is_worth_telling = |gain: &Gain| gain.value >= PAWN && gain.plies <= SHOWN_PLIES;
        let kept = (0..gains.len()).filter(is_kept).map(|at| gains[at]).filter(is_worth_telling);
        let best = kept.reduce(|first, later| if later.value >= first.value + 2 * PAWN { later } else { first })?;
        gains.last().is_some_and(|last| last.value >= PAWN).then_some(best)
    }

    /// What `side` has won after so many plies, such as "the exchange" or "a knight for a pawn".
    pub fn spoils(&self, side: Color, plies: usize) -> String {
        let (start, end) = (&self.boards[0].position, &self.boards[plies].position);
        if self.plies[..plies].iter().any(|ply| ply.promotion().is_some()) || start.all(Kind::ADDED) != 0 {
            return "material".into();
        }
        let gone =
            |color, kind| start.pieces(color, kind).count_ones() as i32 - end.pieces(color, kind).count_ones() as i32;
        let net = |kind| gone(!side, kind) - gone(side, kind);
        let (knights, bishops) = (net(Kind::KNIGHT), net(Kind::BISHOP));
        let minor = if knights == 0 {
            "bishop"
        } else if bishops == 0 {
            "knight"
        } else {
            "piece"
        };
        let nets = [
            ("queen", net(Kind::QUEEN)),
            ("rook", net(Kind::ROOK)),
            (minor, knights + bishops),
            ("pawn", net(Kind::PAWN)),
        ];
        let listed = |sign: i32| {
            let one = |&(noun, count): &(&str, i32)| match (noun, count * sign) {
                (_, ..=0) => None,
                ("queen", 1) => Some("the queen".to_owned()),
                (_, 1) => Some(format!("a {noun}")),
                (_, count) => Some(text::count(count, noun)),
            };
            nets.iter().filter_map(one).collect::<Vec<_>>().join(" and ")
        };
        match (nets.map(|net| net.1), listed(1), listed(-1)) {
            ([0, 1, -1, 0], ..) => "the exchange".into(),
            (_, won, lost) if lost.is_empty() => won,
            (_, won, lost) => format!("{won} for {lost}"),
        }
    }

    /// The piece that the ply at this index takes for nothing, such as "the bishop on b5".
    pub fn hanging(&self, index: usize, gain: Gain) -> Option<String> {
        let (board, ply) = (&self.boards[index], *self.plies.get(index).filter(|ply| ply.special() == 0)?);
        let (victim, worth) = (board.victim(ply)?, value(board, ply.to()));
        let is_free = see_at_least(&board.position, ply, worth, board.army())
            && self.plies.get(index + 1).is_none_or(|reply| reply.to() != ply.to());
        // Taking back is no more than the other half of an exchange.
        (is_free && (gain.value - worth).abs() <= PAWN.min(worth / 3))
            .then(|| format!("the {} on {}", victim.noun(), ply.to()))
    }

    /// The device by which the side that moves at `first` wins its gain.
    pub fn device(&self, first: usize, gain: Gain) -> Option<Device> {
        let devices = [Self::discovery, Self::fork, Self::skewer_or_pin];
        let plies = (first..gain.plies.saturating_sub(2)).step_by(2).take(2);
        // A device explains the gain only if the capture that it brings about is a large part of that.
        let pays = |&index: &usize| {
            let (board, capture) = (&self.boards[index + 2], self.plies[index + 2]);
            self.plies[index].special() == 0
                && board.victim(capture).is_some()
                && 2 * value(board, capture.to()) >= gain.value
        };
        plies.filter(pays).find_map(|index| devices.iter().find_map(|device| device(self, index)))
    }

    /// The enemy pieces that a piece attacks and would be glad to take.
    fn prey(board: &Board, attacker: Square) -> Vec<Square> {
        let (position, us) = (&board.position, board.position.color_at(attacker));
        let is_prey = |&prey: &Square| {
            rank(board, prey) > rank(board, attacker)
                || position.attackers(!us, prey, position.occupied(), board.army()) == 0
        };
        squares(position.attacks_from(attacker, board.army()) & position.side(!us)).filter(is_prey).collect()
    }

    fn fork(&self, index: usize) -> Option<Device> {
        let (to, after, capture) = (self.plies[index].to(), &self.boards[index + 1], self.plies[index + 2]);
        let prey = Self::prey(after, to);
        let taken = *prey.iter().find(|&&prey| capture.from() == to && capture.to() == prey)?;
        let other = *prey.iter().filter(|&&prey| prey != taken).max_by_key(|&&prey| rank(after, prey))?;
        let [one, two] = if rank(after, other) >= rank(after, taken) { [other, taken] } else { [taken, other] };
        let is_still_there = self.plies[index + 1].to() != taken;
        (is_still_there && after.position.kind_at(other) != Kind::PAWN).then(|| {
            let words = match [noun(after, one), noun(after, two)] {
                [one, two] if one == two => format!("a fork of two {one}s"),
                [one, two] => format!("a fork of the {one} and the {two}"),
            };
            Device { theme: "fork", words }
        })
    }

    fn skewer_or_pin(&self, index: usize) -> Option<Device> {
        let (slider, after) = (self.plies[index].to(), &self.boards[index + 1]);
        let (position, reply, capture) = (&after.position, self.plies[index + 1], self.plies[index + 2]);
        let (kind, us) = (position.kind_at(slider), position.color_at(slider));
        let seen = |occupied| attacks::of(kind, us, slider, occupied) & position.side(!us);
        let is_slider = matches!(kind, Kind::BISHOP | Kind::ROOK | Kind::QUEEN) && reply.to() != slider;
        squares(seen(position.occupied())).filter(|_| is_slider).find_map(|front| {
            let back = squares(seen(position.occupied() ^ front.bit()) & !seen(position.occupied())).next()?;
            let (near, far, has_fled) = (noun(after, front), noun(after, back), reply.from() == front);
            if rank(after, front) > rank(after, back) {
                let is_won = has_fled && (capture.from(), capture.to()) == (slider, back);
                is_won.then(|| Device { theme: "skewer", words: format!("a skewer of the {near} and the {far}") })
            } else {
                let is_held = rank(after, back) > rank(after, front).max(rank(after, slider));
                let is_won = !has_fled && reply.from() != back && capture.to() == front;
                (is_held && is_won)
                    .then(|| Device { theme: "pin", words: format!("a pin of the {near} against the {far}") })
            }
        })
    }

    fn discovery(&self, index: usize) -> Option<Device> {
        let (ply, after, capture) = (self.plies[index], &self.boards[index + 1], self.plies[index + 2]);
        let (position, us) = (&after.position, !after.turn());
        let sliders = position.side(us) & (position.diagonal_sliders() | position.straight_sliders()) & !ply.to().bit();
        let words = squares(sliders).find_map(|slider| {
            let is_uncovered = |&prey: &Square| attacks::between(slider, prey) & ply.from().bit() != 0;
            let target = Self::prey(after, slider).into_iter().find(is_uncovered)?;
            if position.kind_at(target) == Kind::KING {
                return (capture.from() == ply.to()).then(|| "a discovered check".into());
            }
            let is_taken = (capture.from(), capture.to()) == (slider, target) && self.plies[index + 1].to() != target;
            is_taken.then(|| format!("a discovered attack on the {}", noun(after, target)))
        })?;
        Some(Device { theme: "discoveredAttack", words })
    }
}
