//! A colour as a property: checked on its way in, so that it is safe in a style sheet.

use parlor_rules::{Cause, Invalid};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A colour, written `#rrggbb`, `#rgb` or as one of the sixteen basic CSS names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(u32);

const NAMED_COLORS: [(&str, u32); 16] = [
    ("black", 0x000000),
    ("silver", 0xc0c0c0),
    ("gray", 0x808080),
    ("white", 0xffffff),
    ("maroon", 0x800000),
    ("red", 0xff0000),
    ("purple", 0x800080),
    ("fuchsia", 0xff00ff),
    ("green", 0x008000),
    ("lime", 0x00ff00),
    ("olive", 0x808000),
    ("yellow", 0xffff00),
    ("navy", 0x000080),
    ("blue", 0x0000ff),
    ("teal", 0x008080),
    ("aqua", 0x00ffff),
];

impl Color {
    /// The colour `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self(rgb & 0xff_ffff)
    }

    /// Red, green and blue.
    pub const fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// Whether light text reads better on it than dark text.
    pub fn is_dark(self) -> bool {
        let [red, green, blue] = self.channels().map(u32::from);
        299 * red + 587 * green + 114 * blue < 128_000
    }
}

impl std::fmt::Display for Color {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        color.to_string()
    }
}

impl TryFrom<String> for Color {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        let name = text.trim().to_ascii_lowercase();
        let digits =
            name.strip_prefix('#').and_then(|hex| hex.chars().map(|c| c.to_digit(16)).collect::<Option<Vec<_>>>());
        let rgb = match digits {
            Some(digits) if digits.len() == 6 => Some(digits.iter().fold(0, |rgb, digit| rgb * 16 + digit)),
            Some(digits) if digits.len() == 3 => Some(digits.iter().fold(0, |rgb, digit| rgb * 256 + digit * 17)),
            _ => NAMED_COLORS.iter().find(|(known, _)| *known == name).map(|&(_, rgb)| rgb),
        };
        let refusal = || format!("expected a colour such as #1e6f5c or navy, not {}", parlor_text::quote(&text));
        rgb.map(Self).ok_or_else(|| Cause::BAD_VALUE.invalid(refusal()))
    }
}

impl JsonSchema for Color {
    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "color" })
    }
}

#[test]
fn only_colours_are_colours() {
    let read = |text: &str| Color::try_from(text.to_owned()).map(String::from).ok();
    assert_eq!(read("#1E6f5c").as_deref(), Some("#1e6f5c"));
    assert_eq!(read("#f80").as_deref(), Some("#ff8800"));
    assert_eq!(read(" Navy ").as_deref(), Some("#000080"));
    for bad in ["", "#", "#12345", "#+12345", "red;}", "url(x)", "#ééé"] {
        assert_eq!(read(bad), None, "{bad}");
    }
}
