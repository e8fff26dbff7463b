//! Builds a record from a file that has PGN's shape: moves, comments, glyphs, and variations in brackets.

use super::Session;
use crate::record::{MAX_NESTING, NodeId};
use crate::{Illegal, Invalid, Rules};

/// Takes a file's tokens in order, and gives a [`Session`] with all of them in its record.
///
/// A variation's moves from the first that cannot be played are kept as text.
pub struct Transcript<R: Rules> {
    session: Session<R>,
    main: Line<R>,
    variations: Vec<Line<R>>,
    /// The text that is being kept, and how many brackets it has opened.
    unread: Option<(Vec<String>, usize)>,
}

struct Line<R> {
    /// Its last move, or with none yet the move that it follows.
    node: NodeId,
    position: R,
    /// The position before its last move, where a variation starts.
    earlier: Option<R>,
    /// The comments that lead up to its next move. Without any, a comment belongs to the last move.
    before: Option<Vec<String>>,
}

impl<R: Rules> Transcript<R> {
    /// A record with no moves yet.
    pub fn new(setup: R::Setup) -> Result<Self, Invalid> {
        let session = Session::<R>::new(setup)?;
        let main = Line { node: NodeId::START, position: session.current.clone(), earlier: None, before: None };
        Ok(Self { session, main, variations: Vec::new(), unread: None })
    }

    /// Adds a move, which `read` finds in the position. Only a move of the main line can be refused.
    pub fn play(&mut self, written: &str, read: impl FnOnce(&R) -> Result<R::Move, Illegal>) -> Result<(), Illegal> {
        if self.keep_unread(written) {
            return Ok(());
        }
        let (is_main, tree) = (self.variations.is_empty(), &mut self.session.tree);
        let line = self.variations.last_mut().unwrap_or(&mut self.main);
        let (is_first, start) = (line.earlier.is_none(), line.earlier.is_none().then(|| line.position.clone()));
        let played = Session::<R>::check_room(tree.len() - 1).and_then(|()| read(&line.position)).and_then(|mv| {
            let notation = line.position.notate(&mv);
            line.position.play(&mv).map(|_| (mv, notation))
        });
        let (mv, notation) = match played {
            Err(_) if !is_main => {
                let comments = line.before.take().into_iter().flatten().map(|comment| braced(&comment));
                self.unread = Some((comments.chain([written.into()]).collect(), 0));
                return Ok(());
            }
            played => played?,
        };
        // Following one move behind is cheaper than a copy of each position.
        match (&mut line.earlier, tree.mv(line.node)) {
            (Some(earlier), Some(last)) => drop(earlier.play(last)?),
            _ => line.earlier = start,
        }
        line.node = tree.add(line.node, mv, false, is_main || !is_first);
        tree.set_notation(line.node, notation);
        if let Some(before) = line.before.take().filter(|before| !before.is_empty()) {
            tree.annotation_mut(line.node).before = before;
        }
        Ok(())
    }

    /// Adds a comment.
    pub fn comment(&mut self, comment: &str) {
        if !self.keep_unread(&braced(comment)) {
            let line = self.variations.last_mut().unwrap_or(&mut self.main);
            let comments = line.before.as_mut().unwrap_or(&mut self.session.tree.annotation_mut(line.node).comments);
            comments.push(comment.into());
        }
    }

    /// Marks the last move.
    pub fn glyph(&mut self, glyph: u8) {
        let line = self.variations.last().unwrap_or(&self.main);
        let (node, has_move) = (line.node, line.earlier.is_some());
        match self.keep_unread(&format!("${glyph}")) {
            true => {}
            false if has_move => self.session.tree.annotation_mut(node).glyphs.push(glyph),
            false => self.comment(&format!("${glyph}")),
        }
    }

    /// Begins a variation in place of the last move.
    pub fn open(&mut self) {
        let line = self.variations.last().unwrap_or(&self.main);
        match (&mut self.unread, &line.earlier, self.session.tree.parent(line.node)) {
            (Some((words, depth)), ..) => {
                words.push("(".into());
                *depth += 1;
            }
            (None, Some(earlier), Some(node)) if self.variations.len() < MAX_NESTING => {
                self.variations.push(Line { node, position: earlier.clone(), earlier: None, before: Some(Vec::new()) });
            }
            _ => {
                self.variations.push(Line { position: line.position.clone(), earlier: None, before: None, ..*line });
                self.unread = Some((Vec::new(), 0));
            }
        }
    }

    /// Ends a variation.
    pub fn close(&mut self) {
        if let Some((words, depth @ 1..)) = &mut self.unread {
            words.push(")".into());
            return *depth -= 1;
        }
        let Some(closed) = self.variations.pop() else { return };
        let outer = self.variations.last_mut().unwrap_or(&mut self.main);
        let has_move = closed.earlier.is_some();
        let annotation = self.session.tree.annotation_mut(if has_move { closed.node } else { outer.node });
        annotation.comments.extend(closed.before.into_iter().flatten());
        if let Some((words, _)) = self.unread.take().filter(|(words, _)| !words.is_empty()) {
            let unread = if has_move { words.join(" ") } else { format!("({})", words.join(" ")) };
            annotation.unread += if annotation.unread.is_empty() { "" } else { " " };
            annotation.unread += &unread;
        }
        outer.before.get_or_insert_default();
    }

    fn keep_unread(&mut self, word: &str) -> bool {
        self.unread.as_mut().map(|(words, _)| words.push(word.into())).is_some()
    }

    /// The session, at the end of the main line. `result` is the file's, with `*` for none.
    pub fn finish(mut self, result: &str) -> Session<R> {
        while !self.variations.is_empty() {
            self.close();
        }
        let (mut session, end) = (self.session, self.main.node);
        session.annotate(end, |annotation| {
            annotation.comments.extend(self.main.before.into_iter().flatten());
            annotation.result = result.replace('*', "");
        });
        session.path = session.tree.line_after(NodeId::START).collect();
        session.moves = session.path.iter().filter_map(|&node| session.tree.mv(node)).cloned().collect();
        (session.played, session.recorded) = (session.path.len(), session.path.len());
        session.current = self.main.position;
        session
    }
}

fn braced(comment: &str) -> String {
    format!("{{{}}}", comment.replace('}', ")"))
}
