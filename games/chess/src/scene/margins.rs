//! What is drawn above and below the board: the players, or the editor's tools.

use super::{LEFT, SIDE, STRIP, pieces};
use crate::board::{Color, Piece};
use crate::editor::Tool;
use crate::look::Look;
use parlor_core::Scene;
use parlor_core::scene::{Node, Target};

const PLATE: f32 = 52.0;

fn top(look: &Look<'_>, color: Color) -> f32 {
    if color == look.near { STRIP + SIDE + 13.0 } else { 3.0 }
}

fn disc(color: Color, radius: f32) -> Node {
    Node::circle(&format!("{}-disc", color.word()), radius)
}

/// The room for a letter of a name.
fn breadth(letter: char) -> f32 {
    match letter {
        ' ' | ',' | '.' | '-' | '(' | ')' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' | 'I' => 11.0,
        'm' | 'w' | 'M' | 'W' | '\u{2e80}'.. => 26.0,
        _ if letter.is_uppercase() => 19.5,
        _ => 17.5,
    }
}

pub(super) fn players(scene: &mut Scene, look: &Look<'_>) {
    for color in Color::BOTH {
        let (player, middle) = (look.player(color), PLATE / 2.0);
        // Text cannot be measured here, so the plate allows for wide letters.
        let width = 70.0 + player.name.chars().map(breadth).sum::<f32>();
        let mut parts = vec![
            Node::rect(if player.is_to_move { "active" } else { "plate" }, width, PLATE, middle),
            disc(color, 14.0).at(middle, middle),
            Node::text("start bold", player.name, 25.0).class_if(player.is_to_move, "on-active").at(52.0, middle),
        ];
        let mut x = width + 12.0;
        if !player.captured.is_empty() {
            let kinds = 1 + player.captured.windows(2).filter(|pair| pair[0] != pair[1]).count();
            let natural = 13.0 * player.captured.len() as f32 + 18.0 * kinds as f32;
            let squeeze = ((SIDE - x - if player.clock.is_some() { 235.0 } else { 85.0 }) / natural).clamp(0.2, 1.0);
            parts.push(Node::rect("tray", natural * squeeze + 22.0, PLATE - 6.0, 12.0).at(x, 3.0));
            x += 5.0;
            for (index, &piece) in player.captured.iter().enumerate() {
                parts.push(pieces::node(piece).at(x, 5.0).scaled(0.42));
                x += squeeze * if player.captured.get(index + 1) == Some(&piece) { 13.0 } else { 31.0 };
            }
            x += 26.0;
        }
        parts
            .extend((!player.lead.is_empty()).then(|| Node::text("start muted bold", player.lead, 23.0).at(x, middle)));
        if let Some(clock) = player.clock {
            let class = match (player.is_to_move, player.is_short_of_time) {
                (true, true) => "urgent",
                (true, false) => "active",
                _ => "plate",
            };
            parts.push(Node::rect(class, 150.0, PLATE, 12.0).at(SIDE - 150.0, 0.0));
            parts
                .push(Node::text("bold", clock, 31.0).class_if(player.is_to_move, "on-active").at(SIDE - 75.0, middle));
        }
        scene.add(color.word(), Node::group("still", parts).at(LEFT, top(look, color)));
    }
}

/// What is drawn on a tool's plate, around its middle.
fn face(look: &Look<'_>, tool: Tool) -> Vec<Node> {
    let words =
        |words: &str, x| Node::text("bold", words, 20.0).class_if(tool.is_on(look.board), "on-active").at(x, 0.0);
    let castling = |right: Piece| words(if right.letter() == 'K' { "0-0" } else { "0-0-0" }, 12.0);
    match tool {
        Tool::Piece(piece) => vec![pieces::node(piece).at(-28.0, -28.0).scaled(0.56)],
        Tool::Eraser => vec![words("Erase", 0.0)],
        Tool::Turn => vec![disc(look.board.turn(), 8.0).at(-31.0, 0.0), words("Turn", 12.0)],
        Tool::Castling(right) => vec![disc(right.color(), 8.0).at(-31.0, 0.0), castling(right)],
        Tool::Clear => vec![words("Clear", 0.0)],
        Tool::Reset => vec![words("Start", 0.0)],
    }
}

pub(super) fn tools(scene: &mut Scene, look: &Look<'_>) {
    let rows = [
        (Tool::pieces(look.board, !look.near), top(look, !look.near), -1),
        (Tool::pieces(look.board, look.near), top(look, look.near), 8),
        (Tool::others(), top(look, look.near) + STRIP - 4.0, 9),
    ];
    for (tools, y, row) in rows {
        let width = SIDE / tools.len().max(8) as f32;
        let indent = 8_usize.saturating_sub(tools.len()) / 2;
        for (column, tool) in (indent..).zip(tools) {
            let (id, x) = (tool.id(), LEFT + width * column as f32);
            let class = if matches!(tool, Tool::Piece(_)) {
                "tray"
            } else if tool.is_on(look.board) {
                "active"
            } else {
                "plate"
            };
            let plate = Node::rect(class, width - 4.0, PLATE, 10.0).class_if(look.game.held() == Some(&id), "chosen");
            scene.add(format!("under-{id}"), plate.at(x + 2.0, y).class_if(true, "still"));
            scene.add(&id, Node::group("still", face(look, tool)).at(x + width / 2.0, y + PLATE / 2.0));
            let target = Target::new(&id, tool.label(look.board), [x, y, width, PLATE], Look::grid(column as i32, row));
            scene.targets.push(if matches!(tool, Tool::Piece(_) | Tool::Eraser) {
                target.movable(vec![id], Vec::new())
            } else {
                target
            });
        }
    }
}
