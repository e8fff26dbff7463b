//! Finesse: putting each piece in its place with the fewest keys.

use crate::{Field, Place, Step};

/// A held key that takes the piece to the wall is one press.
const PRESSES: [Step; 6] =
    [Step::Left, Step::Right, Step::FarLeft, Step::FarRight, Step::Clockwise, Step::Anticlockwise];

/// The record has no way to tell a tap from a repeat, so the keys are counted as they come.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Finesse {
    presses: u32,
    /// A piece that was lowered may be a tuck or a spin, which needs more keys.
    was_lowered: bool,
    pub faults: u32,
}

impl Finesse {
    pub fn press(&mut self, step: Step) {
        match step {
            Step::Down | Step::Sonic => self.was_lowered = true,
            Step::Drop | Step::Hold => {}
            _ => self.presses += 1,
        }
    }

    /// The piece has locked there, or gone to the hold. Each key too many is a fault.
    pub fn end_piece(&mut self, place: Option<Place>) {
        let least = place.filter(|_| !self.was_lowered && self.presses > 0).and_then(fewest_presses);
        *self = Self { faults: self.faults + least.map_or(0, |it| self.presses.saturating_sub(it)), ..Self::default() };
    }
}

/// How many keys bring a new piece over these columns in this shape, in an empty well.
fn fewest_presses(goal: Place) -> Option<u32> {
    let field = Field::default();
    let outline = |place: Place| place.cells().map(|(x, y)| (x, y - place.bottom()));
    let mut reached = vec![field.spawn(goal.piece)?];
    for presses in 0..5 {
        if reached.iter().any(|&place| outline(place) == outline(goal)) {
            return Some(presses);
        }
        let onward = |&place: &Place| PRESSES.map(|step| step.applied(&field, place).map(|(there, _)| there));
        reached = reached.iter().flat_map(onward).flatten().collect();
    }
    None
}

#[test]
fn every_key_too_many_is_a_fault() {
    use crate::{Facing, Piece};
    let at_the_wall = Place::new(Piece::T, Facing::North, 1, 0);
    assert_eq!(fewest_presses(at_the_wall), Some(1));
    assert_eq!(fewest_presses(Place::new(Piece::T, Facing::North, 2, 0)), Some(2));
    assert_eq!(fewest_presses(Place::new(Piece::T, Facing::East, 0, 1)), Some(2));
    let mut finesse = Finesse::default();
    for steps in [&[Step::Left; 3][..], &[Step::Left], &[Step::Down, Step::Left, Step::Left]] {
        steps.iter().for_each(|&step| finesse.press(step));
        finesse.end_piece(Some(at_the_wall));
        assert_eq!(finesse.faults, 2);
    }
}
