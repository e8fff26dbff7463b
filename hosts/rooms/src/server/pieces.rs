//! A scene's JSON, told in terms of the scene before.
//!
//! The text is cut at every `{`, so that a piece is about one node. Only a hash of each piece is kept, since a server
//! has thousands of guests.

use serde::Serialize;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

const CUT: char = '{';

#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(super) enum Stretch<'a> {
    /// One or more pieces, with the cuts between them.
    New(&'a str),
    /// The pieces of the last text from the first index up to the second.
    Kept(usize, usize),
}

/// What is remembered of the last text.
#[derive(Default)]
pub(super) struct Pieces {
    hasher: RandomState,
    hashes: Box<[u64]>,
}

impl Pieces {
    /// The stretches that make up `text`, which becomes the last text.
    pub fn tell<'a>(&mut self, text: &'a str) -> Vec<Stretch<'a>> {
        let hashes = text.split(CUT).map(|piece| self.hasher.hash_one(piece)).collect();
        let before = std::mem::replace(&mut self.hashes, hashes);
        let places: HashMap<u64, usize> = before.iter().copied().zip(0..).collect();
        let (mut stretches, mut start) = (Vec::new(), 0);
        for (piece, hash) in text.split(CUT).zip(&self.hashes) {
            match (stretches.last_mut(), places.get(hash)) {
                (Some(Stretch::Kept(_, end)), _) if before.get(*end) == Some(hash) => *end += 1,
                (_, Some(&place)) => stretches.push(Stretch::Kept(place, place + 1)),
                (Some(Stretch::New(new)), None) => *new = &text[start - 1 - new.len()..start + piece.len()],
                (_, None) => stretches.push(Stretch::New(piece)),
            }
            start += piece.len() + 1;
        }
        stretches
    }
}

#[cfg(test)]
mod tests {
    use super::Stretch::{Kept, New};
    use super::*;
    use parlor_core::Random;

    #[test]
    fn only_what_has_changed_is_spelt_out() {
        let mut pieces = Pieces::default();
        assert_eq!(pieces.tell("[{a},{b},{c}]"), [New("[{a},{b},{c}]")]);
        assert_eq!(pieces.tell("[{a},{b},{c}]"), [Kept(0, 4)]);
        assert_eq!(pieces.tell("[{x},{y},{b},{c}]"), [Kept(0, 1), New("x},{y},"), Kept(2, 4)]);
    }

    #[test]
    fn the_stretches_always_make_up_the_text() {
        let (mut random, mut pieces, mut last) = (Random::new(1), Pieces::default(), String::new());
        for _ in 0..2000 {
            let letters = ['{', '{', 'a', '♞', '"'];
            let text: String = (0..random.below(30)).map(|_| letters[random.below(5) as usize]).collect();
            let before: Vec<_> = last.split(CUT).collect();
            let spelt = pieces.tell(&text).into_iter().map(|stretch| match stretch {
                New(new) => new.to_owned(),
                Kept(start, end) => before[start..end].join("{"),
            });
            assert_eq!(spelt.collect::<Vec<_>>().join("{"), text);
            last = text;
        }
    }
}
