//! The graphical drawing.

mod margins;
mod pieces;

pub(crate) use pieces::symbols;

use crate::board::square::squares;
use crate::board::{Move, Square};
use crate::look::Look;
use crate::rules;
use parlor_core::Scene;
use parlor_core::scene::{Node, Target};
use parlor_core::style::Swatch;

pub(crate) const PALETTE: &[Swatch] = &[
    Swatch::new("light-square", 0xecdcb9, 0xcfc3a3),
    Swatch::new("dark-square", 0xa9835a, 0x86704f),
    Swatch::new("white-piece", 0xfffdf6, 0xfffdf6),
    Swatch::new("black-piece", 0x38322e, 0x2f2a27),
    Swatch::new("piece-edge", 0x1c1713, 0x14100d),
    Swatch::new("last-move", 0xf0d13c, 0xe8cb45),
    Swatch::new("move-mark", 0x14664f, 0x0f5a46),
    Swatch::new("check", 0xe0281c, 0xe0281c),
    Swatch::new("advice", 0x1f66c9, 0x1f66c9),
    // A terminal's pieces have no outline, so both colours must stand out on both kinds of square.
    Swatch::new("light-cell", 0xc4a271, 0xb8976a),
    Swatch::new("dark-cell", 0x93693f, 0x86603b),
];

pub(crate) const SHEET: &str = "\
.light { fill: var(--light-square); }
.dark { fill: var(--dark-square); }
.rim { fill: var(--dark-square); stroke: var(--piece-edge); stroke-opacity: 0.45; stroke-width: 2; }
.last { fill: var(--last-move); opacity: 0.55; }
.picked { fill: var(--move-mark); opacity: 0.42; }
.premove { fill: var(--advice); opacity: 0.45; }
.dot { fill: var(--move-mark); opacity: 0.62; }
.ring { fill: none; stroke: var(--move-mark); stroke-width: 8; opacity: 0.66; }
.check { fill: var(--check); fill-opacity: 0.6; stroke: var(--check); stroke-width: 4; }
.clue { fill: none; stroke: var(--advice); stroke-width: 7; }
.arrow { fill: var(--advice); opacity: 0.8; }
.threat { fill: var(--check); }
.veil { fill: var(--piece-edge); opacity: 0.55; }
.choice { fill: var(--light-square); stroke: var(--move-mark); stroke-width: 4; }
.white-body { fill: var(--white-piece); stroke: var(--piece-edge); stroke-width: 2.8; stroke-linejoin: round; }
.black-body { fill: var(--black-piece); stroke: var(--piece-edge); stroke-width: 2.8; stroke-linejoin: round; }
.white-shade { fill: var(--dark-square); opacity: 0.28; }
.black-shade { fill: var(--white-piece); opacity: 0.13; }
.white-line { fill: none; stroke: var(--piece-edge); stroke-width: 2.8; stroke-linecap: round; }
.black-line { fill: none; stroke: var(--light-square); stroke-width: 2.6; stroke-linecap: round; }
.white-letter { fill: var(--piece-edge); }
.black-letter { fill: var(--white-piece); }
.plate { fill: var(--surface); stroke: var(--line); stroke-width: 1.5; }
.white-disc { fill: var(--white-piece); stroke: var(--piece-edge); stroke-width: 2; }
.black-disc { fill: var(--black-piece); stroke: var(--light-square); stroke-width: 2; }
.tray { fill: var(--light-square); }
.active { fill: var(--accent); }
.urgent { fill: var(--bad); }
.on-active { fill: var(--on-accent); }
.chosen { stroke: var(--accent); stroke-width: 7; }
.parlor .parlor-target.parlor-destination { fill-opacity: 0; stroke-width: 0; }
";

const CELL: f32 = 100.0;
const SIDE: f32 = 8.0 * CELL;
const LEFT: f32 = 6.0;
/// The height of the strips above and below the board.
const STRIP: f32 = 68.0;

/// A square's top left corner.
fn corner(look: &Look<'_>, square: Square) -> (f32, f32) {
    let (column, row) = look.place(square);
    (LEFT + CELL * f32::from(column), STRIP + CELL * f32::from(row))
}

/// Draws a node whose origin is the top left corner of a square.
fn put(scene: &mut Scene, look: &Look<'_>, kind: &str, square: Square, node: Node) {
    let (x, y) = corner(look, square);
    let (x, y) = (x + node.x, y + node.y);
    scene.add(format!("{kind}-{square}"), node.at(x, y).class_if(true, "still"));
}

fn piece_key(look: &Look<'_>, square: Square) -> String {
    format!("piece-{}", look.game.rules().home(square))
}

