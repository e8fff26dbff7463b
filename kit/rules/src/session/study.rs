//! Studying a record while its game waits: side lines, comments, and the ways back to play.

use super::{Session, Study};
use crate::record::{Annotation, MAX_NESTING, NodeId};
use crate::two_players::Notation;
use crate::{Cause, Illegal, Rules};

impl<R: Rules> Session<R> {
    /// Whether the record is being studied.
    pub fn is_studying(&self) -> bool {
        self.study.is_some()
    }

    /// Whether the current position is off the main line.
    pub fn is_in_side_line(&self) -> bool {
        !self.forks().is_empty()
    }

    pub(super) fn forks(&self) -> &[usize] {
        self.study.as_ref().map_or(&[], |study| &study.forks)
    }

    /// How many moves of the main line the game has played, whatever is being looked at.
    pub fn game_length(&self) -> usize {
        self.study.as_ref().map_or(self.played, |study| study.played)
    }

    /// Whether the game has ended or has a file's result, whatever is being looked at.
    pub fn is_game_over(&self) -> bool {
        self.study.as_ref().map_or_else(|| self.current.status().is_over() || self.is_at_result(), |it| it.is_over)
    }

    /// Whether this is where a file's game got its result. One with no moves is a problem to be played.
    pub fn is_at_result(&self) -> bool {
        self.recorded > 0 && self.played >= self.recorded && !self.is_in_side_line() && self.result().is_some()
    }

    /// The result that a file gave, for as long as the main line ends where that file's did.
    pub fn result(&self) -> Option<&str> {
        let mut main = std::iter::once(NodeId::START).chain(self.tree.line_after(NodeId::START));
        let result = self.tree.annotation(main.nth(self.recorded)?).map(|it| it.result.as_str())?;
        let mut later = main.take(self.game_length().saturating_sub(self.recorded));
        (!result.is_empty() && later.all(|node| self.tree.notation(node).is_none())).then_some(result)
    }

