//! The binary decision tree itself.
//!
//! Its nodes lie in one list and link to each other by id, so that even a tree thousands of
//! questions deep needs no recursion. A node is never deleted: one that leaves the tree is only marked.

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
    engine::{Violation, ensure},
    twenty::{
        Entry, Outline,
        names::KeptNames,
        wording::{asks_for, thing_key},
    },
};

/// A node's number in its tree, from 1. It is never given to another node.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct NodeId(pub u32);

impl NodeId {
    /// Its index in the list of all nodes.
    pub(crate) fn index(self) -> usize {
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
    pub source: Provenance,
    pub slot: Slot,
    /// For a question, where no and yes lead. A thing has none.
    children: Option<[NodeId; 2]>,
    /// A node that leaves the tree keeps its links, so that undo can put it back.
    pub in_tree: bool,
    #[serde(skip)]
    pub(in crate::twenty) names: KeptNames,
}

/// Where a node came from.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Provenance {
    /// The event that added the node. A copy of another node has its original's event.
    pub added: Seq,
    /// Who taught the node, as an index into [`Nodes::teachers`].
    pub teacher: Option<u32>,
    /// Whether parlor made it from what the tree already knew, as a rebalance does.
    pub is_derived: bool,
}

impl Provenance {
    pub(crate) fn derived(added: Seq) -> Self {
        Self { added, teacher: None, is_derived: true }
    }
}

/// The fields of a [`Node`] that say where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Links {
    pub slot: Slot,
    pub children: Option<[NodeId; 2]>,
    pub in_tree: bool,
}

impl Links {
    /// The links of a new node. A question leads to itself until it is given children.
    pub(crate) fn unattached(id: NodeId, is_question: bool) -> Self {
        Self { slot: Slot::Root, children: is_question.then_some([id; 2]), in_tree: false }
    }
}

