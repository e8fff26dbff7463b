//! The ways of choosing the next piece.
//!
//! A save holds only the seed of its endless queue, so what each of these deals from a seed must never change.

use crate::Piece;
use parlor_core::Random;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Chooses pieces.
pub(crate) trait Randomizer {
    /// The next piece.
    fn draw(&mut self, random: &mut Random) -> Piece;
}

/// A way of choosing pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Dealing {
    /// All seven in a random order, again and again.
    #[default]
    Bag,
    /// Any piece at any time.
    Uniform,
    /// Repeats are rare.
    Nes,
    /// The last four pieces are avoided.
    Tgm,
}

fn any(random: &mut Random) -> Piece {
    Piece::ALL[random.below(7) as usize]
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Uniform;

impl Randomizer for Uniform {
    fn draw(&mut self, random: &mut Random) -> Piece {
        any(random)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bag {
    pieces: [Piece; 7],
    dealt: usize,
}

impl Randomizer for Bag {
    fn draw(&mut self, random: &mut Random) -> Piece {
        if self.dealt == 0 {
            random.shuffle(&mut self.pieces);
        }
        let piece = self.pieces[self.dealt];
        self.dealt = (self.dealt + 1) % 7;
        piece
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Nes(Option<Piece>);

impl Randomizer for Nes {
    fn draw(&mut self, random: &mut Random) -> Piece {
        let first = Piece::ALL.get(random.below(8) as usize).copied().filter(|&piece| Some(piece) != self.0);
        *self.0.insert(first.unwrap_or_else(|| any(random)))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tgm(Option<[Piece; 4]>);

impl Randomizer for Tgm {
    fn draw(&mut self, random: &mut Random) -> Piece {
        const DRAWS: usize = 4;
        let piece = match self.0 {
            None => [Piece::I, Piece::T, Piece::J, Piece::L][random.below(4) as usize],
            Some(history) => {
                let fresh = (1..DRAWS).map(|_| any(random)).find(|piece| !history.contains(piece));
                fresh.unwrap_or_else(|| any(random))
            }
        };
        let [last, second, third, _] = self.0.unwrap_or([Piece::Z; 4]);
        self.0 = Some([piece, last, second, third]);
        piece
    }
}

/// Any of the four, without a box, so that a well owns no heap.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Dealer {
    Bag(Bag),
    Uniform(Uniform),
    Nes(Nes),
    Tgm(Tgm),
}

impl Dealer {
    pub fn new(dealing: Dealing) -> Self {
        match dealing {
            Dealing::Bag => Self::Bag(Bag { pieces: Piece::ALL, dealt: 0 }),
            Dealing::Uniform => Self::Uniform(Uniform),
            Dealing::Nes => Self::Nes(Nes(None)),
            Dealing::Tgm => Self::Tgm(Tgm(None)),
        }
    }
}

impl Randomizer for Dealer {
    fn draw(&mut self, random: &mut Random) -> Piece {
        match self {
            Self::Bag(bag) => bag.draw(random),
            Self::Uniform(uniform) => uniform.draw(random),
            Self::Nes(nes) => nes.draw(random),
            Self::Tgm(tgm) => tgm.draw(random),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dealt(dealing: Dealing, seed: u64, count: usize) -> Vec<Piece> {
        let (mut randomizer, mut random) = (Dealer::new(dealing), Random::new(seed));
        (0..count).map(|_| randomizer.draw(&mut random)).collect()
    }

    #[test]
    fn randomizers_repeat_pieces_as_often_as_they_should() {
        for (dealing, expected) in [
            (Dealing::Uniform, 3800..4200),
            (Dealing::Nes, 900..1100),
            (Dealing::Tgm, 550..850),
            (Dealing::Bag, 480..660),
        ] {
            let repeats = dealt(dealing, 1, 28_000).windows(2).filter(|pair| pair[0] == pair[1]).count();
            assert!(expected.contains(&repeats), "{dealing:?}: {repeats}");
        }
        assert!(dealt(Dealing::Bag, 2, 700).chunks(7).all(|bag| Piece::ALL.iter().all(|piece| bag.contains(piece))));
        assert!((0..200).all(|seed| !matches!(dealt(Dealing::Tgm, seed, 1)[0], Piece::S | Piece::Z | Piece::O)));
    }

    /// Saves hold only the seed of the queue.
    #[test]
    fn what_a_seed_deals_never_changes() {
        let letters = |dealing| dealt(dealing, 2024, 21).into_iter().map(Piece::letter).collect::<String>();
        assert_eq!(
            [Dealing::Bag, Dealing::Uniform, Dealing::Nes, Dealing::Tgm].map(letters),
            ["LJTSIOZJTSOLZIIOLZTJS", "ZOOJZLZJIIOTTITISOLZL", "JTOLJZLIOTSITIZOLZLZO", "JOLITISOLZISLJSOISZLT"]
        );
    }
}
