//! Finding the smallest `Surgery`, or set of replaced branches, that gives a tree the shape that
//! was planned in a `Sketch`.
//!
//! Branches that are the same in both are left alone or moved whole. A question keeps its node where
//! it can, and so its id and its teacher. It is copied only if it is asked in more places than before.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::sketch::{Basis, Branch, Sketch};
use crate::{
    Text,
    twenty::{Entry, Graft, NodeId, Piece, Surgery, tree::Nodes},
};

/// The replacements that give the tree in `nodes` the shape of `top` in `sketch`. `spares` has the
/// question nodes that may be reused at any place where the sketch asks their text.
pub(crate) fn surgery(
    nodes: &Nodes,
    sketch: &Sketch,
    top: Option<Branch>,
    spares: &BTreeMap<NodeId, &Text>,
) -> Surgery {
    let mut plan = Plan { nodes, sketch, spares, whole: HashMap::new(), taken: HashSet::new() };
    let grafts = match (nodes.root(), top) {
        (Some(root), Some(top)) => plan.grafts(root, top),
        (None, Some(top)) => plan.grafts(NodeId(1), top),
        (root, None) => Vec::from_iter(root.map(|replaces| Graft { replaces, pieces: Vec::new() })),
    };
    Surgery { first: nodes.next_id(), grafts }
}

/// The question nodes that are in the tree, with their texts, to pass to `surgery` as `spares`.
pub(super) fn questions_in(nodes: &Nodes) -> BTreeMap<NodeId, &Text> {
    let questions = nodes.ever().filter(|(_, node)| node.in_tree && node.is_question());
    questions.map(|(id, node)| (id, &node.text)).collect()
}

struct Plan<'a> {
    nodes: &'a Nodes,
    sketch: &'a Sketch,
    spares: &'a BTreeMap<NodeId, &'a Text>,
    /// The branches of the sketch that exist already, each with the node at its top.
    whole: HashMap<Branch, NodeId>,
    /// The nodes that have been given a place. None can have two.
    taken: HashSet<NodeId>,
}

impl Plan<'_> {
    fn grafts(&mut self, root: NodeId, top: Branch) -> Vec<Graft> {
        for (branch, _) in Vec::from_iter(self.sketch.walk(top)).into_iter().rev() {
            if let Some(node) = self.node_that_is(branch) {
                self.whole.insert(branch, node);
                self.taken.insert(node);
            }
        }
        let changed =
            if self.nodes.root().is_some() { self.changed(root, top) } else { vec![(root, top)] };
        let changed = Vec::from_iter(changed.into_iter().map(|(id, top)| (id, self.parts(top))));
        // Questions get their own nodes back before any are handed out as spares.
        let mut own = HashMap::new();
        for &part in changed.iter().flat_map(|(_, parts)| parts) {
            own.extend(
                self.own_node(part).filter(|&id| self.taken.insert(id)).map(|id| (part, id)),
            );
        }
        let mut spares = HashMap::<_, Vec<_>>::new();
        for (&id, &text) in self.spares.iter().rev().filter(|(id, _)| !self.taken.contains(id)) {
            spares.entry(text).or_default().push(id);
        }
        let mut piece = |part: Branch| {
            let label = self.sketch.label(part);
            let is_question = self.sketch[part].children.is_some();
            if let Some(&id) = self.whole.get(&part) {
                return Piece::Branch(id);
            }
            let spare = || spares.get_mut(&label.text).filter(|_| is_question)?.pop();
            let entry = if is_question { Entry::Question } else { Entry::Thing };
            match (own.get(&part).copied().or_else(spare), &label.basis) {
                (Some(id), _) => Piece::Question(id),
                (None, Basis::Node(id) | Basis::Like(id)) => Piece::Copy(*id),
                (None, Basis::Brought(by)) => Piece::Brought(entry(label.text.clone()), by.clone()),
                (None, Basis::Untaught) => Piece::Untaught(label.text.clone()),
            }
        };
        let graft = |(replaces, parts): (NodeId, Vec<Branch>)| Graft {
            replaces,
            pieces: parts.into_iter().map(&mut piece).collect(),
        };
        changed.into_iter().map(graft).collect()
    }

    /// If the tree already has a branch that equals the sketch's `branch` node for node, its top
    /// node. The children of `branch` must have been looked up first, and noted in `whole`.
    fn node_that_is(&self, branch: Branch) -> Option<NodeId> {
        let Some(children) = self.sketch[branch].children else { return self.own_node(branch) };
        let [no, yes] = children.map(|child| self.whole.get(&child).copied());
        let parent = self.nodes.fork_of(yes?).map(|(question, _)| question);
        self.own_node(branch).into_iter().chain(parent).find(|&id| {
            self.can_be(id, branch) && [false, true].map(|it| self.nodes[id].child(it)) == [no, yes]
        })
    }

    /// The highest places where the tree and the sketch differ.
    fn changed(&mut self, root: NodeId, top: Branch) -> Vec<(NodeId, Branch)> {
        let mut ahead = vec![(root, top)];
        let mut changed = Vec::new();
        while let Some((id, branch)) = ahead.pop() {
            match (self.whole.get(&branch), self.sketch[branch].children) {
                (Some(&same), _) if same == id => {}
                (None, Some(children)) if self.can_be(id, branch) && self.taken.insert(id) => {
                    let old = [false, true].into_iter().filter_map(|it| self.nodes[id].child(it));
                    ahead.extend(old.zip(children));
                }
                _ => changed.push((id, branch)),
            }
        }
        changed
    }

    /// A branch in preorder. Each branch within it that exists already counts as one part.
    fn parts(&self, top: Branch) -> Vec<Branch> {
        let mut ahead = vec![top];
        let mut parts = Vec::new();
        while let Some(part) = ahead.pop() {
            let children = self.sketch[part].children.filter(|_| !self.whole.contains_key(&part));
            ahead.extend(children.into_iter().flatten());
            parts.push(part);
        }
        parts
    }

    fn own_node(&self, branch: Branch) -> Option<NodeId> {
        if let Basis::Node(id) = self.sketch.label(branch).basis { Some(id) } else { None }
    }

    /// Whether node `id` may serve as the sketch's `question`.
    fn can_be(&self, id: NodeId, question: Branch) -> bool {
        let is_spare = || self.spares.get(&id) == Some(&&self.sketch.label(question).text);
        self.own_node(question).map_or_else(is_spare, |own| own == id)
    }
}
