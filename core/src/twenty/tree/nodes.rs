//! The binary decision tree. It is flat and linked by ids, so that no depth needs recursion.

use std::{
    collections::BTreeSet,
    fmt,
    ops::{Index, IndexMut},
};

use parlor_store::Seq;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Text,
    twenty::{Entry, Outline, wording::thing_key},
};

/// A node's number in its tree, from 1. It is never given to another node.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct NodeId(pub u32);

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A place that a node can hang from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Slot {
    #[default]
    Root,
    /// A question, and the answer that leads here.
    Under(NodeId, bool),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Node {
    pub text: Text,
    /// The event that added it.
    pub added: Seq,
    pub slot: Slot,
    /// For a question, where no and yes lead. A thing has none.
    children: Option<[NodeId; 2]>,
    /// A node that leaves the tree keeps its links, so that undo can put it back.
    pub in_tree: bool,
}

impl Node {
    pub(crate) fn is_question(&self) -> bool {
        self.children.is_some()
    }

    pub(crate) fn child(&self, answer: bool) -> Option<NodeId> {
        Some(self.children?[usize::from(answer)])
    }
}

/// Every node that a tree has ever had.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Nodes {
    all: Vec<Node>,
    root: Option<NodeId>,
    things: usize,
    /// Leaves by a hash of each name that they have had, so that a lesson need not read them all.
    by_name: BTreeSet<(u32, NodeId)>,
}

impl Nodes {
    pub(crate) fn root(&self) -> Option<NodeId> {
        self.root
    }

    pub(crate) fn things(&self) -> usize {
        self.things
    }

    pub(crate) fn next_id(&self) -> NodeId {
        NodeId(self.all.len() as u32 + 1)
    }

    /// The node, if it is in the tree.
    pub(crate) fn get(&self, id: NodeId) -> Option<&Node> {
        self.all.get((id.0 as usize).checked_sub(1)?).filter(|node| node.in_tree)
    }

    /// Nodes in the tree and out of it.
    pub(super) fn ever(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        (1..).map(NodeId).zip(&self.all)
    }

    /// The branch that starts at `top` in preorder, yes first, with each node's depth below `top`.
    pub(super) fn walk(&self, top: Option<NodeId>) -> impl Iterator<Item = (NodeId, usize)> {
        let mut ahead = Vec::from_iter(top.map(|top| (top, 0)));
        std::iter::from_fn(move || {
            let (id, depth) = ahead.pop()?;
            ahead.extend(self[id].children.into_iter().flatten().map(|child| (child, depth + 1)));
            Some((id, depth))
        })
    }

    /// The questions above a node and the answers that lead to it, from the root down.
    pub(crate) fn path(&self, id: NodeId) -> Vec<(NodeId, bool)> {
        let above = |id| match self[id].slot {
            Slot::Root => None,
            Slot::Under(question, answer) => Some((question, answer)),
        };
        let mut path = Vec::from_iter(std::iter::successors(above(id), |&(id, _)| above(id)));
        path.reverse();
        path
    }

    /// The leaves of a thing, however it is typed.
    pub(crate) fn leaves_named(&self, thing: &str) -> impl Iterator<Item = NodeId> {
        let (key, hash) = (thing_key(thing), name_hash(thing));
        let alike = self.by_name.range((hash, NodeId(0))..=(hash, NodeId(u32::MAX)));
        let is_it =
            move |id: &NodeId| self.get(*id).is_some_and(|leaf| thing_key(&leaf.text) == key);
        alike.map(|&(_, id)| id).filter(is_it)
    }

    pub(super) fn outline(&self, top: NodeId) -> Outline {
        let entry = |(id, _)| match &self[id] {
            node if node.is_question() => Entry::Question(node.text.clone()),
            node => Entry::Thing(node.text.clone()),
        };
        Vec::from_iter(self.walk(Some(top)).map(entry))
            .try_into()
            .expect("a branch is a whole tree")
    }

