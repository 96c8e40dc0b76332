//! The binary decision tree. It is flat and linked by ids, so that no depth needs recursion.

use std::{
    collections::BTreeSet,
    fmt,
    ops::{Index, IndexMut},
};

use indexmap::IndexSet;
use parlor_store::Seq;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Name, Text,
    twenty::{Entry, Outline, wording::thing_key},
};

/// A node's number in its tree, from 1. It is never given to another node.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct NodeId(pub u32);

impl NodeId {
    /// Its place in a list of all nodes.
    pub(super) fn index(self) -> usize {
        self.0 as usize - 1
    }
}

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
    pub source: Source,
    pub slot: Slot,
    /// For a question, where no and yes lead. A thing has none.
    children: Option<[NodeId; 2]>,
    /// A node that leaves the tree keeps its links, so that undo can put it back.
    pub in_tree: bool,
}

/// Where a node came from.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Source {
    /// The event that added it, or the node that it is a copy of.
    pub added: Seq,
    /// A place in [`Nodes::teachers`].
    pub teacher: Option<u32>,
    /// Whether parlor made it from what the tree already knew.
    pub is_derived: bool,
}

impl Source {
    pub(super) fn derived(added: Seq) -> Self {
        Self { added, teacher: None, is_derived: true }
    }
}

/// The fields of a [`Node`] that say where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Links {
    pub slot: Slot,
    pub children: Option<[NodeId; 2]>,
    pub in_tree: bool,
}

impl Links {
    /// Those of a new node. A question leads to itself until it is given children.
    pub(super) fn unattached(id: NodeId, is_question: bool) -> Self {
        Self { slot: Slot::Root, children: is_question.then_some([id; 2]), in_tree: false }
    }
}

impl Node {
    pub(super) fn links(&self) -> Links {
        Links { slot: self.slot, children: self.children, in_tree: self.in_tree }
    }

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
    teachers: IndexSet<Name>,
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

    /// Whether there is such a node, in the tree or out of it.
    pub(super) fn had(&self, id: NodeId) -> bool {
        (1..self.next_id().0).contains(&id.0)
    }

    /// Who taught a node, if they said.
    pub(super) fn teacher(&self, id: NodeId) -> Option<&Name> {
        Some(&self.teachers[self[id].source.teacher? as usize])
    }

    /// The source of nodes that a person adds with event `added`.
    pub(super) fn taught(&mut self, added: Seq, teacher: Option<&Name>) -> Source {
        let teacher = teacher.map(|name| self.teachers.insert_full(name.clone()).0 as u32);
        Source { added, teacher, is_derived: false }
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
        let key = thing_key(thing);
        let hash = name_hash(thing);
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
    pub(super) fn add_outline(&mut self, outline: &Outline, source: Source) -> NodeId {
        let top = self.next_id();
        let mut open = Vec::new();
        for entry in outline.entries() {
            let is_question = matches!(entry, Entry::Question(_));
            let id = self.add(entry.text(), source, is_question);
            if let Some(slot) = open.pop() {
                self.hang(id, slot);
            }
            if is_question {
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
        source: Source,
    ) -> NodeId {
        let question = self.add(question, source, true);
        let leaf = self.add(thing, source, false);
        self[question].children = Some([beside; 2]);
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

    /// Gives some nodes other links, which must leave one whole tree at `root`.
    pub(super) fn relink(
        &mut self,
        root: Option<NodeId>,
        links: impl Iterator<Item = (NodeId, Links)>,
    ) {
        let mut came = 0;
        let mut went = 0;
        for (id, Links { slot, children, in_tree }) in links {
            let node = &mut self[id];
            came += usize::from(children.is_none() && in_tree);
            went += usize::from(children.is_none() && node.in_tree);
            (node.slot, node.children, node.in_tree) = (slot, children, in_tree);
        }
        (self.root, self.things) = (root, self.things + came - went);
    }

    /// Makes `sibling` the other child of the question that is out of the tree with `leaf`.
    pub(super) fn set_sibling(&mut self, leaf: NodeId, sibling: NodeId) {
        if let Slot::Under(question, answer) = self[leaf].slot {
            self[question].children = Some(if answer { [sibling, leaf] } else { [leaf, sibling] });
        }
    }

    /// The question above a node, and its other child.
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

    /// Adds a node, not yet in the tree.
    pub(super) fn add(&mut self, text: &Text, source: Source, is_question: bool) -> NodeId {
        let id = self.next_id();
        let Links { slot, children, in_tree } = Links::unattached(id, is_question);
        self.all.push(Node { text: text.clone(), source, slot, children, in_tree });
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
        &self.all[id.index()]
    }
}

impl IndexMut<NodeId> for Nodes {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.all[id.index()]
    }
}