    /// The part of the main line that a file gets: all of it in study, and in play all but the game's undone moves.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        let length = if self.study.is_some() { usize::MAX } else { self.played.max(self.recorded) };
        self.tree.line_after(NodeId::START).take(length)
    }

    /// Leaves the game as it stands. Until [`play_on`](Self::play_on), nothing is forgotten and a move that is not
    /// in the record starts a side line.
    pub fn study(&mut self) {
        if self.study.is_none() {
            let (played, length, is_over) = (self.played, self.path.len(), self.is_game_over());
            self.study = Some(Study { played, length, is_over, forks: Vec::new(), deleted: Vec::new() });
            self.go_to_node(self.node());
        }
    }

    /// Ends the study, and goes back to where the game stands.
    pub fn play_on(&mut self) {
        let Some(Study { played, length, .. }) = self.study else { return };
        self.go_to_node(self.tree.line_after(NodeId::START).take(played).last().unwrap_or(NodeId::START));
        self.cut_line(length);
        self.study = None;
    }

    /// Ends the study, and makes the moves that led here the game. All others stay as side lines.
    pub fn play_from_here(&mut self) {
        self.study();
        for fork in self.study.take().map(|study| study.forks).unwrap_or_default() {
            self.tree.promote(self.path[fork]);
        }
        self.tree.demote_next(self.node());
        self.annotate(self.node(), |annotation| annotation.result.clear());
        self.cut_line(self.played);
        self.recorded = self.played;
    }

    /// In study, goes to any move of the record. False in play, or if the record has no such move.
    pub fn go_to_node(&mut self, node: NodeId) -> bool {
        let (Some(study), Some(mut path)) = (&mut self.study, self.tree.path_to(node)) else { return false };
        let (tree, count) = (&self.tree, path.len());
        let is_fork = |&index: &usize| tree.parent(path[index]).and_then(|it| tree.next(it)) != Some(path[index]);
        study.forks = (0..count).filter(is_fork).collect();
        path.extend(tree.line_after(node));
        let shared = path.iter().zip(&self.path).take_while(|(new, old)| new == old).count();
        self.cut_line(shared);
        self.moves.extend(path[shared..].iter().filter_map(|&node| self.tree.mv(node)).cloned());
        self.path = path;
        self.seek(count)
    }

    pub(super) fn try_move(
        &mut self,
        mv: R::Move,
        notation: Option<Notation>,
        joined: bool,
    ) -> Result<Vec<R::Event>, Illegal> {
        // The same move may have taken another time on the clock.
        let is_same = |child: &NodeId| notation.is_some() && self.tree.notation(*child) == notation.as_ref();
        let known = self.tree.children(self.node()).find(is_same).or_else(|| self.child_with(&mv));
        let continues = self.is_in_side_line() && self.undone().is_empty();
        if known.is_none() {
            Self::check_room(self.tree.len() - 1)?;
            if !continues && self.forks().len() >= MAX_NESTING {
                return Err(Cause::OVER_LIMIT.illegal(format!("Side lines lie at most {MAX_NESTING} deep.")));
            }
        }
        let events = self.current.play(&mv)?;
        match known {
            Some(node) if self.path.get(self.played) == Some(&node) => _ = self.seek(self.played + 1),
            Some(node) => _ = self.go_to_node(node),
            None => {
                let node = self.tree.add(self.node(), mv.clone(), joined, continues);
                self.tree.set_notation(node, notation);
                if let Some(study) = self.study.as_mut().filter(|_| !continues) {
                    study.forks.push(self.played);
                }
                self.extend_line(node, mv);
            }
        }
        Ok(events)
    }

    /// Lets no later undo and new move forget the moves played so far. They would become a side line.
    pub fn keep_played(&mut self) {
        if self.study.is_none() && self.result().is_none() {
            self.recorded = self.recorded.max(self.played);
        }
    }

    /// Goes back to where the current side line begins. False on the main line.
    pub fn leave_line(&mut self) -> bool {
        self.forks().last().copied().is_some_and(|fork| self.go_to(fork))
    }

    /// Lets the current side line change places with the line that it leaves. False on the main line.
    pub fn promote_line(&mut self) -> bool {
        let Some(&fork) = self.forks().last() else { return false };
        self.tree.promote(self.path[fork]);
        self.go_to_node(self.node());
        if !self.is_in_side_line() {
            let (length, end) = (self.path.len(), self.node_after(self.path.len()));
            let has_result = self.tree.annotation(end).is_some_and(|annotation| !annotation.result.is_empty());
            let is_over = has_result || self.position_after(length).is_some_and(|end| end.status().is_over());
            self.recorded = length;
            self.study = self.study.take().map(|study| Study { played: length, length, is_over, ..study });
        }
        true
    }

    /// Deletes the current side line, and goes to where it began. False on the main line.
    pub fn delete_line(&mut self) -> bool {
        let Some(&fork) = self.forks().last() else { return false };
        let deleted = (self.path[fork], self.tree.detach(self.path[fork]));
        self.study.iter_mut().for_each(|study| study.deleted.push(deleted));
        self.go_to_node(self.node_after(fork))
    }

    /// The first move of the line that [`restore_line`](Self::restore_line) would bring back.
    pub fn deleted_line(&self) -> Option<NodeId> {
        self.study.as_ref()?.deleted.last().map(|&(first, _)| first)
    }

    /// Brings back the line that was deleted last in this study, and goes to it. False if there is none.
    pub fn restore_line(&mut self) -> bool {
        let Some((first, place)) = self.study.as_mut().and_then(|study| study.deleted.pop()) else { return false };
        self.tree.attach(first, place);
        self.go_to_node(first)
    }

    /// Changes what is said about a move, or about the start. False if the record has no such move.
    pub fn annotate(&mut self, node: NodeId, change: impl FnOnce(&mut Annotation)) -> bool {
        let exists = node == NodeId::START || self.tree.mv(node).is_some();
        exists.then(|| change(self.tree.annotation_mut(node))).is_some()
    }

    /// This record, with the moves of a session of the same setup played over it.
    #[doc(hidden)]
    pub fn retrace(mut self, game: &Self) -> Option<Self> {
        self.restart();
        for (index, mv) in game.moves.iter().enumerate() {
            self.append(mv.clone(), game.is_joined(index)).ok()?;
        }
        self.go_to(game.played).then_some(self)
    }

    /// Whether the record holds nothing but the moves that were played here.
    #[doc(hidden)]
    pub fn is_plain(&self) -> bool {
        self.study.is_none() && !self.tree.is_worked_on(NodeId::START) && !self.is_kept_after(0)
    }
}