    /// Adds the nodes of `outline`, not yet in the tree, and returns the first.
    pub(super) fn add_outline(&mut self, outline: &Outline, added: Seq) -> NodeId {
        let (top, mut open) = (self.next_id(), Vec::new());
        for entry in outline.entries() {
            let id = self.next_id();
            let children = matches!(entry, Entry::Question(_)).then_some([id; 2]);
            self.add(entry.text(), added, children);
            if let Some(slot) = open.pop() {
                self.hang(id, slot);
            }
            if children.is_some() {
                open.extend([Slot::Under(id, false), Slot::Under(id, true)]);
            }
        }
        top
    }

    /// Adds a question that tells a new thing from `beside`, not yet in the tree, and returns the thing.
    pub(super) fn add_fork(
        &mut self,
        (question, answer): (&Text, bool),
        thing: &Text,
        beside: NodeId,
        added: Seq,
    ) -> NodeId {
        let question = self.add(question, added, Some([beside; 2]));
        let leaf = self.add(thing, added, None);
        self.hang(leaf, Slot::Under(question, answer));
        leaf
    }

    /// Makes the branch at `root` the whole tree.
    pub(super) fn set_root(&mut self, root: Option<NodeId>) {
        for (top, in_tree) in [(self.root, false), (root, true)] {
            let branch = Vec::from_iter(self.walk(top));
            self.things = branch.len().div_ceil(2);
            branch.into_iter().for_each(|(id, _)| self[id].in_tree = in_tree);
        }
        self.root = root;
    }

    /// The question above a leaf, and its other child.
    pub(super) fn fork_of(&self, leaf: NodeId) -> Option<(NodeId, NodeId)> {
        let Slot::Under(question, answer) = self[leaf].slot else { return None };
        Some((question, self[question].child(!answer)?))
    }

    /// Puts a leaf and its question into the tree, in the place of the question's other child.
    pub(super) fn attach(&mut self, leaf: NodeId) {
        let Some((question, sibling)) = self.fork_of(leaf) else { return };
        let other_side = self[question].child(true) == Some(sibling);
        self.hang(question, self[sibling].slot);
        self.hang(sibling, Slot::Under(question, other_side));
        (self[question].in_tree, self[leaf].in_tree) = (true, true);
        self.things += 1;
    }

    /// Takes a leaf and its question out of the tree. The other child moves up.
    pub(super) fn detach(&mut self, leaf: NodeId) {
        let Some((question, sibling)) = self.fork_of(leaf) else { return };
        self.hang(sibling, self[question].slot);
        (self[question].in_tree, self[leaf].in_tree) = (false, false);
        self.things -= 1;
    }

    pub(super) fn reword(&mut self, id: NodeId, text: &Text) {
        self[id].text = text.clone();
        self.index_name(id);
    }

    fn add(&mut self, text: &Text, added: Seq, children: Option<[NodeId; 2]>) -> NodeId {
        let id = self.next_id();
        self.all.push(Node {
            text: text.clone(),
            added,
            slot: Slot::Root,
            children,
            in_tree: false,
        });
        self.index_name(id);
        id
    }

    fn index_name(&mut self, id: NodeId) {
        if !self[id].is_question() {
            self.by_name.insert((name_hash(&self[id].text), id));
        }
    }

    fn hang(&mut self, id: NodeId, slot: Slot) {
        self[id].slot = slot;
        match slot {
            Slot::Root => self.root = Some(id),
            Slot::Under(question, answer) => {
                self[question].children.get_or_insert([id; 2])[usize::from(answer)] = id;
            }
        }
    }
}

fn name_hash(thing: &str) -> u32 {
    let [a, b, c, d, ..] = *blake3::hash(thing_key(thing).as_bytes()).as_bytes();
    u32::from_le_bytes([a, b, c, d])
}

impl Index<NodeId> for Nodes {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.all[id.0 as usize - 1]
    }
}

impl IndexMut<NodeId> for Nodes {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.all[id.0 as usize - 1]
    }
}
