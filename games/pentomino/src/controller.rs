//! The default controller: picking pieces up, turning them, and finding where they land.

use crate::piece::middle;
use crate::{DrawMode, Move, Pentomino, Piece, Placement, Square};
use parlor_core::action::Action;
use parlor_core::job::Question;
use parlor_core::panel::{Button, Tone};
use parlor_core::property::Bounded;
use parlor_core::{Cause, Component, Gesture, Illegal, Refusal, Rules};

type Game = Component<Pentomino>;

pub(crate) const ACTIONS: &[Action] = &[
    Action::new("rotate_right", "Rotate right", &["x"]),
    Action::new("rotate_left", "Rotate left", &["z"]),
    Action::new("flip", "Flip", &["f"]),
    Action::new("next_piece", "Take the next piece", &["d", "]"]),
    Action::new("previous_piece", "Take the piece before", &["a", "["]),
    Action::new("remove", "Put back in the tray", &["Backspace", "Delete"]),
    Action::new("continue", "Continue the search", &["c"]).solitary(),
    Action::new("clear", "Clear the board", &["C"]),
];

/// The target of the piece that is drawn alone.
pub(crate) const LONE_PIECE: &str = "piece";

/// A target of the board's scene: `c2` or `F`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spot {
    Square(Square),
    /// A piece's own place in the tray, wherever the piece is.
    Tray(Piece),
}

impl Spot {
    pub fn of(target: &str) -> Option<Self> {
        target.parse().map(Self::Square).or_else(|_| target.parse().map(Self::Tray)).ok()
    }

    fn piece(self, game: &Game) -> Option<Piece> {
        match self {
            Self::Square(square) => game.rules().covering(square).map(|placement| placement.piece),
            Self::Tray(piece) => Some(piece),
        }
    }
}

/// A piece that is picked up.
#[derive(Clone, Copy)]
pub(crate) struct Hand {
    pub piece: Piece,
    pub orientation: u8,
    /// The step from its primary square to the one that it is held by.
    pub grip: (i8, i8),
    pub from: Spot,
}

impl Hand {
    fn taking(game: &Game, from: Spot) -> Option<Self> {
        let piece = from.piece(game)?;
        let orientation = game.view.orientations[piece as usize];
        let grip = match (from, game.rules().placement(piece)) {
            (Spot::Square(held), Some(now)) if now.orientation == orientation => (held.x - now.at.x, held.y - now.at.y),
            _ => middle(piece.form(orientation)),
        };
        Some(Self { piece, orientation, grip, from })
    }

    pub fn of(game: &Game) -> Option<Self> {
        Self::taking(game, Spot::of(game.held()?)?)
    }

    /// Where the piece goes if it is let go over a square: the nearest place that covers the square and has room.
    /// With none, the place straight below the hand.
    fn landing(self, game: &Game, over: Square) -> Placement {
        let Self { piece, orientation, grip, .. } = self;
        let mut grips = piece.form(orientation);
        grips.sort_by_key(|&(x, y)| (x - grip.0).pow(2) + (y - grip.1).pow(2));
        let places = grips.map(|(x, y)| Placement { piece, orientation, at: over.step((-x, -y)) });
        places.into_iter().find(|&place| game.rules().check_room(place).is_ok()).unwrap_or(places[0])
    }
}

/// What the pointer, or else the keyboard cursor, is on.
pub(crate) fn pointed(game: &Game) -> Option<Spot> {
    Spot::of(game.hover().or(game.cursor())?)
}

/// Where the held piece would land, and whether it has room there.
pub(crate) fn preview(game: &Game) -> Option<(Placement, bool)> {
    let Spot::Square(over) = pointed(game)? else { return None };
    let landing = Hand::of(game)?.landing(game, over);
    Some((landing, game.rules().check_room(landing).is_ok()))
}

/// The placement that the coach suggests.
pub(crate) fn hinted(game: &Game) -> Option<Placement> {
    match game.hint()?.mv.parse() {
        Ok(Move::Place(placement)) => Some(placement),
        _ => None,
    }
}

/// Whether the coach points at a piece, in a clue or in the hint itself.
pub(crate) fn is_hinted(game: &Game, piece: Piece) -> bool {
    game.hinted() == [piece.to_string()] || hinted(game).is_some_and(|placement| placement.piece == piece)
}

pub(crate) fn buttons(game: &Game) -> Vec<Button> {
    let mut buttons = vec![Button::new("rotate_right", "Rotate"), Button::new("flip", "Flip")];
    if game.properties().draw_mode == DrawMode::Piece {
        buttons.push(Button::new("next_piece", "Next piece"));
    } else if game.rules().status().is_over() {
        buttons = vec![Button::new("continue", "Next solution"), Button::new("clear", "Clear")];
    } else {
        buttons.extend([Button::new("next_piece", "Next piece"), Button::new("clear", "Clear")]);
    }
    buttons
}

