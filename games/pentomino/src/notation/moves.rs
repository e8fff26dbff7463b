//! Squares (`c2`), placements (`F3 c2`) and moves.

use crate::{Move, Piece, Placement, Puzzle, Square, Trail};
use parlor_core::{Cause, Illegal, text};
use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

impl Display for Square {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (self.x, self.y) {
            (0..26, 0..) => write!(f, "{}{}", char::from(b'a' + self.x as u8), self.y + 1),
            (x, y) => write!(f, "({x}, {y})"),
        }
    }
}

/// A letter, and the number after it if there is one.
fn letter_and_number(word: &str) -> Option<(char, Option<u8>)> {
    let letter = word.chars().next().filter(char::is_ascii_alphabetic)?.to_ascii_lowercase();
    match &word[1..] {
        "" => Some((letter, None)),
        digits => Some((letter, Some(digits.parse().ok()?))),
    }
}

impl FromStr for Square {
    type Err = Illegal;

    fn from_str(word: &str) -> Result<Self, Illegal> {
        match letter_and_number(word) {
            Some((column, Some(row @ 1..))) => Ok(Self::new((column as u8 - b'a').into(), (row - 1).into())),
            _ => Err(Cause::UNREADABLE_MOVE.illegal(format!("{} is not a square such as c2.", text::quote(word)))),
        }
    }
}

impl Display for Placement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} {}", self.piece, self.orientation, self.at)
    }
}

fn not_a_move() -> Illegal {
    Cause::UNREADABLE_MOVE
        .illegal("Give a piece, its orientation and a square, such as F3 c2; or five squares; or remove F.")
}

fn placement(words: &[&str]) -> Result<Placement, Illegal> {
    let (piece, orientation, square) = match *words {
        [piece, square] => {
            let (letter, orientation) = letter_and_number(piece).ok_or_else(not_a_move)?;
            (letter.to_string().parse()?, orientation.unwrap_or(0), square)
        }
        [piece, orientation, square] => {
            let orientation = orientation.parse().map_err(|_| not_a_move())?;
            (piece.parse()?, orientation, square)
        }
        [_, _, _, _, _] => {
            let squares = words.iter().map(|word| word.parse()).collect::<Result<Vec<_>, _>>()?;
            return Placement::covering(&squares)
                .ok_or_else(|| Cause::UNREADABLE_MOVE.illegal("Those squares do not make a pentomino."));
        }
        _ => return Err(not_a_move()),
    };
    Placement::new(piece, orientation.into(), square.parse()?)
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).collect()
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(placement) => placement.fmt(f),
            Self::Shift(placement) => write!(f, "move {placement}"),
            Self::Remove(piece) => write!(f, "remove {piece}"),
            Self::Clear => f.write_str("clear"),
            Self::Search(trail) => {
                f.write_str("search")?;
                trail.lifted.iter().try_for_each(|piece| write!(f, " lift {piece}"))?;
                trail.laid.iter().try_for_each(|placement| write!(f, " {placement}"))?;
                trail.tried.iter().try_for_each(|placement| write!(f, " after {placement}"))?;
                trail.barred.iter().try_for_each(|placement| write!(f, " never {placement}"))
            }
        }
    }
}

fn trail(mut words: &[&str]) -> Result<Trail, Illegal> {
    let mut trail = Trail::default();
    loop {
        match *words {
            [] => return Ok(trail),
            ["lift", piece, ..] => trail.lifted.push(piece.parse()?),
            ["after", piece, square, ..] => trail.tried = Some(placement(&[piece, square])?),
            ["never", piece, square, ..] => trail.barred = Some(placement(&[piece, square])?),
            [piece, square, ..] => trail.laid.push(placement(&[piece, square])?),
            [_] => return Err(not_a_move()),
        }
        words = &words[if matches!(words[0], "after" | "never") { 3 } else { 2 }..];
    }
}

impl FromStr for Move {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        match &words(&text.to_ascii_lowercase())[..] {
            ["clear"] => Ok(Self::Clear),
            ["remove", piece] => piece.parse().map(Self::Remove),
            ["move", rest @ ..] => placement(rest).map(Self::Shift),
            ["search", rest @ ..] => trail(rest).map(Self::Search),
            all => placement(all).map(Self::Place),
        }
    }
}

/// Reads a move, where a piece to remove may be named by one of its squares.
pub(crate) fn read_move(puzzle: &Puzzle, text: &str) -> Result<Move, Illegal> {
    match words(text)[..] {
        [verb, square] if verb.eq_ignore_ascii_case("remove") && square.len() > 1 => {
            puzzle.piece_at(square.parse()?).map(Move::Remove)
        }
        _ => text.parse(),
    }
}

impl Puzzle {
    /// The piece on a square that a person or a program named.
    pub(crate) fn piece_at(&self, square: Square) -> Result<Piece, Illegal> {
        match self.covering(square) {
            Some(placement) => Ok(placement.piece),
            None if self.board().contains(square) => {
                Err(Cause::NOTHING_THERE.illegal(format!("There is no piece on {square}.")))
            }
            None => Err(Cause::OFF_BOARD.illegal("That square is off the board.")),
        }
    }
}
