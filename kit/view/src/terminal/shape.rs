//! Smooth shapes from block characters.

use super::{Canvas, Rect, Style};

/// Block characters, each with the part of a cell that it covers: a byte a row, from the top left.
const BLOCKS: [(&str, u64); 16] = [
    (" ", 0),
    ("▁", !0 << 56),
    ("▂", !0 << 48),
    ("▃", !0 << 40),
    ("▄", !0 << 32),
    ("▅", !0 << 24),
    ("▆", !0 << 16),
    ("▇", !0 << 8),
    ("▎", 0x0303_0303_0303_0303),
    ("▌", 0x0f0f_0f0f_0f0f_0f0f),
    ("▊", 0x3f3f_3f3f_3f3f_3f3f),
    ("▘", 0x0000_0000_0f0f_0f0f),
    ("▝", 0x0000_0000_f0f0_f0f0),
    ("▖", 0x0f0f_0f0f_0000_0000),
    ("▗", 0xf0f0_f0f0_0000_0000),
    ("▞", 0x0f0f_0f0f_f0f0_f0f0),
];

impl Canvas<'_> {
    /// Paints the points of `rect` that are `inside` in one colour on another, and leaves the cells that it misses.
    /// Both coordinates run from -1 to 1, from the top left.
    pub fn shape(&mut self, rect: Rect, color: &str, behind: &str, inside: &dyn Fn(f32, f32) -> bool) {
        let styles: [Style; 2] = [self.paint(color, behind), self.paint(behind, color)];
        let scaled =
            |cell: u16, eighth: u16, cells: u16| f32::from(16 * cell + 2 * eighth + 1) / f32::from(8 * cells) - 1.0;
        for cell in rect.positions() {
            let is_covered = |dot: &u16| {
                inside(scaled(cell.x - rect.x, dot % 8, rect.width), scaled(cell.y - rect.y, dot / 8, rect.height))
            };
            let covered = (0..64).filter(is_covered).fold(0u64, |covered, dot| covered | 1 << dot);
            let choices =
                BLOCKS.iter().flat_map(|&(block, part)| [(block, part, styles[0]), (block, !part, styles[1])]);
            if let Some((block, 1.., style)) = choices.min_by_key(|(_, part, _)| (part ^ covered).count_ones()) {
                self.put(cell.x, cell.y, block, style);
            }
        }
    }
}
