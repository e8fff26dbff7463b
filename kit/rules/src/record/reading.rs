//! The order in which a record is read: each move, then the side lines that stand in its place.

use super::{NodeId, Tree};

/// One thing to show or write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A move.
    Move(NodeId),
    /// A side line begins. One that goes on from the end of a line names that line's last move.
    Open(Option<NodeId>),
    /// That side line ends.
    Close,
    /// The side lines in place of this move are done.
    Done(NodeId),
}

/// Which part of a tree is read.
pub struct Reading<'a, M> {
    /// The tree.
    pub tree: &'a Tree<M>,
    /// The reading begins after this node.
    pub from: NodeId,
    /// A line stops before a node for which this is true.
    pub stops_at: &'a dyn Fn(NodeId) -> bool,
    /// Other moves, such as an offer of a draw, are passed over.
    pub is_shown: &'a dyn Fn(NodeId) -> bool,
    /// Whether a line with no move of its own goes on with its first side line, as it must in a file.
    pub fills_empty_lines: bool,
}

enum Job {
    Emit(Step),
    /// Goes on with a line at a node. The side lines wait for the move that they replace.
    Read {
        node: Option<NodeId>,
        last: Option<NodeId>,
        waiting: Vec<NodeId>,
    },
}

impl<M> Reading<'_, M> {
    fn shows_anything(&self, first: NodeId) -> bool {
        let mut open = vec![first];
        while let Some(node) = open.pop() {
            match (self.stops_at)(node) {
                true => {}
                false if (self.is_shown)(node) => return true,
                false => open.extend(self.tree.children(node)),
            }
        }
        false
    }

    fn side_lines(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.side_lines(node).iter().copied().filter(|&first| self.shows_anything(first))
    }

    /// The steps, in order.
    pub fn steps(&self) -> Vec<Step> {
        let (mut steps, waiting) = (Vec::new(), self.side_lines(self.from).collect());
        let mut jobs = vec![Job::Read { node: self.tree.next(self.from), last: None, waiting }];
        let branch = |jobs: &mut Vec<Job>, side_lines: Vec<NodeId>, after| {
            for first in side_lines.into_iter().rev() {
                let line = Job::Read { node: Some(first), last: None, waiting: Vec::new() };
                jobs.extend([Job::Emit(Step::Close), line, Job::Emit(Step::Open(after))]);
            }
        };
        while let Some(job) = jobs.pop() {
            let (node, last, mut waiting) = match job {
                Job::Read { node, last, waiting } => (node.filter(|&node| !(self.stops_at)(node)), last, waiting),
                Job::Emit(step) => {
                    steps.push(step);
                    continue;
                }
            };
            match node {
                Some(node) if (self.is_shown)(node) => {
                    steps.push(Step::Move(node));
                    let later = self.side_lines(node).collect();
                    jobs.push(Job::Read { node: self.tree.next(node), last: Some(node), waiting: later });
                    jobs.push(Job::Emit(Step::Done(node)));
                    branch(&mut jobs, waiting, None);
                }
                Some(node) => {
                    waiting.extend(self.side_lines(node));
                    jobs.push(Job::Read { node: self.tree.next(node), last, waiting });
                }
                None if last.is_none() && self.fills_empty_lines && !waiting.is_empty() => {
                    jobs.push(Job::Read { node: Some(waiting.remove(0)), last, waiting });
                }
                None => branch(&mut jobs, waiting, last),
            }
        }
        steps
    }
}
