//! The colours and style classes that every display shares.

use crate::Color;
use crate::scene::Node;
use serde::Serialize;

/// A named colour, in the light theme and in the dark one.
///
/// A style sheet uses it as `var(--NAME)`, a terminal view asks for it by name, and a page may replace it by
/// setting `--parlor-NAME`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Swatch {
    name: &'static str,
    light: Color,
    dark: Color,
}

impl Swatch {
    /// A swatch from two `0xrrggbb` values.
    pub const fn new(name: &'static str, light: u32, dark: u32) -> Self {
        Self { name, light: Color::hex(light), dark: Color::hex(dark) }
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its colour in one theme.
    pub fn color(&self, dark: bool) -> Color {
        if dark { self.dark } else { self.light }
    }
}

/// The colours of every game.
#[doc(hidden)]
pub const PALETTE: &[Swatch] = &[
    Swatch::new("back", 0xf6f1e7, 0x14181d),
    Swatch::new("surface", 0xfffdf8, 0x1d232b),
    Swatch::new("raised", 0xece5d6, 0x29313b),
    Swatch::new("line", 0xd2c8b4, 0x3c4754),
    Swatch::new("frame", 0x5b5344, 0x8b98a8),
    Swatch::new("ink", 0x25221c, 0xe9e6df),
    Swatch::new("muted", 0x686050, 0x9ba6b2),
    Swatch::new("accent", 0x0b6b5d, 0x55d3b9),
    Swatch::new("accent-soft", 0xc6e8de, 0x1b4a44),
    Swatch::new("on-accent", 0xffffff, 0x0b1d1a),
    Swatch::new("hint", 0x8a5a00, 0xf0bf5a),
    Swatch::new("hint-soft", 0xfbe7b0, 0x4a3c1a),
    Swatch::new("good", 0x24702f, 0x7fd48a),
    Swatch::new("bad", 0xb3261e, 0xff8f85),
    Swatch::new("bad-soft", 0xfbdcd7, 0x50262a),
];

/// The rules that come before every game's own style sheet.
#[doc(hidden)]
pub const BASE_SHEET: &str = "\
text { fill: var(--ink); text-anchor: middle; }
.start { text-anchor: start; }
.end { text-anchor: end; }
.bold { font-weight: 700; }
.muted { fill: var(--muted); }
";

/// A drawing that a scene uses many times, such as a suit or a piece.
#[derive(Clone, Debug, Serialize)]
pub struct Symbol {
    name: String,
    nodes: Vec<Node>,
}

impl Symbol {
    /// Names a drawing.
    pub fn new(name: impl Into<String>, nodes: Vec<Node>) -> Self {
        Self { name: name.into(), nodes }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it is made of.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }
}
