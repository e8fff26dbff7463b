//! Sudoku's own properties.

use crate::{Level, Recipe, Shape, Size, Symmetry};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Sudoku's own properties.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Properties {
    /// # Level
    /// How hard a new puzzle is.
    pub level: Level,
    /// # Size
    /// The size of a new puzzle.
    pub size: Size,
    /// # Layout
    /// The houses and constraints of a new puzzle, besides its rows and columns.
    pub layout: Shape,
    /// # Own houses
    /// More houses for a new puzzle, such as `house r2c2-r4c4 cage 10 r1c1 r1c2`.
    pub houses: String,
    /// # Symmetry
    /// How a new puzzle's givens are arranged.
    pub symmetry: Symmetry,
    /// # Candidates
    /// Which cells show the digits that could go in them.
    pub candidates: Candidates,
    /// # Pencil marks
    /// Whether pencil marks stand together in the centre of a cell, or each in its place in a small grid.
    pub marks: Marks,
    /// # Mark clashes
    /// When digits that break a rule are marked.
    pub clashes: Clashes,
}

impl Properties {
    pub(crate) fn recipe(&self) -> Recipe {
        let Self { level, symmetry, size, layout: shape, .. } = *self;
        Recipe { level, symmetry, size, shape, houses: self.houses.clone() }
    }
}

/// Which cells show their candidates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Candidates {
    /// No cell.
    None,
    /// The cell under the pointer or the cursor.
    #[default]
    Cursor,
    /// Every empty cell.
    All,
}

/// When clashes are marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Clashes {
    /// As soon as a digit is written.
    #[default]
    AtOnce,
    /// Only when the grid is full.
    WhenFull,
}

/// How pencil marks are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Marks {
    /// Together, in the centre.
    #[default]
    Centre,
    /// Each in its place, unless the cell has corner marks.
    Grid,
}
