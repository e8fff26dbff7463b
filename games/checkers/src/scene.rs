//! The graphical drawing.

use crate::look::Look;
use crate::square::{Piece, Square};
use crate::{Checkers, paths};
use parlor_core::scene::{Node, Target};
use parlor_core::style::{Swatch, Symbol};
use parlor_core::{Component, Scene};

pub(crate) const PALETTE: &[Swatch] = &[
    Swatch::new("rim", 0x5d4026, 0x553a20),
    Swatch::new("light-square", 0xeee1bf, 0xd9cbab),
    Swatch::new("dark-square", 0x4e8a62, 0x467f59),
    Swatch::new("trail", 0x8fae55, 0x84a34d),
    Swatch::new("chosen", 0x58b5c4, 0x4fadbd),
    Swatch::new("duty", 0xffc53d, 0xffc53d),
    Swatch::new("pointer", 0xf0862b, 0xf0862b),
    Swatch::new("black", 0x2a2725, 0x252220),
    Swatch::new("black-edge", 0x0f0e0d, 0x0b0a09),
    Swatch::new("black-groove", 0x57504a, 0x57504a),
    Swatch::new("black-crown", 0xf2c14e, 0xf2c14e),
    Swatch::new("white", 0xfcf8ee, 0xf7f2e5),
    Swatch::new("white-edge", 0xb3a585, 0xaa9c7c),
    Swatch::new("white-groove", 0xd8cdb2, 0xd3c7ab),
    Swatch::new("white-crown", 0xb3261e, 0xb3261e),
];

pub(crate) const SHEET: &str = "\
.rim { fill: var(--rim); }
.light-square { fill: var(--light-square); }
.dark-square { fill: var(--dark-square); }
.trail { fill: var(--trail); }
.chosen { fill: var(--chosen); }
.number { fill: var(--white); }
.shadow { fill: var(--black-edge); opacity: 0.25; }
.black { fill: var(--black); }
.black-edge { fill: var(--black-edge); }
.black-groove { fill: none; stroke: var(--black-groove); stroke-width: 1.6; }
.black-crown { fill: var(--black-crown); }
.white { fill: var(--white); }
.white-edge { fill: var(--white-edge); }
.white-groove { fill: none; stroke: var(--white-groove); stroke-width: 1.6; }
.white-crown { fill: var(--white-crown); }
.doomed { opacity: 0.4; }
.taken { fill: none; stroke: var(--white); stroke-width: 3; stroke-linecap: round; opacity: 0.45; }
.duty { fill: none; stroke: var(--duty); stroke-width: 3.5; }
.landing { fill: var(--white); opacity: 0.8; }
.arrow { fill: none; stroke: var(--pointer); stroke-width: 7; stroke-linecap: round; stroke-linejoin: round; }
.clue { fill: none; stroke: var(--pointer); stroke-width: 4; }
";

const CELL: f32 = 64.0;
const RIM: f32 = 12.0;
const RADIUS: f32 = 23.5;
const CROWN: &str = "M-11 5l-3 -13l7.5 5.5l6.5 -9.5l6.5 9.5l7.5 -5.5l-3 13zM-11 7h22v3h-22z";

/// The swatch of a piece, which also starts the names of its other swatches.
pub(crate) fn color(piece: Piece) -> &'static str {
    ["black", "white"][piece.side.index()]
}

pub(crate) fn symbols() -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for color in ["black", "white"] {
        let disc = |y: f32| {
            let edge = Node::circle(&format!("{color}-edge"), RADIUS).at(0.0, y + 3.0);
            [edge, Node::circle(color, RADIUS).at(0.0, y)]
        };
        let groove = |radius: f32, y: f32| Node::circle(&format!("{color}-groove"), radius).at(0.0, y);
        let base = [&[Node::circle("shadow", RADIUS + 1.0).at(0.5, 3.0)][..], &disc(-1.5)].concat();
        let crown = Node::path(&format!("{color}-crown"), CROWN).at(0.0, -3.0);
        symbols.extend([
            Symbol::new(format!("{color}-man"), [&base[..], &[groove(17.5, -1.5), groove(11.0, -1.5)]].concat()),
            Symbol::new(format!("{color}-king"), [&base[..], &disc(-3.5), &[groove(20.0, -3.5), crown]].concat()),
        ]);
    }
    symbols
}

