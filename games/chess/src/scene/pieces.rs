//! The drawings of the pieces, each in a square of 100 units.

use crate::board::{Color, Kind, Piece};
use parlor_core::scene::Node;
use parlor_core::style::Symbol;

/// A piece is outlined shapes from back to front, then its shadow side, then lines cut into it.
struct Drawing {
    shapes: &'static [&'static str],
    /// Centres and radii.
    balls: &'static [[f32; 3]],
    shade: &'static str,
    lines: &'static str,
}

const PLINTH: &str = "M26 88h48q3 0 3-3v-2q0-6-7-7H30q-7 1-7 7v2q0 3 3 3z";
const BAND: &str = "M33 66h34q3 0 3 3l-1 7H31l-1-7q0-3 3-3z";

/// In the order of the kinds. The last is the shield that carries an added piece's letter.
const DRAWINGS: [Drawing; 7] = [
    Drawing {
        shapes: &[
            "M43 48c0 12-3 20-10 29h34c-7-9-10-17-10-29z",
            "M31 88h38q3 0 3-3v-1q0-6-7-7H35q-7 1-7 7v1q0 3 3 3z",
            "M39 43h22a3.6 3.6 0 0 1 0 7.2H39a3.6 3.6 0 0 1 0-7.2z",
        ],
        balls: &[[50.0, 31.5, 12.0]],
        shade: "M52 51h4c1 10 3 17 8 25h-8q-4-12-4-25zM55 22a10.7 10.7 0 0 1-6 20q11-7 6-20z",
        lines: "",
    },
    Drawing {
        shapes: &[
            "M31 76c0-13 12-17 16-30-4 4-9 5-13 7-3 2-4 6-8 6-5 0-10-4-10-9 0-4 6-11 9-17 2-5 5-9 10-11l1-11 9 8 5-8 4 9c17 5 24 26 18 56z",
            PLINTH,
        ],
        balls: &[],
        shade: "M54 22c16 5 22 25 17 53h-8c5-20 4-41-9-53z",
        lines: "M33 34l3.5-2.5M21.5 49.5l.8-1.2M47 46q2-4 1.5-8M55 29c8 8 11 22 9 38",
    },
    Drawing {
        shapes: &[
            "M42 62c0 6-3 11-8 14h32c-5-3-8-8-8-14z",
            "M50 18c-11 8-18 17-18 26 0 6 3 10 8 14h20c5-4 8-8 8-14 0-9-7-18-18-26z",
            "M38 57h24a3.5 3.5 0 0 1 0 7H38a3.5 3.5 0 0 1 0-7z",
            PLINTH,
        ],
        balls: &[[50.0, 14.0, 4.6]],
        shade: "M52 21c9 7 15 15 15 23 0 5-3 9-7 12h-6c8-8 8-22-2-35z",
        lines: "M57.5 31L48 44",
    },
    Drawing {
        shapes: &["M36 38h28l3 30H33z", "M28 16h10v8h7v-8h10v8h7v-8h10v16l-7 7H35l-7-7z", "M33 67h34l4 9H29z", PLINTH],
        balls: &[],
        shade: "M56 40h7l2.6 26H58zM66 17h5v14.5L64.5 38H59l7-7z",
        lines: "M35 32h30",
    },
    Drawing {
        shapes: &["M33 67L18 31l16 15 0-25 11 23 5-27 5 27 11-23 0 25 16-15-15 36z", BAND, PLINTH],
        balls: &[[17.0, 28.0, 4.2], [33.0, 18.0, 4.2], [50.0, 13.5, 4.2], [67.0, 18.0, 4.2], [83.0, 28.0, 4.2]],
        shade: "M79 36L66.5 65H58q7-7 8-17z",
        lines: "M37 59q13-4 26 0",
    },
    Drawing {
        shapes: &[
            "M47 7h6v6h6v6h-6v11h-6V19h-6v-6h6z",
            "M50 27c-11 0-10 12-5 24h10c5-12 6-24-5-24z",
            "M33 67c-5-9-15-15-14-25 1-11 19-14 31 4 12-18 30-15 31-4 1 10-9 16-14 25z",
            BAND,
            PLINTH,
        ],
        balls: &[],
        shade: "M72 35c13 6 6 17 0 23l-5 7h-9c7-10 20-18 14-30z",
        lines: "M50 47v12M37 59.5q13-3 26 0",
    },
    Drawing {
        shapes: &[
            "M41 64h18l6 12H35z",
            "M50 12c7 5 15 7 24 7v23c0 15-11 24-24 30-13-6-24-15-24-30V19c9 0 17-2 24-7z",
            PLINTH,
        ],
        balls: &[],
        shade: "M67 20l6 .3V42c0 13-9 22-21 28 10-9 15-17 15-28z",
        lines: "",
    },
];

fn name(color: Color, class: usize) -> String {
    format!("{}-{}", color.word(), Kind::LETTERS.get(class..=class).unwrap_or("added"))
}

pub(crate) fn symbols() -> Vec<Symbol> {
    let symbol = |color: Color, (class, drawing): (usize, &Drawing)| {
        let [body, shade, line] = ["body", "shade", "line"].map(|part| format!("{}-{part}", color.word()));
        let mut nodes: Vec<_> = drawing.shapes.iter().map(|&shape| Node::path(&body, shape)).collect();
        nodes.extend(drawing.balls.iter().map(|&[x, y, radius]| Node::circle(&body, radius).at(x, y)));
        nodes.push(Node::path(&shade, drawing.shade));
        nodes.extend((!drawing.lines.is_empty()).then(|| Node::path(&line, drawing.lines)));
        Symbol::new(name(color, class), nodes)
    };
    Color::BOTH
        .into_iter()
        .flat_map(|color| DRAWINGS.iter().enumerate().map(move |drawing| symbol(color, drawing)))
        .collect()
}

/// A piece with its top left corner at the origin.
pub(super) fn node(piece: Piece) -> Node {
    let class = Kind::LETTERS.find(piece.letter()).unwrap_or(Kind::ADDED.class());
    let symbol = Node::symbol("", name(piece.color(), class));
    if class < Kind::ADDED.class() {
        return symbol;
    }
    let letter = Node::text(&format!("{}-letter bold", piece.color().word()), piece.letter(), 34.0);
    Node::group("", vec![symbol, letter.at(50.0, 40.0)])
}
