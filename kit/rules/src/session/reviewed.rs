//! A review's findings in the record, and the mistakes that a record marks.

use super::Session;
use crate::Rules;
use crate::findings::{Note, Review};
use crate::record::{Annotation, NodeId, glyph};
use crate::two_players::Side;
use std::collections::HashMap;

impl<R: Rules> Session<R> {
    /// Adds an anchored review's evaluations, marks and better lines to the record. It replaces nothing, and adds
    /// nothing that is there already.
    #[doc(hidden)]
    pub fn keep_review(&mut self, review: &Review) {
        let marked = || review.notes.iter().filter(|note| !note.mark.is_empty());
        let notes: HashMap<_, _> = marked().map(|note| (note.node, note)).collect();
        for point in review.points.iter().skip(1) {
            let note = notes.get(&point.node);
            let said = point.node.map(|node| self.tree.annotation_mut(node));
            said.into_iter().for_each(|it| it.add_remark(&point.evaluation, note.map_or("", |note| &note.comment)));
        }
        let Some(path) = marked().next_back().and_then(|last| self.tree.path_to(last.node?)) else { return };
        let (mut position, mut reached) = (self.checkpoints[0].clone(), 0);
        for (note, node) in marked().filter_map(|note| Some((note, note.node?))) {
            let said = self.tree.annotation_mut(node);
            said.add_remark("", &note.comment);
            said.glyphs.extend(glyph(&note.mark).filter(|mark| !said.glyphs.contains(mark)));
            let between = path.get(reached..note.index).unwrap_or_default();
            between.iter().filter_map(|&it| self.tree.mv(it)).for_each(|mv| drop(position.play(mv)));
            reached = note.index;
            let Some(first) = self.add_better_line(position.clone(), note) else { continue };
            let said = self.tree.annotation_mut(first);
            match review.points[..review.points.partition_point(|point| point.moves <= note.index)].last() {
                Some(before) => said.add_remark(&before.evaluation, ""),
                None => said.glyphs.extend(glyph("!").filter(|_| said.glyphs.is_empty())),
            }
        }
    }

    /// Gives the line's first move. A line that begins with that move is left as it is.
    fn add_better_line(&mut self, mut position: R, note: &Note) -> Option<NodeId> {
        let (mut parent, mut first) = (note.before?, None);
        for mv in note.better.iter().map_while(|written| written.parse::<R::Move>().ok()) {
            let notation = position.notate(&mv);
            let is_same = |&other: &NodeId| self.tree.holds(other, &mv, notation.as_ref());
            if let Some(known) = self.tree.children(parent).find(is_same) {
                return Some(known);
            }
            if Self::check_room(self.tree.len() - 1).and_then(|()| position.play(&mv)).is_err() {
                break;
            }
            parent = self.tree.add(parent, mv, false, first.is_some());
            self.tree.set_notation(parent, notation);
            first.get_or_insert(parent);
        }
        first
    }

    /// The moves of the main line that are marked `?` or `??` and have another in their place, or with no such move
    /// those marked `?!`. Each comes with that other: the first with an evaluation or a `!`, as a review's has.
    #[doc(hidden)]
    pub fn mistakes(&self, side: Option<Side>) -> Vec<(NodeId, NodeId)> {
        let tree = &self.tree;
        let with_better = |node| {
            let others = tree.side_lines(tree.parent(node)?);
            let is_judged = |said: &Annotation| said.evaluation().is_some() || said.mark() == "!";
            let judged = others.iter().find(|&&other| tree.annotation(other).is_some_and(is_judged));
            Some((node, *judged.or(others.first())?))
        };
        let marked = |marks: &[&str]| -> Vec<_> {
            let is_own = |&node: &NodeId| side.is_none() || tree.notation(node).map(|it| it.side) == side;
            let has =
                |node, mark| tree.annotation(node).zip(glyph(mark)).is_some_and(|(it, mark)| it.glyphs.contains(&mark));
            let moves = tree.line_after(NodeId::START).filter(is_own);
            moves.filter(|&node| marks.iter().any(|mark| has(node, mark))).filter_map(with_better).collect()
        };
        Some(marked(&["?", "??"])).filter(|found| !found.is_empty()).unwrap_or_else(|| marked(&["?!"]))
    }

    /// Takes a side line out of the record for good, unless the current position is in it.
    #[doc(hidden)]
    pub fn forget_line(&mut self, first: NodeId) {
        let is_side_line = self.tree.parent(first).is_some_and(|parent| self.tree.side_lines(parent).contains(&first));
        if is_side_line && !self.path.contains(&first) {
            self.tree.detach(first);
        }
    }
}
