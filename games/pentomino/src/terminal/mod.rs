//! The terminal drawing.

mod pixels;
mod plan;

use crate::controller::{self, Hand, LONE_PIECE, Spot};
use crate::piece::{bounds, middle};
use crate::scene::{color, ink};
use crate::{DrawMode, Pentomino, Piece, Placement, Square};
use parlor_core::Component;
use parlor_core::terminal::{Canvas, Color, Depth, Rect, Size, Style, TerminalView};
use pixels::{Pixel, Pixels};
use plan::Plan;

type Game = Component<Pentomino>;

impl TerminalView for Pentomino {
    fn least_size(game: &Game) -> Size {
        match game.properties().draw_mode {
            DrawMode::Piece => Size::new(10, 5),
            DrawMode::Board => Plan::least_size(game.rules().board()),
        }
    }

    fn draw(game: &Game, canvas: &mut Canvas<'_>) {
        if game.properties().draw_mode == DrawMode::Piece {
            return draw_lone_piece(game, canvas);
        }
        let plan = Plan::fit(game.rules().board(), canvas, has_few_colors(canvas));
        draw_board(game, canvas, plan);
        Piece::ALL.into_iter().for_each(|piece| draw_slot(game, canvas, plan, piece));
    }
}

fn has_few_colors(canvas: &Canvas<'_>) -> bool {
    canvas.depth() < Depth::Indexed
}

/// A colour that is `share` hundredths of the way from one swatch to another.
fn blend(canvas: &Canvas<'_>, from: &str, to: &str, share: u16) -> Color {
    let (Color::Rgb(r, g, b), Color::Rgb(red, green, blue)) = (canvas.color(from), canvas.color(to)) else {
        return canvas.color(to);
    };
    let mix = |from: u8, to: u8| ((u16::from(from) * (100 - share) + u16::from(to) * share) / 100) as u8;
    Color::Rgb(mix(r, red), mix(g, green), mix(b, blue))
}

/// One piece or its shadow on the board.
struct Layer {
    placement: Placement,
    fill: Pixel,
    /// What each square shows in place of the piece's letter.
    sign: Option<&'static str>,
    ink: Color,
}

fn layers(game: &Game, canvas: &Canvas<'_>) -> Vec<Layer> {
    let (held, preview) = (Hand::of(game).map(|hand| hand.piece), controller::preview(game));
    let shadow = |placement, swatch: &str, share, sign, ink| Layer {
        placement,
        fill: Pixel::Tint(blend(canvas, "square", swatch, share)),
        sign: Some(sign),
        ink: canvas.color(ink),
    };
    let lying = |placement: Placement| match placement.piece {
        piece if held == Some(piece) => shadow(placement, &color(piece), 25, "·", "muted"),
        piece => Layer {
            placement,
            fill: Pixel::Solid(canvas.color(&color(piece))),
            sign: None,
            ink: canvas.color(ink(piece)),
        },
    };
    let mut layers: Vec<_> = game.rules().placements().map(lying).collect();
    layers.extend(controller::hinted(game).map(|hinted| shadow(hinted, &color(hinted.piece), 35, "◆", "hint")));
    layers.extend(preview.map(|(landing, has_room)| match has_room {
        true => shadow(landing, &color(landing.piece), 65, "○", "ink"),
        false => shadow(landing, "bad", 30, "✗", "bad"),
    }));
    layers
}

fn draw_board(game: &Game, canvas: &mut Canvas<'_>, plan: Plan) {
    let (puzzle, side, few_colors) = (game.rules(), i32::from(plan.side), has_few_colors(canvas));
    let (gap, layers) = (i32::from(side >= 4), layers(game, canvas));
    let mut pixels = Pixels::new(plan.board());
    for square in puzzle.board().squares() {
        // With no room for gaps, a check pattern tells the squares apart.
        let is_paler = gap == 0 && (square.x + square.y) % 2 == 1;
        let tint = blend(canvas, "square", "back", if is_paler { 35 } else { 0 });
        pixels.fill_squares((0, 0), &[(square.x, square.y)], side, gap, Pixel::Tint(tint));
        canvas.target(plan.square(square), square.to_string());
    }
    for layer in &layers {
        let squares = layer.placement.squares().into_iter().filter(|&square| puzzle.board().contains(square));
        pixels.fill_squares((0, 0), &squares.map(|at| (at.x, at.y)).collect::<Vec<_>>(), side, gap, layer.fill);
    }
    pixels.show(canvas, few_colors);
    for square in puzzle.board().squares() {
        let area = plan.square(square);
        let (x, y) = (area.x + (plan.side - 1 - gap as u16) / 2, area.y + plan.side.saturating_sub(2) / 4);
        match layers.iter().rfind(|layer| layer.placement.covers(square)) {
            Some(Layer { sign: Some(sign), ink, .. }) => canvas.put(x, y, sign, Style::new().fg(*ink)),
            Some(layer) => label(game, canvas, layer, square, (x, y), gap == 0 || few_colors),
            None if few_colors => canvas.put(x, y, "·", canvas.ink("muted")),
            None => {}
        }
        if game.cursor().and_then(Spot::of) == Some(Spot::Square(square)) {
            let (left, right) = if plan.side > 2 { (x - 1, x + 1) } else { (x + 1, x + 1) };
            canvas.put(left, y, "[", canvas.paint("on-accent", "accent").bold());
            canvas.put(right, y, if plan.side > 2 { "]" } else { "◂" }, canvas.paint("on-accent", "accent").bold());
            canvas.tint(Rect::new(x, y, 1, 1), canvas.paint("on-accent", "accent"));
        }
    }
}

