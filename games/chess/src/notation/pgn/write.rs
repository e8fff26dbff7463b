//! Writes a game in PGN's export form.

use super::{Line, PIECES_TAG, PROMOTION_TAG, Pgn, Remark, tokens};
use crate::Board;
use crate::rules::side;
use parlor_core::movetext::Movetext;
use parlor_core::text;
use std::fmt::{self, Display};

/// Parlor reads these in any letter case, but other programs know them only so.
const STANDARD_TAGS: [&str; 10] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Variant", "SetUp", "FEN"];

fn write_line(out: &mut Movetext, line: &Line, mut board: Board) {
    line.preface.iter().for_each(|comment| out.comment(comment));
    for node in &line.nodes {
        match &node.ply {
            Ok(ply) => out.play(board.move_number(), side(board.turn()), &board.write(*ply)),
            Err(written) => out.word(&text::printable(written)),
        }
        node.glyphs.iter().for_each(|glyph| out.word(&format!("${glyph}")));
        for remark in &node.remarks {
            match remark {
                Remark::Comment(comment) => out.comment(comment),
                Remark::Variation(line) if line.nodes.is_empty() && line.preface.is_empty() => {}
                Remark::Variation(line) => {
                    out.open();
                    write_line(out, line, board.at(board.position, board.move_number()));
                    out.close();
                }
            }
        }
        if let Ok(ply) = node.ply {
            board.advance(ply);
        }
    }
}

impl Display for Pgn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut moves = Movetext::default();
        write_line(&mut moves, &self.line, self.start.clone());
        f.write_str(&self.with_moves(moves))
    }
}

impl Pgn {
    /// A tag as other programs expect it. A `Result` tag that contradicts the moves' own result stays as it is.
    fn exported<'a>(&self, name: &'a str, value: &'a str) -> (&'a str, &'a str) {
        let name = STANDARD_TAGS.into_iter().find(|standard| standard.eq_ignore_ascii_case(name)).unwrap_or(name);
        match name {
            "Result" if ["", "?", "*"].contains(&value.trim()) => (name, self.result),
            "Result" => (name, tokens::result(value).unwrap_or(value)),
            "SetUp" if self.fen_tag().is_some() => (name, "1"),
            _ => (name, value),
        }
    }

    /// This game's tags and result around these moves.
    pub(crate) fn with_moves(&self, moves: Movetext) -> String {
        let roster = [
            ("Event", "?"),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", "?"),
            ("White", "?"),
            ("Black", "?"),
            ("Result", self.result),
        ];
        let mut tags: Vec<_> = self.tags.iter().map(|(name, value)| self.exported(name, value)).collect();
        let take = |(name, unknown)| {
            tags.iter().position(|tag| tag.0 == name).map_or((name, unknown), |index| tags.remove(index))
        };
        let roster = roster.map(take);
        let (fen, army) = (self.start.fen(), self.start.army());
        let (pieces, is_set_up) = (army.to_string(), fen != Board::START);
        let needed = [
            (self.start.is_chess960(), "Variant", "Chess960"),
            (!pieces.is_empty(), PIECES_TAG, &pieces),
            (army.promotes_to_added(), PROMOTION_TAG, "1"),
            (is_set_up, "SetUp", "1"),
            (is_set_up, "FEN", &fen),
        ];
        let missing = needed.into_iter().filter(|&(is_needed, name, _)| is_needed && self.tag(name).is_none());
        let mut file = String::new();
        for (name, value) in roster.into_iter().chain(tags).chain(missing.map(|(_, name, value)| (name, value))) {
            file += &format!("[{name} \"{}\"]\n", text::printable(value).replace('\\', "\\\\").replace('"', "\\\""));
        }
        let tagged = self.tag("Result").and_then(tokens::result).filter(|_| self.result == "*");
        file + "\n" + &moves.finish(tagged.unwrap_or(self.result))
    }
}
