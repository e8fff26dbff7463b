//! The graphical drawing: the board, with the tray below it.

mod look;
mod outline;

pub(crate) use look::{PALETTE, SHEET, color, ink};

use crate::controller::{self, Hand, LONE_PIECE, Spot};
use crate::piece::{Form, bounds, middle};
use crate::{DrawMode, Pentomino, Piece, Placement, Square};
use outline::outline;
use parlor_core::scene::{Node, Target};
use parlor_core::{Component, Scene};

const SIDE: f32 = 20.0;
const MARGIN: f32 = 5.0;
const TRAY_COLUMNS: usize = 6;
const TRAY_GAP: f32 = 9.0;

type Game = Component<Pentomino>;
type Point = (f32, f32);

/// Where the board and the tray are.
#[derive(Clone, Copy)]
struct Places {
    board: Point,
    tray: Point,
    slot: f32,
}

impl Places {
    fn corner(self, square: Square) -> Point {
        (self.board.0 + SIDE * f32::from(square.x), self.board.1 + SIDE * f32::from(square.y))
    }

    fn slot_middle(self, piece: Piece) -> Point {
        let (column, row) = (piece as usize % TRAY_COLUMNS, piece as usize / TRAY_COLUMNS);
        (self.tray.0 + self.slot * (column as f32 + 0.5), self.tray.1 + self.slot * (row as f32 + 0.5))
    }
}

pub(crate) fn draw(game: &Game) -> Scene {
    let properties = game.properties();
    let mut scene = if properties.draw_mode == DrawMode::Piece { lone_piece(game) } else { board_and_tray(game) };
    scene.pixel_width = (!properties.fit_box).then(|| scene.width / SIDE * properties.square_size.get() as f32);
    scene
}

fn lone_piece(game: &Game) -> Scene {
    let ((piece, orientation), side) = (game.properties().lone_piece(), 5.0 * SIDE + 2.0 * MARGIN);
    let mut scene = Scene::new(side, side);
    let node = centred(figure(game, piece, orientation, false), piece.form(orientation), (side / 2.0, side / 2.0), 1.0);
    scene.add(format!("piece-{piece}"), node);
    let label = format!("Piece {piece}, orientation {orientation}");
    scene.targets.push(Target::new(LONE_PIECE, label, [0.0, 0.0, side, side], (0, 0)));
    scene
}

fn board_and_tray(game: &Game) -> Scene {
    let board = game.rules().board();
    let (width, height) = (SIDE * board.width() as f32, SIDE * board.height() as f32);
    let slot = (width / TRAY_COLUMNS as f32).clamp(34.0, 60.0);
    let tray_width = slot * TRAY_COLUMNS as f32;
    let mut scene = Scene::new(width.max(tray_width) + 2.0 * MARGIN, height + TRAY_GAP + 2.0 * slot + 2.0 * MARGIN);
    let tray = ((scene.width - tray_width) / 2.0, MARGIN + height + TRAY_GAP);
    let places = Places { board: ((scene.width - width) / 2.0, MARGIN), tray, slot };
    add_board(&mut scene, game, places);
    Piece::ALL.into_iter().for_each(|piece| add_slot(&mut scene, game, places, piece));
    let held = Hand::of(game);
    for piece in Piece::ALL.into_iter().filter(|&piece| held.is_none_or(|hand| hand.piece != piece)) {
        scene.add(format!("piece-{piece}"), piece_node(game, places, piece, None));
    }
    let mut shadow = |key, class: &str, placement: Placement| {
        let ((x, y), form) = (places.corner(placement.at), placement.piece.form(placement.orientation));
        scene.add(key, Node::path(class, outline(&form, SIDE, 1.0, 3.0)).at(x, y));
    };
    if let Some(hinted) = controller::hinted(game) {
        shadow("hint", &format!("suggested {}", color(hinted.piece)), hinted);
    }
    match controller::preview(game) {
        Some((landing, true)) => shadow("preview", &format!("still ghost {}", color(landing.piece)), landing),
        Some((landing, false)) => shadow("preview", "still blocked", landing),
        None => {}
    }
    if let Some(hand) = held {
        scene.add(format!("piece-{}", hand.piece), piece_node(game, places, hand.piece, held));
    }
    scene
}

fn add_board(scene: &mut Scene, game: &Game, places: Places) {
    let puzzle = game.rules();
    let squares: Vec<_> = puzzle.board().squares().map(|square| (square.x, square.y)).collect();
    let tile = |&(x, y): &(i8, i8)| {
        Node::rect("square", SIDE - 2.0, SIDE - 2.0, 2.5).at(SIDE * f32::from(x) + 1.0, SIDE * f32::from(y) + 1.0)
    };
    let frame = Node::path("board", outline(&squares, SIDE, -1.5, 4.0));
    let parts = std::iter::once(frame).chain(squares.iter().map(tile)).collect();
    scene.add("board", Node::group("", parts).at(places.board.0, places.board.1));
    for square in puzzle.board().squares() {
        let ((x, y), piece) = (places.corner(square), puzzle.covering(square).map(|placement| placement.piece));
        let label = match piece {
            Some(piece) if puzzle.is_fixed(piece) => format!("{square}: {piece}, fixed"),
            Some(piece) => format!("{square}: {piece}"),
            None => format!("{square}: empty"),
        };
        let carries = piece.filter(|&piece| !puzzle.is_fixed(piece)).map(|piece| format!("piece-{piece}"));
        let target = Target::new(square.to_string(), label, [x, y, SIDE, SIDE], square.coordinates());
        // Outlining every square that would do would hide the board, so the preview stands in for destinations.
        scene.targets.push(target.movable(Vec::from_iter(carries), Vec::new()));
    }
}