impl Node {
    pub(crate) fn links(&self) -> Links {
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
    /// Each leaf under a hash of every name that it has had, so that finding one by name is fast.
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
    pub(crate) fn had(&self, id: NodeId) -> bool {
        (1..self.next_id().0).contains(&id.0)
    }

    /// Who taught a node, if they said.
    pub(crate) fn teacher(&self, id: NodeId) -> Option<&Name> {
        Some(&self.teachers[self[id].source.teacher? as usize])
    }

    /// The `Provenance` for nodes that `teacher` adds with event `added`.
    pub(crate) fn taught(&mut self, added: Seq, teacher: Option<&Name>) -> Provenance {
        let teacher = teacher.map(|name| self.teachers.insert_full(name.clone()).0 as u32);
        Provenance { added, teacher, is_derived: false }
    }

    /// Nodes in the tree and out of it.
    pub(crate) fn ever(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        (1..).map(NodeId).zip(&self.all)
    }

    /// The branch that starts at `top` in preorder, yes first, with each node's depth below `top`.
    pub(crate) fn walk(&self, top: Option<NodeId>) -> impl Iterator<Item = (NodeId, usize)> {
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

    pub(crate) fn outline(&self, top: NodeId) -> Outline {
        let entry = |(id, _)| match &self[id] {
            node if node.is_question() => Entry::Question(node.text.clone()),
            node => Entry::Thing(node.text.clone()),
        };
        Vec::from_iter(self.walk(Some(top)).map(entry))
            .try_into()
            .expect("a branch is a whole tree")
    }

    /// Adds the nodes of `outline`, not yet in the tree, and returns the first.
    pub(crate) fn add_outline(&mut self, outline: &Outline, source: Provenance) -> NodeId {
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

    /// Adds a leaf for `thing`, and a question that tells it from `beside`. Neither is in the tree
    /// yet. Returns the new leaf.
    pub(crate) fn add_fork(
        &mut self,
        (question, answer): (&Text, bool),
        thing: &Text,
        beside: NodeId,
        source: Provenance,
    ) -> NodeId {
        let question = self.add(question, source, true);
        let leaf = self.add(thing, source, false);
        self[question].children = Some([beside; 2]);
        self.hang(leaf, Slot::Under(question, answer));
        leaf
    }

    /// Gives some nodes other links, and makes the branch at `root` the whole tree.
    pub(crate) fn relink(
        &mut self,
        root: Option<NodeId>,
        changes: impl IntoIterator<Item = (NodeId, Links)>,
    ) -> Result<(), Violation> {
        let mut links = Vec::from_iter(self.all.iter().map(Node::links));
        changes.into_iter().for_each(|(id, changed)| links[id.index()] = changed);
        hang_from(root, &mut links)?;
        for (node, links) in self.all.iter_mut().zip(links) {
            node.slot = links.slot;
            node.children = links.children;
            node.in_tree = links.in_tree;
        }
        self.root = root;
        self.things = self.all.iter().filter(|node| node.in_tree && !node.is_question()).count();
        Ok(())
    }

    /// Makes `sibling` the other child of the question above `leaf`, while both `leaf` and that
    /// question are out of the tree.
    pub(crate) fn set_sibling(&mut self, leaf: NodeId, sibling: NodeId) {
        if let Slot::Under(question, answer) = self[leaf].slot {
            self[question].children = Some(if answer { [sibling, leaf] } else { [leaf, sibling] });
        }
    }

    /// The question above `leaf`, and that question's other child.
    pub(crate) fn fork_of(&self, leaf: NodeId) -> Option<(NodeId, NodeId)> {
        let Slot::Under(question, answer) = self[leaf].slot else { return None };
        Some((question, self[question].child(!answer)?))
    }

    /// The leaf that a question asks for by name, as "Is it a bat?" does if its yes leads to the bat.
    pub(crate) fn leaf_named_by(&self, question: NodeId) -> Option<NodeId> {
        let leaf = self[question].child(true).filter(|&yes| !self[yes].is_question())?;
        asks_for(&self[question].text, &self[leaf].text).then_some(leaf)
    }

    /// [`Self::fork_of`], provided that the leaf and the question are out of the tree together.
    pub(crate) fn detached_fork(&self, leaf: NodeId) -> Option<(NodeId, NodeId)> {
        let Slot::Under(question, answer) = self[leaf].slot else { return None };
        let is_detached = !self[leaf].in_tree
            && !self[question].in_tree
            && self[question].child(answer) == Some(leaf);
        self.fork_of(leaf).filter(|_| is_detached)
    }

    /// Puts a leaf and its question into the tree, in the place of the question's other child.
    pub(crate) fn attach(&mut self, leaf: NodeId) -> Result<(), Violation> {
        let fork = self.detached_fork(leaf).filter(|&(_, sibling)| self[sibling].in_tree);
        let (question, sibling) = fork.ok_or(Violation("its thing has no place in the tree"))?;
        let other_side = self[question].child(true) == Some(sibling);
        self.hang(question, self[sibling].slot);
        self.hang(sibling, Slot::Under(question, other_side));
        self[question].in_tree = true;
        self[leaf].in_tree = true;
        self.things += 1;
        Ok(())
    }

    /// Takes a leaf and its question out of the tree. The other child moves up.
    pub(crate) fn detach(&mut self, leaf: NodeId) -> Result<(), Violation> {
        let fork = self.get(leaf).and_then(|_| self.fork_of(leaf));
        let (question, sibling) = fork.ok_or(Violation("its thing cannot leave the tree"))?;
        self.hang(sibling, self[question].slot);
        self[question].in_tree = false;
        self[leaf].in_tree = false;
        self.things -= 1;
        Ok(())
    }

    pub(crate) fn reword(&mut self, id: NodeId, text: &Text) {
        self[id].text = text.clone();
        self[id].names = KeptNames::default();
        self.index_name(id);
    }

    /// Adds a node, not yet in the tree.
    pub(crate) fn add(&mut self, text: &Text, source: Provenance, is_question: bool) -> NodeId {
        let id = self.next_id();
        let Links { slot, children, in_tree } = Links::unattached(id, is_question);
        let names = KeptNames::default();
        self.all.push(Node { text: text.clone(), source, slot, children, in_tree, names });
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

/// Marks exactly the nodes that `root` leads to as in the tree, and sets their slots. It fails unless
/// the links make a tree, in which there is only one way to each node.
pub(super) fn hang_from(root: Option<NodeId>, links: &mut [Links]) -> Result<(), Violation> {
    links.iter_mut().for_each(|node| node.in_tree = false);
    let mut ahead = Vec::from_iter(root.map(|root| (root, Slot::Root)));
    while let Some((id, slot)) = ahead.pop() {
        let node = &mut links[id.index()];
        ensure(!node.in_tree, "it puts a node in two places")?;
        node.slot = slot;
        node.in_tree = true;
        let slots = [false, true].map(|answer| Slot::Under(id, answer));
        ahead.extend(node.children.into_iter().flatten().zip(slots));
    }
    Ok(())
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