pub(crate) fn react(game: &mut Game, gesture: Gesture<'_>) -> Result<(), Refusal> {
    if game.properties().draw_mode == DrawMode::Piece {
        return if let Gesture::Action(action) = gesture { act_on_lone_piece(game, action) } else { Ok(()) };
    }
    match gesture {
        Gesture::Drop(from, to) => {
            if let Some((hand, to)) = Spot::of(from).and_then(|from| Hand::taking(game, from)).zip(Spot::of(to)) {
                put_down(game, hand, to)?;
            }
        }
        Gesture::Click(target) => match Spot::of(target).and_then(|spot| spot.piece(game)) {
            Some(piece) => take(game, piece)?,
            None => game.say(Tone::Plain, "Pick a piece from the tray first."),
        },
        Gesture::DoubleClick(target) => match Spot::of(target) {
            Some(Spot::Tray(piece)) if game.rules().placement(piece).is_none() => {
                reorient(game, piece, "rotate_right")?
            }
            _ => {}
        },
        Gesture::Action(action) => act(game, action)?,
        _ => {}
    }
    Ok(())
}

fn put_down(game: &mut Game, hand: Hand, to: Spot) -> Result<(), Illegal> {
    let now = game.rules().placement(hand.piece);
    match to {
        Spot::Square(over) => {
            let landing = hand.landing(game, over);
            if now == Some(landing) {
                return Ok(());
            }
            let played = game.play(if now.is_some() { Move::Shift(landing) } else { Move::Place(landing) });
            // It stays in the hand, to be turned or tried elsewhere.
            played.inspect_err(|_| _ = take(game, hand.piece))
        }
        Spot::Tray(_) if now.is_some() => game.play(Move::Remove(hand.piece)),
        Spot::Tray(other) => take(game, other),
    }
}

/// Holds a piece by its place in the tray, so that it can be put on any square, its own included.
fn take(game: &mut Game, piece: Piece) -> Result<(), Illegal> {
    if game.rules().is_fixed(piece) {
        return Err(Cause::FIXED.illegal(format!("{piece} is fixed in this challenge.")));
    }
    game.hold(Some(piece.to_string()));
    Ok(())
}

fn reoriented(piece: Piece, orientation: u8, action: &str) -> u8 {
    match action {
        "rotate_right" => piece.turn(orientation),
        "rotate_left" => (0..3).fold(orientation, |now, _| piece.turn(now)),
        "flip" => piece.flip(orientation),
        _ => orientation,
    }
}

fn reorient(game: &mut Game, piece: Piece, action: &str) -> Result<(), Illegal> {
    take(game, piece)?;
    let orientation = reoriented(piece, game.view.orientations[piece as usize], action);
    game.view.orientations[piece as usize] = orientation;
    let way = format!("way {} of {}", orientation + 1, piece.orientations());
    game.say(Tone::Plain, &format!("Holding {piece}, {way}. Pick a square to put it down."));
    Ok(())
}

/// The one of `pieces` that comes after `current`, or before it, going round at the ends.
fn beside(mut pieces: Vec<Piece>, current: Option<Piece>, forwards: bool) -> Option<Piece> {
    if !forwards {
        pieces.reverse();
    }
    let is_past = |&&piece: &&Piece| current.is_some_and(|now| if forwards { piece > now } else { piece < now });
    pieces.iter().find(is_past).or(pieces.first()).copied()
}

fn act(game: &mut Game, action: &str) -> Result<(), Illegal> {
    let held = Hand::of(game).map(|hand| hand.piece);
    let chosen =
        held.or_else(|| pointed(game)?.piece(game)).ok_or_else(|| Cause::NOTHING_THERE.illegal("Pick a piece first."));
    match action {
        "continue" => _ = game.ask(Question::Solve),
        "clear" => clear(game)?,
        "remove" if game.rules().placement(chosen.clone()?).is_none() => game.hold(None),
        "remove" => game.play(Move::Remove(chosen?))?,
        "next_piece" | "previous_piece" => {
            let next = beside(game.rules().unused(), held, action == "next_piece");
            reorient(game, next.ok_or_else(|| Cause::NOTHING_THERE.illegal("The tray is empty."))?, action)?;
            let is_on_board = matches!(game.cursor().and_then(Spot::of), Some(Spot::Square(_)));
            let has_room =
                |over| Hand::of(game).is_some_and(|hand| game.rules().check_room(hand.landing(game, over)).is_ok());
            let first = game.rules().space().squares().min_by_key(|&square| (!has_room(square), square));
            if let Some(first) = first.filter(|_| held.is_none() || !is_on_board) {
                game.set_cursor(first.to_string());
            }
        }
        _ => reorient(game, chosen?, action)?,
    }
    Ok(())
}

fn act_on_lone_piece(game: &mut Game, action: &str) -> Result<(), Refusal> {
    let mut properties = game.properties().clone();
    let (piece, orientation) = properties.lone_piece();
    if matches!(action, "next_piece" | "previous_piece") {
        properties.shape = beside(Piece::ALL.into(), Some(piece), action == "next_piece").unwrap_or(piece);
    } else {
        properties.orientation = Bounded::nearest(reoriented(piece, orientation, action).into());
    }
    Ok(game.set_properties(properties)?)
}

/// Also stops a search that has yet to lay a piece.
pub(crate) fn clear(game: &mut Component<Pentomino>) -> Result<(), Illegal> {
    if game.rules().is_clear() {
        game.abort();
        return Ok(());
    }
    game.play(Move::Clear)
}