/// Writes a piece's letter on one square, or on all five where there is no outline to rely on.
fn label(game: &Game, canvas: &mut Canvas<'_>, layer: &Layer, square: Square, (x, y): (u16, u16), on_all: bool) {
    let Placement { piece, orientation, at } = layer.placement;
    let (is_marked, style) = (game.properties().mark_primary, Style::new().fg(layer.ink));
    let lettered = if is_marked { at } else { at.step(middle(piece.form(orientation))) };
    let is_fixed = game.rules().is_fixed(piece);
    if square == lettered {
        canvas.put(x, y, &piece.to_string(), if is_marked { style.bold().underlined() } else { style.bold() });
    } else if on_all {
        canvas.put(x, y, &if is_fixed { piece.to_string() } else { piece.to_string().to_lowercase() }, style);
    } else if is_fixed {
        canvas.put(x, y, "•", Style::new().fg(blend(canvas, &color(piece), ink(piece), 50)));
    }
}

/// Draws a piece in the middle of an area, and gives the pixel at the corner of its primary square.
fn draw_form(
    canvas: &mut Canvas<'_>,
    area: Rect,
    (piece, orientation): (Piece, u8),
    side: u16,
    pixel: Pixel,
) -> (i32, i32) {
    let (form, side) = (piece.form(orientation), i32::from(side));
    let (top, width, height) = bounds(form);
    let left = (i32::from(area.width) - side * i32::from(width)) / 2;
    let above = (2 * i32::from(area.height) - side * i32::from(height)) / 2;
    let origin = (left, above - above % side.min(2) - side * i32::from(top));
    let mut pixels = Pixels::new(area);
    pixels.fill_squares(origin, &form, side, 0, pixel);
    pixels.show(canvas, has_few_colors(canvas));
    origin
}

fn draw_slot(game: &Game, canvas: &mut Canvas<'_>, plan: Plan, piece: Piece) {
    let slot = plan.slot(piece);
    let is_held = Hand::of(game).is_some_and(|hand| hand.piece == piece);
    let is_there = is_held || game.rules().placement(piece).is_none();
    let (sign, name_color, back) = match () {
        () if is_held => ("▸", "accent", "accent-soft"),
        () if controller::is_hinted(game, piece) => ("◆", "hint", "hint-soft"),
        () => ("", if is_there { "ink" } else { "muted" }, "back"),
    };
    let face = Rect { height: (5 * plan.tray_side).div_ceil(2), ..slot };
    canvas.fill(face, canvas.paint("ink", back));
    let pixel = if is_there { Pixel::Solid(canvas.color(&color(piece))) } else { Pixel::Tint(canvas.color("raised")) };
    let room = Rect { x: face.x + 1, width: 5 * plan.tray_side + 1, ..face };
    draw_form(canvas, room, (piece, game.view.orientations[piece as usize]), plan.tray_side, pixel);
    let has_cursor = game.cursor().and_then(Spot::of) == Some(Spot::Tray(piece));
    let style = if has_cursor { canvas.paint("on-accent", "accent") } else { canvas.ink(name_color) };
    let row = face.y + (face.height - 1) / 2;
    canvas.put(slot.x, row, &piece.to_string(), if is_there { style.bold() } else { style });
    canvas.put(slot.x, row - 1, sign, canvas.ink(name_color));
    canvas.target(slot, piece.to_string());
}

fn draw_lone_piece(game: &Game, canvas: &mut Canvas<'_>) {
    let (piece, orientation) = game.properties().lone_piece();
    let rows = (canvas.area().height / 5).min(canvas.area().width / 10).clamp(1, 4);
    let area = canvas.centred(10 * rows, 5 * rows);
    let (x, y) = draw_form(canvas, area, (piece, orientation), 2 * rows, Pixel::Solid(canvas.color(&color(piece))));
    let is_marked = game.properties().mark_primary;
    let (right, down) = if is_marked { (0, 0) } else { middle(piece.form(orientation)) };
    let (x, y) = (x + i32::from(right) * 2 * i32::from(rows), y / 2 + i32::from(down) * i32::from(rows));
    let style = if is_marked { canvas.ink(ink(piece)).underlined() } else { canvas.ink(ink(piece)) };
    canvas.put(area.x + x as u16 + rows - 1, area.y + y as u16 + (rows - 1) / 2, &piece.to_string(), style.bold());
    canvas.target(area, LONE_PIECE);
}
