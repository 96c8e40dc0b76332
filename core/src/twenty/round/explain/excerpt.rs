//! The part of a tree around one node, small enough to draw whatever the size of the tree.
//!
//! It has the way down to that node, with the branch that each answer turned away from. Such a
//! branch is *folded* into its top node, unless it is small.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Text,
    twenty::{NodeId, tree::Nodes},
};

/// A branch with at most this many things is never folded.
const SMALL_BRANCH: usize = 5;
/// In a deeper tree, the excerpt starts this many questions above its node.
const MAX_QUESTIONS_ABOVE: usize = 30;

/// The part of a tree around the node at which a round stands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Excerpt {
    /// Its nodes in preorder, yes branch first.
    pub nodes: Vec<ExcerptNode>,
    /// The node at which the round stands.
    pub at: NodeId,
    /// Whether the round has just taught that node, and the question above it.
    pub is_lesson: bool,
    /// How many things the whole tree has.
    pub things: usize,
}

/// One node of an [`Excerpt`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ExcerptNode {
    /// Its id.
    pub node: NodeId,
    /// Its place in the whole tree's preorder, from 1. That is its line in a `qa-line` file.
    pub line: usize,
    /// The question, or the thing's name.
    pub text: Text,
    /// How many questions are above it.
    pub depth: usize,
    /// The answer that leads to it, unless it is the root.
    pub answer: Option<bool>,
    /// How many things its branch has, which is 1 for a leaf and more for a question.
    pub things: usize,
    /// Whether the nodes beneath it are left out.
    pub is_folded: bool,
    /// Whether it is on the way from the root to `at`, or is that node.
    pub is_on_path: bool,
}

/// How many things each branch of a tree has, by the [index](NodeId::index) of its top node.
pub(super) struct BranchSizes(Vec<usize>);

impl BranchSizes {
    pub(super) fn of(nodes: &Nodes) -> Self {
        let mut sizes = vec![1; nodes.next_id().index()];
        let preorder = Vec::from_iter(nodes.walk(nodes.root()));
        for &(id, _) in preorder.iter().rev() {
            if let Some((yes, no)) = nodes[id].child(true).zip(nodes[id].child(false)) {
                sizes[id.index()] = sizes[yes.index()] + sizes[no.index()];
            }
        }
        Self(sizes)
    }

    pub(super) fn things(&self, top: NodeId) -> usize {
        self.0[top.index()]
    }

    /// How many lines after a question its child comes. The no child follows the whole yes branch,
    /// and a branch of n things has 2n - 1 nodes.
    fn lines_down(&self, nodes: &Nodes, question: NodeId, answer: bool) -> usize {
        let passed = nodes[question].child(true).filter(|_| !answer);
        passed.map_or(1, |yes| 2 * self.things(yes))
    }
}

/// A node that is yet to be listed.
struct Pending {
    id: NodeId,
    line: usize,
    depth: usize,
    answer: Option<bool>,
}

impl Excerpt {
    pub(super) fn around(at: NodeId, nodes: &Nodes, sizes: &BranchSizes) -> Self {
        let path = nodes.path(at);
        let (above, shown) = path.split_at(path.len().saturating_sub(MAX_QUESTIONS_ABOVE));
        let lines_above = above.iter().map(|&(id, answer)| sizes.lines_down(nodes, id, answer));
        let mut ahead = vec![Pending {
            id: shown.first().map_or(at, |&(id, _)| id),
            line: 1 + lines_above.sum::<usize>(),
            depth: above.len(),
            answer: above.last().map(|&(_, answer)| answer),
        }];
        let mut listed = Vec::new();
        while let Some(Pending { id, line, depth, answer }) = ahead.pop() {
            let things = sizes.things(id);
            let is_on_path = id == at || path.get(depth).is_some_and(|&(step, _)| step == id);
            let is_folded = !is_on_path && things > SMALL_BRANCH;
            let child = |answer| {
                let line = line + sizes.lines_down(nodes, id, answer);
                let id = nodes[id].child(answer).filter(|_| !is_folded)?;
                Some(Pending { id, line, depth: depth + 1, answer: Some(answer) })
            };
            ahead.extend([false, true].into_iter().filter_map(child));
            let text = nodes[id].text.clone();
            listed.push(ExcerptNode {
                node: id,
                line,
                text,
                depth,
                answer,
                things,
                is_folded,
                is_on_path,
            });
        }
        Self { nodes: listed, at, is_lesson: false, things: nodes.things() }
    }
}