fn board(scene: &mut Scene, look: &Look<'_>) {
    scene.add("rim", Node::rect("rim", SIDE + 8.0, SIDE + 8.0, 6.0).at(LEFT - 4.0, STRIP - 4.0));
    let light = Square::all().filter(|square| square.is_light()).map(|square| corner(look, square));
    scene.add(
        "squares",
        Node::path("light", light.map(|(x, y)| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z")).collect::<String>()),
    );
    for (kind, set) in
        [("last", look.last_move), ("premove", look.premove), ("picked", look.held.map_or(0, Square::bit))]
    {
        squares(set).for_each(|square| put(scene, look, kind, square, Node::rect(kind, CELL, CELL, 0.0)));
    }
    for square in Square::all() {
        let (class, (column, row)) = (if square.is_light() { "dark bold" } else { "light bold" }, look.place(square));
        if column == 0 {
            put(scene, look, "rank", square, Node::text(class, square.rank_digit(), 19.0).at(10.0, 13.0));
        }
        if row == 7 {
            put(scene, look, "file", square, Node::text(class, square.file_letter(), 19.0).at(90.0, 87.0));
        }
    }
    for square in squares(look.checked) {
        let ray = |index: u8| {
            let ((sin, cos), radius) =
                ((15.0 * f32::from(index)).to_radians().sin_cos(), [47.0, 36.0][usize::from(index % 2)]);
            format!("{}{:.0} {:.0}", if index == 0 { 'M' } else { 'L' }, radius * cos, radius * sin)
        };
        put(
            scene,
            look,
            "check",
            square,
            Node::path("check", (0..24).map(ray).collect::<String>() + "z").at(50.0, 50.0),
        );
    }
}

fn arrow(look: &Look<'_>, mv: Move) -> Node {
    let ((x, y), (to_x, to_y)) = (corner(look, mv.from), corner(look, mv.to));
    let neck = (to_x - x).hypot(to_y - y).round() - 44.0;
    let outline = format!("M26 -8H{neck}v-15l38 23l-38 23v-15H26z");
    Node::path("arrow still", outline).at(x + 50.0, y + 50.0).turned((to_y - y).atan2(to_x - x).to_degrees().round())
}

fn target(look: &Look<'_>, square: Square) -> Target {
    let ((x, y), (column, row), piece) = (corner(look, square), look.place(square), look.board.piece_at(square));
    let notes = [(look.checked, ", in check"), (look.destinations, ", a legal move"), (look.last_move, ", last move")];
    let contents = format!("{square}, {}", piece.map_or("empty".into(), |piece| piece.name()));
    let label = match look.choice_on(square) {
        Some(choice) => format!("Promote to {}", choice.noun()),
        None => {
            notes.into_iter().filter(|note| note.0 & square.bit() != 0).fold(contents, |label, note| label + note.1)
        }
    };
    let target = Target::new(look.target(square), label, [x, y, CELL, CELL], Look::grid(column.into(), row.into()));
    let may_move = !look.legal.is_empty()
        && look.choices.is_empty()
        && piece.is_some_and(|piece| piece.color() == look.game.premover().map_or(look.board.turn(), rules::color));
    if !(may_move || (look.is_editing && piece.is_some())) {
        return target;
    }
    let mut destinations: Vec<_> =
        look.legal.iter().filter(|mv| mv.from == square).map(|mv| mv.to.to_string()).collect();
    destinations.dedup();
    target.movable(vec![piece_key(look, square)], destinations)
}

pub(crate) fn draw(look: &Look<'_>) -> Scene {
    let mut scene = Scene::new(SIDE + 2.0 * LEFT, SIDE + STRIP * if look.is_editing { 3.0 } else { 2.0 });
    board(&mut scene, look);
    for square in squares(look.destinations) {
        let mark =
            if look.board.piece_at(square).is_some() { Node::circle("ring", 45.0) } else { Node::circle("dot", 15.0) };
        put(&mut scene, look, "mark", square, mark.at(50.0, 50.0));
    }
    for (square, piece) in Square::all().filter_map(|square| Some((square, look.board.piece_at(square)?))) {
        let (x, y) = corner(look, square);
        scene.add(piece_key(look, square), Node::group("", vec![pieces::node(piece)]).at(x, y));
    }
    let drawn = look.game.annotation().into_iter().flat_map(|said| said.arrows()).filter(|_| !look.is_editing);
    let drawn = drawn.filter_map(|arrow| arrow.get(1..)?.parse::<Move>().ok()).filter(|mv| mv.from != mv.to);
    for (index, mv) in drawn.take(64).enumerate() {
        scene.add(format!("arrow-{index}"), arrow(look, mv));
    }
    match look.advice {
        Some((mv, is_threat)) => scene.add("hint", arrow(look, mv).class_if(is_threat, "threat")),
        None => squares(look.hinted).for_each(|square| {
            put(&mut scene, look, "clue", square, Node::rect("clue", 92.0, 92.0, 10.0).at(4.0, 4.0))
        }),
    }
    if !look.choices.is_empty() {
        scene.add("veil", Node::rect("veil", SIDE, SIDE, 0.0).at(LEFT, STRIP));
    }
    for &(square, piece) in &look.choices {
        let parts =
            vec![Node::rect("choice", 94.0, 94.0, 16.0).at(3.0, 3.0), pieces::node(piece).at(5.0, 5.0).scaled(0.9)];
        put(&mut scene, look, "choice", square, Node::group("", parts));
    }
    scene.targets.extend(Square::all().map(|square| target(look, square)));
    if look.is_editing {
        margins::tools(&mut scene, look)
    } else {
        margins::players(&mut scene, look)
    }
    scene
}
