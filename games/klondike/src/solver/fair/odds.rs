//! What a position or a plan is worth.

use super::known::Known;

/// The networks know their own games, which look no further than the next card. Looking further multiplies the odds of
/// a win by about 1 and this much for each face-down card, where the order of the stock matters.
const GAIN_BY_CARD: f32 = 0.013;

/// What a player can expect who follows the [`Adviser`](crate::Adviser).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The chance of a win, from 0 to 1.
    pub chance: f32,
    /// How many cards are at home in the end, on average.
    pub cards: f32,
    /// Whether the game is won, where that is proved for every arrangement of the unseen cards.
    pub proof: Option<bool>,
}

impl Odds {
    pub(crate) const WON: Self = Self { chance: 1.0, cards: 52.0, proof: Some(true) };

    pub(crate) fn lost(cards: u32) -> Self {
        Self { chance: 0.0, cards: cards as f32, proof: Some(false) }
    }

    /// What the player is after, from 0 to about 1. Cards at home also tell hopeless plans apart.
    pub(super) fn worth(&self, is_for_money: bool) -> f32 {
        let (share, proved) = (self.cards / 52.0, f32::from(self.proof == Some(true)));
        proved / 100.0 + if is_for_money { share } else { self.chance + share / 100.0 }
    }

    /// The same for a player who also looks ahead at each later choice.
    pub(super) fn with_lookahead(self, known: &Known) -> Self {
        let face_down: u8 = if known.talon.is_reserve() { 0 } else { known.face_down.iter().sum() };
        let wins = self.chance * (1.0 + GAIN_BY_CARD * f32::from(face_down));
        Self { chance: wins / (wins + (1.0 - self.chance)), ..self }
    }

    pub(super) fn mean(cases: &[Self], is_every_case: bool) -> Self {
        let mean = |part: fn(&Self) -> f32| cases.iter().map(part).sum::<f32>() / cases.len() as f32;
        let proof = cases[0].proof.filter(|_| is_every_case && cases.iter().all(|it| it.proof == cases[0].proof));
        Self { chance: mean(|it| it.chance), cards: mean(|it| it.cards), proof }
    }
}
