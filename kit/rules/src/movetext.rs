//! Writes the moves of PGN and PDN, with their comments, glyphs and variations.

use crate::record::{NodeId, Reading, Step};
use crate::two_players::{Notation, Side};
use crate::{Rules, Session};
use parlor_text as text;

const WIDTH: usize = 79;

/// What one game's files do in their own way.
pub trait Dialect<M> {
    /// A move's text.
    fn write(&self, _mv: &M, notation: &Notation) -> String {
        notation.text.clone()
    }

    /// Whether a file cannot go on past this move, such as one that edits the position.
    fn is_break(&self, _mv: &M) -> bool {
        false
    }

    /// A comment that the record does not hold, such as the time on a clock.
    fn remark(&self, _node: NodeId) -> Option<String> {
        None
    }
}

/// Text that is broken into lines between its words.
#[derive(Default)]
pub struct Movetext {
    text: String,
    column: usize,
    /// The brackets that go with the next word.
    openings: usize,
    is_in_run: bool,
    wraps_comments: bool,
}

impl Movetext {
    /// For a format in which a comment's line breaks mean nothing. Otherwise a comment keeps its own lines.
    pub fn wrapping_comments() -> Self {
        Self { wraps_comments: true, ..Self::default() }
    }

    /// Adds text that stays on one line.
    pub fn word(&mut self, word: &str) {
        let width = self.openings + word.chars().take_while(|&symbol| symbol != '\n').count();
        if self.column > 0 {
            // A line that starts with a square bracket could be taken for a tag.
            let fits = self.column + 1 + width <= WIDTH || word.starts_with('[');
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        // Readers skip a line that starts with this sign.
        if self.column == 0 && word.starts_with('%') {
            self.text.push(' ');
            self.column = 1;
        }
        self.text += &"(".repeat(std::mem::take(&mut self.openings));
        self.text += word;
        self.column = word.rsplit_once('\n').map_or(self.column + width, |(_, last)| last.chars().count());
    }

    /// Adds a move, with its number unless it follows straight on the first side's.
    pub fn play(&mut self, number: u32, side: Side, mv: &str) {
        match (side, std::mem::replace(&mut self.is_in_run, true)) {
            (Side::First, _) => self.word(&format!("{number}. {mv}")),
            (Side::Second, false) => self.word(&format!("{number}... {mv}")),
            (Side::Second, true) => self.word(mv),
        }
    }

    /// Adds a comment.
    pub fn comment(&mut self, comment: &str) {
        let lines: Vec<_> = comment.lines().map(text::printable).collect();
        if comment.contains('}') {
            self.word(&format!("; {}\n", lines.join(" ")));
        } else if self.wraps_comments {
            format!("{{{}}}", lines.join(" ")).split(' ').for_each(|word| self.word(word));
        } else {
            self.word(&format!("{{{}}}", lines.join("\n")));
        }
        self.is_in_run = false;
    }

    /// Begins a variation.
    pub fn open(&mut self) {
        (self.openings, self.is_in_run) = (self.openings + 1, false);
    }

    /// Ends a variation.
    pub fn close(&mut self) {
        self.text.push(')');
        (self.column, self.is_in_run) = (self.column + 1, false);
    }

    /// Adds a session's record, from the last break in its [main line](Session::main_line).
    pub fn record<R: Rules>(&mut self, session: &Session<R>, dialect: &dyn Dialect<R::Move>) {
        let tree = session.tree();
        let is_break = |node| tree.mv(node).is_some_and(|mv| dialect.is_break(mv));
        let from = session.main_line().filter(|&node| is_break(node)).last().unwrap_or(NodeId::START);
        let first_undone = tree.next(session.main_line().last().unwrap_or(NodeId::START));
        let stops_at = &|node| Some(node) == first_undone || is_break(node);
        let is_shown = &|node| tree.notation(node).is_some();
        let play = |out: &mut Self, node| {
            if let Some((mv, notation)) = tree.mv(node).zip(tree.notation(node)) {
                out.play(notation.number, notation.side, &dialect.write(mv, notation));
            }
        };
        if let Some(start) = tree.annotation(from) {
            start.comments.iter().for_each(|comment| self.comment(comment));
            // A variation needs a move to replace.
            Some(&start.unread).filter(|it| !it.is_empty()).into_iter().for_each(|unread| self.comment(unread));
        }
        for step in (Reading { tree, from, stops_at, is_shown, fills_empty_lines: true }).steps() {
            match step {
                Step::Move(node) => {
                    let said = tree.annotation(node);
                    said.iter().flat_map(|it| &it.before).for_each(|comment| self.comment(comment));
                    play(self, node);
                    said.iter().flat_map(|it| &it.glyphs).for_each(|glyph| self.word(&format!("${glyph}")));
                    let remark = dialect.remark(node);
                    remark.iter().chain(said.iter().flat_map(|it| &it.comments)).for_each(|it| self.comment(it));
                }
                Step::Open(repeated) => {
                    self.open();
                    repeated.into_iter().for_each(|node| play(self, node));
                }
                Step::Close => self.close(),
                Step::Done(node) => {
                    for word in tree.annotation(node).iter().flat_map(|it| it.unread.split_whitespace()) {
                        self.word(&text::printable(word));
                        self.is_in_run = false;
                    }
                }
            }
        }
    }

    /// Adds the result, and gives all the lines.
    pub fn finish(mut self, result: &str) -> String {
        self.word(result);
        self.text + "\n"
    }
}
