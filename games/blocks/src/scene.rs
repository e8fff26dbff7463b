//! The graphical drawing. It is sent sixty times a second, so all the cells of one kind are one path.

use crate::look::{self, Look, swatch};
use crate::{Blocks, Cell, Facing, Piece, VISIBLE, WIDTH};
use parlor_core::scene::Node;
use parlor_core::{Component, Scene};
use std::fmt::Write;

/// The side of a cell.
const CELL: f32 = 20.0;
/// The rows above the well in which a new piece shows.
const HEADROOM: usize = 2;
const MARGIN: f32 = 84.0;
const WELL: (f32, f32) = (CELL * WIDTH as f32, CELL * VISIBLE as f32);
const TOP: f32 = CELL * HEADROOM as f32;
const TABLE: f32 = WELL.0 + 2.0 * MARGIN;
/// The bot's well is there to be glanced at, and leaves a phone room for the player's.
const BOT_SCALE: f32 = 0.6;

pub(crate) const SHEET: &str = "\
.well { fill: var(--well); stroke: var(--frame); stroke-width: 2; }
.well.danger { stroke: var(--bad); }
.grid { fill: none; stroke: var(--grid); stroke-width: 1; }
.tray { fill: var(--surface); }
.piece-I { fill: var(--piece-I); stroke: var(--piece-I); }
.piece-O { fill: var(--piece-O); stroke: var(--piece-O); }
.piece-T { fill: var(--piece-T); stroke: var(--piece-T); }
.piece-S { fill: var(--piece-S); stroke: var(--piece-S); }
.piece-Z { fill: var(--piece-Z); stroke: var(--piece-Z); }
.piece-J { fill: var(--piece-J); stroke: var(--piece-J); }
.piece-L { fill: var(--piece-L); stroke: var(--piece-L); }
.garbage { fill: var(--garbage); stroke: var(--garbage); }
.cells { stroke-width: 4; stroke-linejoin: round; }
.ghost { fill-opacity: .14; stroke-width: 1.5; stroke-linejoin: round; }
.shine { fill: #fff; fill-opacity: .22; }
.spent { opacity: .35; }
.hinted { fill: var(--hint); fill-opacity: .3; stroke: var(--hint); stroke-width: 2; stroke-dasharray: 4 3; }
.incoming { fill: var(--bad); }
.praise { fill: var(--accent); font-weight: 700; }
.banner { fill: var(--surface); fill-opacity: .92; stroke: var(--line); }
.flash { fill: var(--ink); opacity: 0; animation: flash .3s ease-out; }
@keyframes flash { from { opacity: .8; } }
";

pub(crate) fn draw(game: &Component<Blocks>) -> Scene {
    let (looks, has_bot) = (look::looks(game), game.properties().has_bot());
    let second = if has_bot { BOT_SCALE * (WELL.0 + 24.0) } else { (looks.len() - 1) as f32 * (TABLE + 16.0) };
    let footer = if looks.len() == 2 { 30.0 } else { 4.0 };
    let mut scene = Scene::new(TABLE + second, TOP + WELL.1 + footer);
    for (player, look) in looks.iter().enumerate() {
        let is_small = player == 1 && has_bot;
        let mut nodes = well(look);
        if !is_small {
            nodes.extend(margins(look));
        }
        let (x, y, scale) = match is_small {
            true => (TABLE + 20.0 * BOT_SCALE, TOP + WELL.1 * (1.0 - BOT_SCALE), BOT_SCALE),
            false => (MARGIN + player as f32 * (TABLE + 16.0), TOP, 1.0),
        };
        for (key, node) in nodes {
            scene.add(format!("{key}-{}", player + 1), Node::group("still", vec![node]).at(x, y).scaled(scale));
        }
        if !look.name.is_empty() {
            let name = Node::text("still bold", format!("{}  {}", look.name, look.tally), 14.0);
            scene.add(format!("name-{}", player + 1), name.at(x + scale * WELL.0 / 2.0, TOP + WELL.1 + 17.0));
        }
    }
    scene
}

/// Squares at these columns and rows, which count down from the origin.
fn squares(cells: &[(i32, i32)], inset: i32, height: i32) -> String {
    let (size, side) = (CELL as i32, CELL as i32 - 2 * inset);
    cells.iter().fold(String::new(), |mut data, (x, y)| {
        let _ = write!(data, "M{} {}h{side}v{}h-{side}z", x * size + inset, y * size + inset, side.min(height));
        data
    })
}

fn tiles(color: &str, cells: &[(i32, i32)]) -> Node {
    let body = Node::path(&format!("cells {color}"), squares(cells, 3, 20));
    Node::group("", vec![body, Node::path("shine", squares(cells, 3, 5))])
}

fn from_top(x: i8, y: i8) -> (i32, i32) {
    (x.into(), VISIBLE as i32 - 1 - i32::from(y))
}

fn well(look: &Look<'_>) -> Vec<(String, Node)> {
    let is_high = look.well.field().height() + usize::from(look.well.incoming()) >= VISIBLE - 4;
    let back = Node::rect("well", WELL.0 + 4.0, WELL.1 + 4.0, 4.0).at(-2.0, -2.0).class_if(is_high, "danger");
    let columns = (1..WIDTH).map(|x| format!("M{} 0v{}", x as f32 * CELL, WELL.1));
    let grid: String = columns.chain((1..VISIBLE).map(|y| format!("M0 {}h{}", y as f32 * CELL, WELL.0))).collect();
    let mut nodes = vec![("back".into(), back), ("grid".into(), Node::path("grid", grid))];

    let all = || (0..(VISIBLE + HEADROOM) as i8).flat_map(|y| (0..WIDTH as i8).map(move |x| (x, y)));
    let find =
        |cell| all().filter(move |&(x, y)| look.cells[y as usize][x as usize] == cell).map(|(x, y)| from_top(x, y));
    let kinds =
        Piece::ALL.into_iter().flat_map(|piece| [Cell::Landed(piece), Cell::Ghost(piece), Cell::Falling(piece)]);
    for kind in kinds.chain([Cell::Garbage]) {
        let cells: Vec<_> = find(kind).collect();
        nodes.push(match kind {
            _ if cells.is_empty() => continue,
            Cell::Ghost(piece) => {
                ("ghost".into(), Node::path(&format!("ghost {}", swatch(piece)), squares(&cells, 2, 20)))
            }
            Cell::Falling(piece) => ("falling".into(), tiles(&swatch(piece), &cells)),
            Cell::Landed(piece) => (piece.to_string(), tiles(&swatch(piece), &cells).class_if(look.is_out, "spent")),
            _ => ("garbage".into(), tiles("garbage", &cells).class_if(look.is_out, "spent")),
        });
    }
    if !look.hinted.is_empty() {
        let cells: Vec<_> = look.hinted.iter().map(|&(x, y)| from_top(x, y)).collect();
        nodes.push(("hint".into(), Node::path("hinted", squares(&cells, 1, 20))));
    }
    if let Some(feat) = look.feat.filter(|feat| feat.rows != 0) {
        let rows = (0..VISIBLE).filter(|y| feat.rows >> y & 1 == 1);
        let data: String =
            rows.map(|y| format!("M0 {}h{}v{CELL}H0z", WELL.1 - (y + 1) as f32 * CELL, WELL.0)).collect();
        nodes.push((format!("flash{}", feat.number), Node::path("flash", data)));
    }
    if let rows @ 1.. = usize::from(look.well.incoming()).min(VISIBLE) {
        let height = rows as f32 * CELL;
        nodes.push(("incoming".into(), Node::rect("incoming", 6.0, height, 3.0).at(-10.0, WELL.1 - height)));
    }
    if let [title, rest @ ..] = &look.banner[..] {
        let mut parts = vec![Node::rect("banner", 168.0, 56.0 + 18.0 * rest.len() as f32, 10.0).at(-84.0, -28.0)];
        parts.push(Node::text("bold", title, if title.len() == 1 { 36.0 } else { 24.0 }));
        parts.extend(
            (0_u8..).zip(rest).map(|(row, line)| Node::text("muted", line, 14.0).at(0.0, 27.0 + 18.0 * f32::from(row))),
        );
        nodes.push(("banner".into(), Node::group("", parts).at(WELL.0 / 2.0, WELL.1 * 0.4)));
    }
    nodes
}

/// A piece as it spawns, centred on a point.
fn preview(piece: Piece, x: f32, y: f32) -> Node {
    const SCALE: f32 = 0.7;
    let cells = piece.cells(Facing::North).map(|(x, y)| (i32::from(x), -i32::from(y)));
    let middle = match piece {
        Piece::I => (1.0, 0.5),
        Piece::O => (1.0, 0.0),
        _ => (0.5, 0.0),
    };
    tiles(&swatch(piece), &cells).scaled(SCALE).at(x - middle.0 * CELL * SCALE, y - middle.1 * CELL * SCALE)
}

fn tray(title: &str, pieces: &[Piece], slots: usize, is_spent: bool) -> Node {
    let mut parts = vec![Node::rect("tray", 68.0, 28.0 + 40.0 * slots as f32, 8.0).at(-34.0, -2.0)];
    parts.push(Node::text("muted bold", title, 11.0).at(0.0, 12.0));
    let placed = pieces.iter().enumerate().map(|(index, &piece)| preview(piece, 0.0, 42.0 + 40.0 * index as f32));
    parts.extend(placed.map(|node| node.class_if(is_spent, "spent")));
    Node::group("", parts)
}

fn margins(look: &Look<'_>) -> Vec<(String, Node)> {
    let (left, right) = (-MARGIN + 36.0, WELL.0 + MARGIN - 40.0);
    let mut nodes = vec![("next".into(), tray("NEXT", look.next, look.next.len(), false).at(right, 0.0))];
    if look.well.has_hold() {
        nodes.push(("hold".into(), tray("HOLD", look.well.held().as_slice(), 1, !look.well.may_hold()).at(left, 0.0)));
    }
    let praise =
        look.praise.iter().enumerate().map(|(line, word)| Node::text("praise", word, 15.0).at(0.0, 19.0 * line as f32));
    nodes.push(("praise".into(), Node::group("", praise.collect()).at(left, 92.0)));
    for (index, (label, value)) in look.figures.iter().enumerate() {
        let size = if value.len() > 7 { 14.0 } else { 17.0 };
        let parts = vec![
            Node::text("muted bold", label.to_ascii_uppercase(), 11.0),
            Node::text("bold", value, size).at(0.0, 18.0),
        ];
        nodes.push((label.to_ascii_lowercase(), Node::group("", parts).at(left, WELL.1 - 170.0 + 48.0 * index as f32)));
    }
    nodes
}
