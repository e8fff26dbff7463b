//! What is written around the board: the ranks and files, and the players or the editor's tools.

use super::{GUTTER, Painter};
use crate::board::{Color, Piece, Square};
use crate::editor::Tool;
use parlor_core::terminal::{Depth, Rect, Style};
use parlor_core::text;

impl Painter<'_, '_> {
    pub(super) fn margins(&mut self) {
        let muted = self.canvas.ink("muted");
        for square in (0..8).map(|index| Square::at(9 * index)) {
            let cell = self.cell(square);
            self.canvas.put(self.board.x - GUTTER, self.middle(cell), &square.rank_digit().to_string(), muted);
            self.canvas.put(cell.x + self.rows - 1, self.board.bottom(), &square.file_letter().to_string(), muted);
        }
        for (color, y) in [(!self.look.near, self.board.y - 1), (self.look.near, self.board.bottom() + 1)] {
            if self.look.is_editing {
                self.tools(Tool::pieces(self.look.board, color), y)
            } else {
                self.player(color, y)
            }
        }
        if self.look.is_editing {
            self.tools(Tool::others(), self.board.bottom() + 2);
        }
    }

    /// A piece off the board, on a patch of the board's colour.
    fn token(&self, piece: Piece) -> Style {
        match self.canvas.depth() {
            Depth::Mono => self.canvas.ink("ink"),
            _ => self.ink(piece.color()).bg(self.canvas.color("light-cell")),
        }
    }

    fn player(&mut self, color: Color, y: u16) {
        let (player, mut right) = (self.look.player(color), self.board.right());
        if player.is_to_move {
            self.canvas.put(self.board.x - GUTTER, y, "▸", self.canvas.ink("accent").bold());
        }
        let mut put_before = |painter: &mut Self, text: String, style: Style| {
            right = right.saturating_sub(text.chars().count() as u16).max(painter.board.x);
            painter.canvas.put(right, y, &text, style);
        };
        let plain = self.canvas.paint("muted", "back");
        if let Some(clock) = player.clock {
            let running = self.canvas.paint("on-accent", if player.is_short_of_time { "bad" } else { "accent" });
            put_before(
                self,
                format!(" {clock} "),
                if player.is_to_move { running } else { self.canvas.paint("ink", "raised") }.bold(),
            );
            put_before(self, " ".into(), plain);
        }
        if !player.lead.is_empty() {
            put_before(self, format!(" {}", player.lead), plain);
        }
        for same in player.captured.chunk_by(|one, other| one == other).rev() {
            let count = if same.len() > 1 { same.len().to_string() } else { String::new() };
            put_before(self, format!("{count}{} ", self.figure(same[0])), self.token(same[0]));
        }
        let (room, ink) = (usize::from(right - self.board.x), if player.is_to_move { "accent" } else { "ink" });
        if room > 2 {
            let fits = player.name.chars().count() < room;
            let name = if fits { player.name } else { text::shorten(&player.name, room - 2) };
            self.canvas.put(self.board.x, y, &name, self.canvas.ink(ink).bold());
        }
    }

    fn tools(&mut self, tools: Vec<Tool>, y: u16) {
        let (mut x, is_crowded) = (self.board.x, tools.len() > 8);
        for tool in tools {
            let plain = if tool.is_on(self.look.board) {
                self.canvas.paint("on-accent", "accent")
            } else {
                self.canvas.paint("ink", "raised")
            };
            let (face, style) = match tool {
                Tool::Piece(piece) => {
                    (format!("{}{}", self.figure(piece), if is_crowded { "" } else { " " }), self.token(piece))
                }
                Tool::Eraser => ("Del".into(), plain),
                Tool::Turn => (format!("{}▸", self.look.board.turn().pick('W', 'B')), plain),
                Tool::Castling(right) => (right.to_string(), plain),
                Tool::Clear => ("Clr".into(), plain),
                Tool::Reset => ("New".into(), plain),
            };
            let (id, game) = (tool.id(), self.look.game);
            let signs = [(game.cursor(), ["[", "]"]), (game.held(), ["(", ")"])];
            let [left, right] = signs.into_iter().find(|sign| sign.0 == Some(&id)).map_or([" ", " "], |sign| sign.1);
            let text = format!("{left}{face}{}", if is_crowded { "" } else { right });
            let width = text.chars().count() as u16;
            self.canvas.put(x, y, &text, if game.held() == Some(&id) { style.underlined() } else { style });
            self.canvas.target(Rect::new(x, y, width, 1), id);
            x += width;
        }
    }
}
