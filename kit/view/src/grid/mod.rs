//! Any board of squares, drawn from one function of a cell.
//!
//! A game says what is on each [`Place`]. [`GridView`] then makes the scene, the terminal drawing and the plain text,
//! with the targets, the cursor, the coordinates and the spoken labels. A target's id is its place, such as `b2`.

mod scene;
#[cfg(feature = "terminal")]
mod terminal;

pub use scene::sheet;

use parlor_rules::{Cause, Illegal};
use std::fmt::{self, Display};

/// As many columns as there are letters.
const MAX_SIDE: usize = 26;

/// A square, written as its column's letter and its row from the top: `b2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// From the left, counted from 0.
    pub column: usize,
    /// From the top, counted from 0.
    pub row: usize,
}

fn letter(column: usize) -> char {
    ('a'..='z').nth(column).unwrap_or('?')
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", letter(self.column), self.row + 1)
    }
}

impl std::str::FromStr for Place {
    type Err = Illegal;

    fn from_str(written: &str) -> Result<Self, Illegal> {
        let column = ('a'..='z').position(|letter| written.starts_with([letter, letter.to_ascii_uppercase()]));
        match (column, written.get(1..).and_then(|digits| digits.trim().parse::<usize>().ok())) {
            (Some(column), Some(row @ 1..=MAX_SIDE)) => Ok(Self { column, row: row - 1 }),
            _ => {
                let words = format!("{} is not a square such as b2.", parlor_text::quote(written));
                Err(Cause::UNREADABLE_MOVE.illegal(words))
            }
        }
    }
}

/// How a token is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Glyph {
    /// Two crossed strokes.
    Cross,
    /// An open circle.
    Ring,
    /// A filled circle.
    Disc,
    /// The token's own sign, as text.
    Sign,
}

/// Something that stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    glyph: Glyph,
    color: &'static str,
    sign: char,
    name: &'static str,
}

impl Token {
    /// A glyph in the colour of a swatch. Plain text shows its `sign`, and a screen reader says its `name`.
    pub const fn new(glyph: Glyph, color: &'static str, sign: char, name: &'static str) -> Self {
        Self { glyph, color, sign, name }
    }
}

/// A few words on an empty square, such as what the coach thinks of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    lines: [String; 2],
    short: String,
    color: &'static str,
}

impl Caption {
    /// Two lines in the colour of a swatch, and the two or three characters that a small square has room for.
    pub fn new(lines: [String; 2], short: String, color: &'static str) -> Self {
        Self { lines, short, color }
    }
}

impl Display for Caption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines.join(" "))
    }
}

/// What a square shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    token: Option<Token>,
    preview: Option<Token>,
    caption: Option<Caption>,
    is_dotted: bool,
    is_last: bool,
}

impl Cell {
    /// A square with this token on it, or with none.
    pub fn new(token: Option<Token>) -> Self {
        Self { token, ..Self::default() }
    }

    /// Shows faintly, while the pointer is over an empty square, what a click would put there.
    #[must_use]
    pub fn preview(self, preview: Option<Token>) -> Self {
        Self { preview, ..self }
    }

    /// Writes on an empty square.
    #[must_use]
    pub fn caption(self, caption: Option<Caption>) -> Self {
        Self { caption, ..self }
    }

    /// Marks an empty square as one that can be played, in a game where most cannot.
    #[must_use]
    pub fn dotted(self, is_dotted: bool) -> Self {
        Self { is_dotted, ..self }
    }

    /// Marks the square of the last move.
    #[must_use]
    pub fn last(self, is_last: bool) -> Self {
        Self { is_last, ..self }
    }

    fn spoken(&self) -> String {
        match (self.token, &self.caption) {
            (Some(token), _) => token.name.into(),
            (None, Some(caption)) => format!("empty, {caption}"),
            (None, None) if self.is_dotted => "empty, playable".into(),
            (None, None) => "empty".into(),
        }
    }
}

/// A board of squares as it looks now. `Component::grid_view` makes one that knows what the player points at.
#[derive(Clone, Debug)]
pub struct GridView {
    columns: usize,
    rows: usize,
    cells: Vec<(Place, Cell)>,
    ground: Option<&'static str>,
    strike: Option<[Place; 2]>,
    #[cfg_attr(not(feature = "terminal"), expect(dead_code, reason = "a page draws the cursor itself"))]
    cursor: Option<Place>,
    hover: Option<Place>,
    hinted: Vec<Place>,
}

impl GridView {
    /// A board of 1 to 26 columns and rows.
    pub fn new(columns: usize, rows: usize, cell: impl Fn(Place) -> Cell) -> Self {
        let [columns, rows] = [columns, rows].map(|count| count.clamp(1, MAX_SIDE));
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| Place { column, row }));
        let cells = places.map(|place| (place, cell(place))).collect();
        Self { columns, rows, cells, ground: None, strike: None, cursor: None, hover: None, hinted: Vec::new() }
    }

    /// Shows the targets that the keyboard cursor, the pointer and a hint are on.
    #[must_use]
    pub fn pointed_at(self, cursor: Option<&str>, hover: Option<&str>, hinted: &[String]) -> Self {
        let [cursor, hover] = [cursor, hover].map(|target| target?.parse().ok());
        Self { cursor, hover, hinted: hinted.iter().filter_map(|target| target.parse().ok()).collect(), ..self }
    }

    /// Gives the squares the colour of a swatch, in place of the theme's.
    #[must_use]
    pub fn on(self, ground: &'static str) -> Self {
        Self { ground: Some(ground), ..self }
    }

    /// Strikes through a straight run of squares, given by its ends, such as the row that won.
    #[must_use]
    pub fn struck(self, strike: Option<[Place; 2]>) -> Self {
        Self { strike, ..self }
    }

    /// The board as plain lines under its columns' letters, and then a line for each caption.
    pub fn text(&self) -> String {
        let line = |name: &dyn Display, signs: &mut dyn Iterator<Item = char>| {
            signs.fold(format!("{name:>2}"), |line, sign| format!("{line} {sign}"))
        };
        let sign =
            |(_, cell): &(Place, Cell)| cell.token.map_or(if cell.is_dotted { '*' } else { '.' }, |token| token.sign);
        let mut lines = vec![line(&"", &mut (0..self.columns).map(letter))];
        lines.extend(
            (1..).zip(self.cells.chunks(self.columns)).map(|(row, cells)| line(&row, &mut cells.iter().map(sign))),
        );
        lines
            .extend(self.cells.iter().filter_map(|(place, cell)| Some(format!("{place}: {}", cell.caption.as_ref()?))));
        lines.join("\n")
    }
}

#[test]
fn a_board_that_is_not_square_is_written_and_spoken() {
    let stone = Token::new(Glyph::Disc, "ink", 'B', "Black");
    let cell = |place: Place| Cell::new((place.column == 2).then_some(stone)).dotted(place.row == 1);
    let view = GridView::new(3, 2, cell);
    assert_eq!(view.text(), "   a b c\n 1 . . B\n 2 * * B");
    let scene = view.scene();
    let labels: Vec<_> = scene.targets[2..4].iter().map(|target| &target.label).collect();
    assert_eq!(labels, ["c1: Black", "a2: empty, playable"]);
    assert!(scene.width > scene.height);
}
