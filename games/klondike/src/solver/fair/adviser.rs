//! The best moves for a player who sees only what lies face up.

use super::known::{Known, Pending, Prospect};
use super::line::{self, steady};
use super::lookahead::estimate;
use super::network::Network;
use super::odds::Odds;
use super::ranking::{Candidate, End, Ranking};
use crate::solver::cards::{self, bit};
use crate::solver::position::Step;
use crate::{Card, KlondikeCoach, Move, Pile, Seen};
use parlor_core::solver::Within;
use parlor_core::{Control, Solver, Unsolved};

/// Plays Klondike without seeing the hidden cards: for the win, or under Vegas scoring for the money.
///
/// ```
/// use parlor_klondike::parlor_core::solver::Unlimited;
/// use parlor_klondike::{Adviser, Layout, Rules, Seen, Setup, Table};
///
/// let mut table = Table::start(&Setup::new(Layout::numbered(2)))?;
/// let advice = Adviser::default().advise(&Seen::of(&table), &mut Unlimited)?;
/// assert!(0.0 < advice.odds.chance && advice.odds.chance < 1.0);
/// for mv in advice.moves {
///     table.play(&mv)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Adviser {
    effort: u64,
    threads: usize,
}

/// What the [`Adviser`] says of a position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The moves up to and including the first that shows an unknown card, or else to the end. There are none when no
    /// move is of any use.
    pub moves: Vec<Move>,
    /// What they lead to.
    pub odds: Odds,
    /// The best other way to begin.
    pub(crate) rival: Option<Rival>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rival {
    /// The card that it plays first, and whether that goes home. With none, it turns the stock or stops.
    pub first: Option<(Card, bool)>,
    pub stops: bool,
    pub odds: Odds,
}

/// A move beside the best one, by what could be seen before it.
pub(crate) struct Appraisal {
    pub best: Odds,
    pub played: Odds,
    /// The best plan's moves, unless the played move begins it.
    pub better: Vec<Move>,
}

impl Default for Adviser {
    fn default() -> Self {
        Self { effort: Self::EFFORT, threads: 1 }
    }
}

/// The position just before a move shows what it does.
fn prospect_of(mut known: Known, mv: Move) -> Option<Prospect> {
    let pending = match mv {
        Move::Card { card, to, .. } => known.advance(Step { card: bit(card), goes_home: to == Pile::Foundation })?,
        Move::Draw => Pending::Slots(known.talon.turn()? & known.unseen_slots),
    };
    Some(Prospect { known: known.tidied(), pending })
}

impl Adviser {
    /// The effort of a hint.
    pub const EFFORT: u64 = 60_000;

    /// An adviser that judges about so many positions at most. Its advice depends on this and on the seen cards alone,
    /// unless its control reaches a limit first. It then gives the best that it has found.
    #[must_use]
    pub fn with_effort(self, effort: u64) -> Self {
        Self { effort, ..self }
    }

    /// An adviser that shares the same work among so many threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The moves to play next, and the odds.
    pub fn advise(&self, seen: &Seen, control: &mut dyn Control) -> Result<Advice, Unsolved> {
        // The last unknown card can be worked out, so then the exact solver sees nothing that the player cannot.
        let solved = match seen.unknown_count() {
            0 | 1 => KlondikeCoach::default().solve(&seen.table, &mut Within::quietly(control)),
            _ => Err(Unsolved::Limit),
        };
        if let Ok(mut line) = solved {
            let unseen = line.moves.iter().scan(seen.clone(), |seen, &mv| seen.after(mv).map(|after| *seen = after));
            line.moves.truncate(unseen.count() + 1);
            return Ok(Advice { moves: line.moves, odds: Odds::WON, rival: None });
        }
        let known = steady(Known::of(seen));
        let mut ranking = Ranking::new(Network::for_talon(known.talon), known.is_for_money);
        ranking.add_plans(&known, false);
        let is_rival = |best: &Candidate, other: &Candidate| best.first_step() != other.first_step();
        ranking.settle(self.effort, is_rival, self.threads, control)?;
        let best = &ranking.candidates[0];
        let rival = ranking.candidates.iter().find(|other| is_rival(best, other)).map(|it| Rival {
            first: it.first_step().map(|step| (cards::card(step.card), step.goes_home)),
            stops: matches!(it.end, End::Rests(_)),
            odds: it.odds.with_lookahead(&known),
        });
        let mut odds = ranking.odds().with_lookahead(&known);
        if solved == Err(Unsolved::Impossible) {
            (odds.chance, odds.proof) = (0.0, Some(false));
        }
        Ok(Advice { moves: line::moves(seen, best).ok_or(Unsolved::Limit)?, odds, rival })
    }

    /// Weighs a legal move and the best plans with the same effort.
    pub(crate) fn judge(&self, seen: &Seen, mv: Move, control: &mut dyn Control) -> Result<Appraisal, Unsolved> {
        let known = steady(Known::of(seen));
        let network = Network::for_talon(known.talon);
        let mut ranking = Ranking::new(network, known.is_for_money);
        // The played plans come first, so that they keep their place among equals.
        match (seen.after(mv), prospect_of(Known::of(seen), mv)) {
            (Some(after), _) => ranking.add_plans(&steady(Known::of(&after)), true),
            (None, prospect) => {
                let prospect = prospect.ok_or(Unsolved::Limit)?;
                let (end, odds) = (End::Shows(prospect), estimate(network, &prospect));
                ranking.candidates.push(Candidate { stages: Vec::new(), end, odds, is_played: true });
            }
        }
        ranking.add_plans(&known, false);
        ranking.settle(self.effort, |_, other| other.is_played, self.threads, control)?;
        let best = &ranking.candidates[0];
        let played = ranking.candidates.iter().find(|it| it.is_played).ok_or(Unsolved::Limit)?.odds;
        let better = match best.odds == Odds::WON {
            _ if best.is_played => Vec::new(),
            true => self.advise(seen, control)?.moves,
            false => line::moves(seen, best).ok_or(Unsolved::Limit)?,
        };
        let [best, played] = [best.odds, played].map(|odds| odds.with_lookahead(&known));
        Ok(Appraisal { best, played, better })
    }
}
