//! The techniques by name, for drills and for puzzles made to order.

use parlor_core::Invalid;
use parlor_core::text;
use std::str::FromStr;

/// A technique, as [`Step::technique`](crate::Step::technique) names it. It is read in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topic {
    pub(crate) name: &'static str,
    /// The least rating of the ladder's rung that finds it, or of one above.
    pub(crate) cap: u8,
}

const CAPS: &[(u8, &[&str])] = &[
    (10, &["Last cell"]),
    (12, &["Hidden single"]),
    (15, &["Cage combinations", "Thermometer", "Arrow", "White dot", "Black dot", "Sandwich"]),
    (17, &["Direct pointing", "Direct claiming"]),
    (20, &["Direct hidden pair"]),
    (23, &["Naked single"]),
    (25, &["Direct hidden triple"]),
    (26, &["Pointing", "Claiming"]),
    (28, &["Cage pointing"]),
    (30, &["Naked pair", "Innies and outies"]),
    (32, &["X-wing"]),
    (34, &["Hidden pair"]),
    (36, &["Naked triple"]),
    (38, &["Swordfish"]),
    (40, &["Hidden triple", "Skyscraper", "Two-string kite", "Turbot fish", "Grouped turbot fish"]),
    (42, &["XY-wing", "XYZ-wing"]),
    (45, &["Unique rectangle", "Unique loop"]),
    (46, &["Short contradiction"]),
    (50, &["Naked quad"]),
    (52, &["Jellyfish"]),
    (54, &["Hidden quad", "Three strong links"]),
    (55, &["WXYZ-wing"]),
    (56, &["BUG"]),
    (58, &["Four strong links"]),
    (62, &["VWXYZ-wing"]),
    (66, &["UVWXYZ-wing", "X-chain", "X-cycle", "XY-chain", "XY-cycle", "Alternating chain", "Alternating loop"]),
    (70, &["Constraint chain"]),
    (75, &["TUVWXYZ-wing", "Nishio"]),
    (80, &["Cell forcing chains", "Region forcing chains"]),
    (85, &["Dynamic contradiction chain", "Dynamic double chain"]),
    (85, &["Dynamic cell forcing chains", "Dynamic region forcing chains"]),
    (u8::MAX, &["Dynamic chain plus", "Nested forcing chain", "Chain with cases", "Brute force"]),
];

impl Topic {
    /// Every technique, the easiest first.
    pub fn all() -> impl Iterator<Item = Self> {
        CAPS.iter().flat_map(|&(cap, names)| names.iter().map(move |&name| Self { name, cap }))
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl FromStr for Topic {
    type Err = Invalid;

    fn from_str(written: &str) -> Result<Self, Invalid> {
        let letters = |name: &str| name.replace([' ', '-', '_'], "").to_lowercase();
        Self::all().find(|topic| letters(topic.name) == letters(written)).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(Self::name).collect();
            Invalid::new(format!("{} is no technique. These are: {}", text::quote(written), names.join(", ")))
        })
    }
}
