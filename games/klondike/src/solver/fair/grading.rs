//! Grades a deal by playing it many times without seeing the hidden cards.

use super::known::{Known, Pending, each_slot};
use super::lookahead::{BREADTH, Lookahead};
use super::network::Network;
use super::odds::Odds;
use crate::solver::cards::bit;
use crate::solver::is_quickly_won;
use crate::{Grade, Seen, Table};
use parlor_core::Random;
use std::ops::RangeInclusive;

/// How many games are played of a deal.
const GAMES: u32 = 20;
/// The most that the player misjudges a plan's chance by, in thousandths.
const MISJUDGEMENT: u32 = 60;

/// Whether one game is won by a player who goes by first impressions. The table is looked at only as cards are shown.
fn wins(lookahead: &mut Lookahead<'_>, table: &Table, random: &mut Random) -> bool {
    let seen = if Known::of(&Seen::of(table)).talon.is_limited() { Seen::of(table) } else { Seen::with_stock(table) };
    let mut known = Known { is_for_money: false, ..Known::of(&seen) };
    loop {
        let stop = lookahead.survey(&known, BREADTH);
        let misjudged = |(odds, plan): (&Odds, _)| (odds.chance + random.below(MISJUDGEMENT) as f32 / 1000.0, plan);
        let plans = lookahead.estimates.iter().zip(&lookahead.planner.plans).map(misjudged);
        let Some((_, plan)) = plans.max_by(|one, other| one.0.total_cmp(&other.0)) else { return stop == Odds::WON };
        known = plan.prospect.known;
        match plan.prospect.pending {
            Pending::Column(column) => {
                let (column, layout) = (usize::from(column), &table.layout);
                known.turn_up(column, bit(layout.columns[column].cards[usize::from(known.face_down[column]) - 1]));
            }
            Pending::Slots(slots) => {
                each_slot(slots).for_each(|slot| known.see_slot(slot, bit(table.layout.talon[slot])))
            }
        }
    }
}

/// Whether each of the games of a deal is won.
fn games(table: &Table) -> impl Iterator<Item = bool> {
    let mut lookahead = Lookahead::new(Network::for_talon(Known::of(&Seen::of(table)).talon));
    (0..GAMES).map(move |game| wins(&mut lookahead, table, &mut Random::new(game.into())))
}

impl Grade {
    const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    fn wins(self) -> RangeInclusive<u32> {
        match self {
            Self::Easy => 15..=GAMES,
            Self::Medium => 5..=14,
            Self::Hard => 0..=4,
        }
    }

    /// A deal's grade, unless no way to win it is found in a few hundredths of a second.
    pub fn of(table: &Table) -> Option<Self> {
        let wins = games(table).map(u32::from).sum();
        Self::ALL.into_iter().find(|grade| grade.wins().contains(&wins)).filter(|_| wins > 0 || is_quickly_won(table))
    }

    /// Whether a deal has this grade. It stops as soon as that cannot be so.
    pub(crate) fn fits(self, table: &Table) -> bool {
        let mut wins = 0;
        let may_fit = |(is_won, games_left): (bool, u32)| {
            wins += u32::from(is_won);
            wins <= *self.wins().end() && wins + games_left >= *self.wins().start()
        };
        games(table).zip((0..GAMES).rev()).all(may_fit) && (wins > 0 || is_quickly_won(table))
    }
}
