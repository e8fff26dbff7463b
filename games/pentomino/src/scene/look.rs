//! Colours and style classes.

use crate::Piece;
use parlor_core::style::Swatch;

pub(crate) const PALETTE: &[Swatch] = &[
    Swatch::new("piece-f", 0x8a55c9, 0x9160d1),
    Swatch::new("piece-i", 0xf2cf3d, 0xf2d24f),
    Swatch::new("piece-l", 0x86c8f2, 0x8ccbf2),
    Swatch::new("piece-n", 0xcc2fa8, 0xcf38ad),
    Swatch::new("piece-p", 0x96623a, 0x9c683f),
    Swatch::new("piece-t", 0x2c8a42, 0x2f8f46),
    Swatch::new("piece-u", 0xf79fbd, 0xf7a6c2),
    Swatch::new("piece-v", 0xd93a34, 0xdb413b),
    Swatch::new("piece-w", 0xa5dc6e, 0xabdf78),
    Swatch::new("piece-x", 0xf5912c, 0xf7993a),
    Swatch::new("piece-y", 0x25b5ab, 0x2dbdb2),
    Swatch::new("piece-z", 0x2a46a8, 0x3553c2),
    Swatch::new("on-light", 0x1f1a14, 0x1f1a14),
    Swatch::new("on-dark", 0xffffff, 0xffffff),
    Swatch::new("seam", 0x3a342a, 0x0b0d10),
    Swatch::new("square", 0xe2d9c5, 0x2c3541),
];

pub(crate) const SHEET: &str = "\
.board { fill: var(--surface); stroke: var(--frame); stroke-width: 1.2; stroke-linejoin: round; }
.square { fill: var(--square); }
.slot { fill: var(--square); opacity: 0.7; }
.slot-held { fill: var(--accent-soft); stroke: var(--accent); stroke-width: 0.8; }
.slot-hinted { fill: var(--hint-soft); stroke: var(--hint); stroke-width: 0.8; }
.body { stroke: var(--seam); stroke-width: 0.7; }
.lifted { fill-opacity: 0.7; stroke: var(--ink); stroke-width: 1.4; stroke-dasharray: 3 2; }
.away { fill: none; stroke: var(--line); stroke-width: 2; }
.creases { fill: none; stroke: var(--on-light); stroke-width: 0.5; opacity: 0.16; }
.pins { fill: none; stroke: var(--on-light); stroke-width: 3.4; stroke-linecap: round; opacity: 0.3; }
.ring { fill: none; stroke-width: 0.7; opacity: 0.7; }
.ring-on-light { stroke: var(--on-light); }
.ring-on-dark { stroke: var(--on-dark); }
.on-light { fill: var(--on-light); }
.on-dark { fill: var(--on-dark); }
.ghost { fill-opacity: 0.55; stroke: var(--ink); stroke-width: 1; }
.blocked { fill: var(--bad); fill-opacity: 0.2; stroke: var(--bad); stroke-width: 1; stroke-dasharray: 3 2; }
.suggested { fill-opacity: 0.3; stroke: var(--hint); stroke-width: 1.4; stroke-dasharray: 4 2; }
.piece-f { fill: var(--piece-f); }
.piece-i { fill: var(--piece-i); }
.piece-l { fill: var(--piece-l); }
.piece-n { fill: var(--piece-n); }
.piece-p { fill: var(--piece-p); }
.piece-t { fill: var(--piece-t); }
.piece-u { fill: var(--piece-u); }
.piece-v { fill: var(--piece-v); }
.piece-w { fill: var(--piece-w); }
.piece-x { fill: var(--piece-x); }
.piece-y { fill: var(--piece-y); }
.piece-z { fill: var(--piece-z); }
";

/// The swatch and the style class of a piece.
pub(crate) fn color(piece: Piece) -> String {
    format!("piece-{}", piece.letter().to_ascii_lowercase())
}

/// The swatch and the style class of what is written on a piece.
pub(crate) fn ink(piece: Piece) -> &'static str {
    use Piece::*;
    if matches!(piece, F | N | P | T | V | Z) { "on-dark" } else { "on-light" }
}