fn middle(look: &Look, square: Square) -> (f32, f32) {
    let (column, row) = look.cell(square);
    (RIM + CELL * (f32::from(column) + 0.5), RIM + CELL * (f32::from(row) + 0.5))
}

pub(crate) fn draw(game: &Component<Checkers>) -> Scene {
    let (look, side) = (Look::of(game), 8.0 * CELL + 2.0 * RIM);
    let mut scene = Scene::new(side, side);
    scene.add("rim", Node::rect("rim", side, side, 10.0));
    scene.add("board", Node::rect("light-square", 8.0 * CELL, 8.0 * CELL, 0.0).at(RIM, RIM));
    scene.add("squares", Node::group("", Square::all().flat_map(|square| ground(&look, square)).collect()));
    for square in Square::all() {
        let ((x, y), key) = (middle(&look, square), format!("piece-{}", look.identities[square.index()]));
        if let Some(piece) = look.board.piece(square) {
            let name = format!("{}-{}", color(piece), if piece.is_king { "king" } else { "man" });
            let route =
                game.view.route.iter().filter(|_| look.last_path.last() == Some(&square) && look.doomed.is_empty());
            let node = Node::symbol("", name).through(route.map(|&stop| middle(&look, stop).into()).collect());
            scene.add(&key, node.class_if(look.doomed.contains(&square), "doomed").at(x, y));
        }
        scene.targets.push(target(&look, square, key));
    }
    match look.hint[..] {
        [] => {}
        [square] => {
            let (x, y) = middle(&look, square);
            scene.add("clue", Node::circle("clue", RADIUS + 5.0).at(x, y));
        }
        _ => scene.add("hint", arrow(&look)),
    }
    scene
}

/// A square, and the marks that lie under its piece.
fn ground(look: &Look, square: Square) -> Vec<Node> {
    let (x, y) = middle(look, square);
    let class = match square {
        _ if look.is_chosen(square) => "chosen",
        _ if look.last_path.contains(&square) => "trail",
        _ => "dark-square",
    };
    let mut nodes = vec![Node::rect(class, CELL, CELL, 0.0).at(x - CELL / 2.0, y - CELL / 2.0)];
    if paths::jumped(&look.last_path).any(|taken| taken == square) {
        nodes.push(Node::path("taken", "M-7 -7l14 14m0 -14l-14 14").at(x, y));
    }
    if look.must_capture(square) {
        nodes.push(Node::circle("duty", RADIUS + 4.5).at(x, y));
    }
    if look.held.is_some_and(|held| look.destinations(held).contains(&square)) {
        nodes.push(Node::circle("landing", 9.0).at(x, y));
    }
    if look.has_numbers {
        nodes.push(Node::text("number start bold", square.to_string(), 12.0).at(x - 30.5, y - 25.0));
    }
    nodes
}

fn target(look: &Look, square: Square, key: String) -> Target {
    let ((x, y), (column, row)) = (middle(look, square), look.cell(square));
    let contents = look.board.piece(square).map_or("empty".into(), |piece| piece.to_string());
    let label = format!("Square {square}: {contents}{}", if look.must_capture(square) { ", must capture" } else { "" });
    let area = [x - CELL / 2.0, y - CELL / 2.0, CELL, CELL];
    // Four columns let the cursor run along a row, though the rows are staggered.
    let target = Target::new(square.to_string(), label, area, ((column / 2).into(), row.into()));
    if !look.can_pick_up(square) {
        return target;
    }
    target.movable(vec![key], look.destinations(square).iter().map(Square::to_string).collect())
}

fn arrow(look: &Look) -> Node {
    let points: Vec<_> = look.hint.iter().map(|&square| middle(look, square)).collect();
    let line: Vec<_> = points.iter().map(|(x, y)| format!("{x} {y}")).collect();
    let (before, tip) = (points[points.len() - 2], points[points.len() - 1]);
    let (across, down) = (18.0 * (tip.0 - before.0).signum(), 18.0 * (tip.1 - before.1).signum());
    Node::path("arrow", format!("M{}m{} 0h{across}v{}", line.join("L"), -across, -down))
}
