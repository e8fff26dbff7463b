//! Who has which seat.

use super::Verdict;
use crate::Entry;
use parlor_core::{Cause, Invalid, text};
use serde::{Deserialize, Serialize};

const MAX_NAME: usize = 24;
const MAX_RENAMES: u32 = 20;

/// Who is connected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    /// A bit for each player's number.
    pub players: u32,
    pub watchers: usize,
}

impl Presence {
    pub fn of(player: Option<usize>) -> Self {
        Self { players: player.map_or(0, |player| 1 << player), watchers: usize::from(player.is_none()) }
    }

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self { players: self.players | other.players, watchers: self.watchers.saturating_add(other.watchers) }
    }
}

#[derive(Clone)]
struct Sitter {
    /// The order of arrival.
    player: usize,
    name: String,
    key: String,
    renames: u32,
    /// From the room's earlier games.
    half_points: u32,
}

pub(super) struct Seating(Vec<Option<Sitter>>);

/// A name as it is kept, for the player of this number.
pub(super) fn name(wanted: Option<&str>, player: usize) -> Result<String, Invalid> {
    let wanted = text::printable(wanted.unwrap_or_default()).split_whitespace().collect::<Vec<_>>().join(" ");
    match wanted.chars().count() {
        0 => Ok(format!("Player {}", player + 1)),
        1..=MAX_NAME => Ok(wanted),
        _ => Err(Cause::OVER_LIMIT.invalid(format!("name: it has at most {MAX_NAME} characters"))),
    }
}

impl Seating {
    pub fn new(seats: usize) -> Self {
        Self(vec![None; seats])
    }

    fn sitter(&self, seat: usize) -> Option<&Sitter> {
        self.0.get(seat)?.as_ref()
    }

    pub fn taken(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&seat| self.sitter(seat).is_some())
    }

    pub fn count(&self) -> usize {
        self.taken().count()
    }

    pub fn free_seat(&self) -> Option<usize> {
        self.0.iter().position(Option::is_none)
    }

    pub fn seat_of(&self, player: Option<usize>) -> Option<usize> {
        self.taken().find(|&seat| self.sitter(seat).map(|sitter| sitter.player) == player)
    }

    pub fn player_with(&self, key: &str) -> Option<usize> {
        self.0.iter().flatten().find(|sitter| sitter.key == key).map(|sitter| sitter.player)
    }

    pub fn name(&self, seat: usize) -> &str {
        self.sitter(seat).map_or("", |sitter| &sitter.name)
    }

    pub fn half_points(&self, seat: usize) -> u32 {
        self.sitter(seat).map_or(0, |sitter| sitter.half_points)
    }

    pub fn is_connected(&self, seat: usize, presence: Presence) -> bool {
        self.sitter(seat).is_some_and(|sitter| presence.players >> sitter.player & 1 == 1)
    }

    pub fn sit(&mut self, seat: usize, name: String, key: String) -> Result<(), Invalid> {
        let player = self.count();
        let place = self.0.get_mut(seat).filter(|place| place.is_none());
        *place.ok_or_else(|| Invalid::new("the seat is not free"))? =
            Some(Sitter { player, name, key, renames: 0, half_points: 0 });
        Ok(())
    }

    pub fn rename(&self, seat: usize, wanted: &str) -> Result<Verdict, Invalid> {
        let sitter = self.sitter(seat).ok_or_else(|| Invalid::new("the seat is free"))?;
        match name(Some(wanted), sitter.player)? {
            name if name == sitter.name => Ok(Verdict::Done),
            name if sitter.renames < MAX_RENAMES => Ok(Verdict::Store(Entry::Renamed { seat, name })),
            _ => Err(Cause::OVER_LIMIT.invalid(format!("A player changes names at most {MAX_RENAMES} times."))),
        }
    }

    pub fn call(&mut self, seat: usize, name: String) -> Result<(), Invalid> {
        let sitter = self.0.get_mut(seat).and_then(Option::as_mut).ok_or_else(|| Invalid::new("the seat is free"))?;
        (sitter.name, sitter.renames) = (name, sitter.renames + 1);
        Ok(())
    }

    /// Adds a game's result to the points, and lets the two players change seats.
    pub fn change_ends(&mut self, half_points: [u32; 2]) {
        self.0.iter_mut().flatten().zip(half_points).for_each(|(sitter, won)| sitter.half_points += won);
        self.0.reverse();
    }
}