fn add_slot(scene: &mut Scene, game: &Game, places: Places, piece: Piece) {
    let (puzzle, (x, y), side) = (game.rules(), places.slot_middle(piece), places.slot - 2.5);
    let (orientation, is_used) = (game.view.orientations[piece as usize], puzzle.placement(piece).is_some());
    let class = match Hand::of(game) {
        Some(hand) if hand.piece == piece => "slot-held",
        _ if controller::is_hinted(game, piece) => "slot-hinted",
        _ => "slot",
    };
    let mut parts = vec![Node::rect(class, side, side, 4.5).at(-side / 2.0, -side / 2.0)];
    if is_used {
        let form = piece.form(orientation);
        parts.push(centred(
            Node::path("away", outline(&form, SIDE, 0.0, 3.0)),
            form,
            (0.0, 0.0),
            tray_scale(places, form),
        ));
    }
    parts.push(Node::text("muted bold", piece.to_string(), side * 0.17).at(side * -0.385, side * -0.375));
    scene.add(format!("slot-{piece}"), Node::group("", parts).at(x, y));

    let label = if is_used {
        format!("Tray: {piece} is on the board")
    } else {
        format!("Tray: {piece}, orientation {orientation}")
    };
    let area = [x - places.slot / 2.0, y - places.slot / 2.0, places.slot, places.slot];
    // The cursor comes down into the tray from any column of the board.
    let column = piece as usize % TRAY_COLUMNS * puzzle.board().width().max(TRAY_COLUMNS) / TRAY_COLUMNS;
    let row = puzzle.board().height() + piece as usize / TRAY_COLUMNS;
    let carries = Vec::from_iter((!is_used).then(|| format!("piece-{piece}")));
    scene
        .targets
        .push(Target::new(piece.to_string(), label, area, (column as i32, row as i32)).movable(carries, Vec::new()));
}

fn tray_scale(places: Places, form: Form) -> f32 {
    let (_, width, height) = bounds(form);
    places.slot / SIDE / (f32::from(width.max(height)) + 0.9).max(5.0)
}

/// A drawing of a form, with its middle at a point.
fn centred(node: Node, form: Form, (x, y): Point, scale: f32) -> Node {
    let (top, width, height) = bounds(form);
    let inner = node.at(-SIDE / 2.0 * f32::from(width), -SIDE / 2.0 * f32::from(2 * top + height));
    Node::group("", vec![inner]).scaled(scale).at(x, y)
}

/// A piece in the tray or on the board. Picking it up and turning it leave its origin alone, so that a drag keeps
/// the same square under the pointer.
fn piece_node(game: &Game, places: Places, piece: Piece, hand: Option<Hand>) -> Node {
    let lying = game.rules().placement(piece);
    let turned = game.view.orientations[piece as usize];
    let orientation = lying.filter(|_| hand.is_none()).map_or(turned, |lying| lying.orientation);
    let (node, form) = (figure(game, piece, orientation, hand.is_some()), piece.form(orientation));
    let Some(lying) = lying else { return centred(node, form, places.slot_middle(piece), tray_scale(places, form)) };
    let pivot = lying.at.step(middle(piece.form(lying.orientation)));
    let primary = match hand {
        Some(Hand { from: Spot::Square(held), grip, .. }) => held.step((-grip.0, -grip.1)),
        Some(Hand { grip, .. }) => pivot.step((-grip.0, -grip.1)),
        None => lying.at,
    };
    let ((x, y), (left, top)) = (places.corner(pivot), places.corner(primary));
    let (x, y) = (x + SIDE / 2.0, y + SIDE / 2.0);
    // One that is turned in the hand is smaller than the squares, so that it cannot pass for placed.
    let scale = if orientation == lying.orientation { 1.0 } else { 0.8 };
    Node::group("", vec![node.at(left - x, top - y)]).scaled(scale).at(x, y)
}

/// A piece at full size, with the top left corner of its primary square at the origin.
fn figure(game: &Game, piece: Piece, orientation: u8, is_lifted: bool) -> Node {
    let form = piece.form(orientation);
    let body =
        Node::path(&format!("body {}", color(piece)), outline(&form, SIDE, 0.5, 3.0)).class_if(is_lifted, "lifted");
    let (mut creases, mut pins) = (String::new(), String::new());
    for (column, row) in form {
        let (x, y) = (SIDE * f32::from(column), SIDE * f32::from(row));
        if form.contains(&(column - 1, row)) {
            creases += &format!("M{x} {}v14", y + 3.0);
        }
        if form.contains(&(column, row - 1)) {
            creases += &format!("M{} {y}h14", x + 3.0);
        }
        if (column, row) != (0, 0) {
            pins += &format!("M{} {}h0.01", x + SIDE / 2.0, y + SIDE / 2.0);
        }
    }
    let mut parts = vec![body, Node::path("creases", creases)];
    if game.rules().is_fixed(piece) && game.properties().draw_mode == DrawMode::Board {
        parts.push(Node::path("pins", pins));
    }
    if game.properties().mark_primary {
        parts.push(Node::circle(&format!("ring ring-{}", ink(piece)), 6.5).at(SIDE / 2.0, SIDE / 2.0));
    }
    // The letter is on the primary square only where that is to be marked.
    let (column, row) =
        if game.properties().mark_primary || game.rules().is_fixed(piece) { (0, 0) } else { middle(form) };
    let letter = Node::text(&format!("bold {}", ink(piece)), piece.to_string(), 9.0);
    parts.push(letter.at(SIDE * (f32::from(column) + 0.5), SIDE * (f32::from(row) + 0.5)));
    Node::group("", parts)
}
