//! A tree in the making, on which a rebalance, a merge or a revert tries out shapes.
//!
//! A sketch is a persistent tree: a branch never changes once it is drawn, so alternatives share
//! their parts. Each part has a label, which says what node it stands for.

use std::{
    collections::{HashMap, HashSet},
    ops::Index,
};

use crate::{
    Name, Text,
    twenty::{
        Entry, Knowledge, NodeId, Outline,
        knowledge::{QuestionId, ThingId},
        tree::Nodes,
    },
};

/// The branches drawn so far, and the knowledge by which things may be filed in them.
pub(crate) struct Sketch {
    pub knowledge: Knowledge,
    parts: Vec<Part>,
    labels: Vec<Label>,
    /// The label to use for a question that is chosen from the knowledge, and not taken from a tree.
    wordings: HashMap<QuestionId, LabelId>,
    /// Set for a revert: the taught questions that `weave` should bring back into the tree if it
    /// can. If it is set, `weave` also tries to keep the questions of both trees. If not, it aims
    /// for a shallow tree.
    pub favoured: Option<HashSet<Meaning>>,
}

/// A branch of a [`Sketch`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Branch(usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct LabelId(usize);

#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub label: LabelId,
    /// For a question, where no and yes lead.
    pub children: Option<[Branch; 2]>,
}

/// What a node says, and where that comes from.
pub(crate) struct Label {
    pub text: Text,
    pub basis: Basis,
    pub meaning: Meaning,
    /// The question above it in the tree that it came from.
    pub above: Option<LabelId>,
}

#[derive(Clone)]
pub(crate) enum Basis {
    /// This very node.
    Node(NodeId),
    /// Any node that asks the same question as the node with this id.
    Like(NodeId),
    /// A node of another tree, and who taught it there.
    Brought(Option<Name>),
    /// A question that no node asks yet: one from a table, or one such as "Is it a bat?".
    Untaught,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Meaning {
    Thing(ThingId),
    Question(QuestionId),
}

impl Sketch {
    pub(crate) fn new(knowledge: Knowledge) -> Self {
        Self {
            knowledge,
            parts: Vec::new(),
            labels: Vec::new(),
            wordings: HashMap::new(),
            favoured: None,
        }
    }

    pub(crate) fn leaf(&mut self, text: &Text, basis: Basis) -> Branch {
        let thing = Meaning::Thing(self.knowledge.thing(text));
        let label = self.add_label(text, basis, thing);
        self.add(Part { label, children: None })
    }

    /// A new label for a question. The first node given for a question also lends its wording and
    /// its teacher to any place where that question is later chosen from the knowledge.
    pub(crate) fn question(&mut self, text: &Text, basis: Basis) -> LabelId {
        let question = self.knowledge.question(text);
        if !self.wordings.contains_key(&question) {
            let like = if let Basis::Node(id) = basis { Basis::Like(id) } else { basis.clone() };
            let label = self.add_label(text, like, Meaning::Question(question));
            self.wordings.insert(question, label);
        }
        self.add_label(text, basis, Meaning::Question(question))
    }

    /// The label for a question that is chosen from the knowledge.
    pub(crate) fn wording(&mut self, text: &Text) -> LabelId {
        let known = self.wordings.get(&self.knowledge.question(text)).copied();
        known.unwrap_or_else(|| self.question(text, Basis::Untaught))
    }

    /// Puts the question `label` above `sides`, no first. If one side is empty, this gives just the
    /// other.
    pub(crate) fn fork(&mut self, label: LabelId, sides: [Option<Branch>; 2]) -> Option<Branch> {
        let [Some(no), Some(yes)] = sides else { return sides[0].or(sides[1]) };
        Some(self.add(Part { label, children: Some([no, yes]) }))
    }

    /// Draws a whole tree. A leaf for which `basis` gives `None` is left out.
    pub(crate) fn draw(
        &mut self,
        nodes: &Nodes,
        mut basis: impl FnMut(NodeId) -> Option<Basis>,
    ) -> Option<Branch> {
        let mut labels = HashMap::new();
        let mut drawn = Vec::new();
        for (id, _) in nodes.walk(nodes.root()) {
            let (text, Some(basis)) = (&nodes[id].text, basis(id)) else {
                drawn.push(Drawn::Done(None));
                continue;
            };
            let (label, part) = if nodes[id].is_question() {
                let label = self.question(text, basis);
                (*labels.entry(id).or_insert(label), Drawn::Question(label))
            } else {
                let leaf = self.leaf(text, basis);
                (self[leaf].label, Drawn::Done(Some(leaf)))
            };
            self.labels[label.0].above = nodes.fork_of(id).map(|(question, _)| labels[&question]);
            drawn.push(part);
        }
        self.assemble(drawn)
    }

    /// Draws an outline whose things are all among `leaves`.
    pub(crate) fn trace(
        &mut self,
        outline: &Outline,
        leaves: &HashMap<ThingId, Branch>,
    ) -> Option<Branch> {
        let drawn = Vec::from_iter(outline.entries().iter().map(|entry| match entry {
            Entry::Question(text) => Drawn::Question(self.wording(text)),
            Entry::Thing(name) => Drawn::Done(Some(leaves[&self.knowledge.thing(name)])),
        }));
        self.assemble(drawn)
    }

    /// The branch with only the leaves that `keeps` accepts, and the questions that tell them apart.
    pub(crate) fn keep(&mut self, top: Branch, keeps: impl Fn(Branch) -> bool) -> Option<Branch> {
        let mut done = Vec::new();
        for (branch, _) in Vec::from_iter(self.walk(top)).into_iter().rev() {
            let kept = match self[branch].children {
                None => Some(branch).filter(|&leaf| keeps(leaf)),
                Some(children) => match pop_sides(&mut done) {
                    sides if sides == children.map(Some) => Some(branch),
                    sides => self.fork(self[branch].label, sides),
                },
            };
            done.push(kept);
        }
        done.pop().flatten()
    }

    /// The parts of a branch in preorder, yes first, with their depths below its top.
    pub(crate) fn walk(&self, top: Branch) -> impl Iterator<Item = (Branch, usize)> {
        let mut ahead = vec![(top, 0)];
        std::iter::from_fn(move || {
            let (branch, depth) = ahead.pop()?;
            ahead.extend(self[branch].children.into_iter().flatten().map(|it| (it, depth + 1)));
            Some((branch, depth))
        })
    }

    /// The leaves of a branch with their things and depths.
    pub(crate) fn leaves(&self, top: Branch) -> impl Iterator<Item = (Branch, ThingId, usize)> {
        self.walk(top).filter_map(|(branch, depth)| match self.label(branch).meaning {
            Meaning::Thing(thing) => Some((branch, thing, depth)),
            Meaning::Question(_) => None,
        })
    }

    pub(crate) fn label(&self, branch: Branch) -> &Label {
        &self[self[branch].label]
    }

    /// Joins the parts of a tree, which are in preorder.
    fn assemble(&mut self, parts: Vec<Drawn>) -> Option<Branch> {
        let mut done = Vec::new();
        for part in parts.into_iter().rev() {
            let branch = match part {
                Drawn::Done(branch) => branch,
                Drawn::Question(label) => self.fork(label, pop_sides(&mut done)),
            };
            done.push(branch);
        }
        done.pop().flatten()
    }

    fn add(&mut self, part: Part) -> Branch {
        self.parts.push(part);
        Branch(self.parts.len() - 1)
    }

    fn add_label(&mut self, text: &Text, basis: Basis, meaning: Meaning) -> LabelId {
        self.labels.push(Label { text: text.clone(), basis, meaning, above: None });
        LabelId(self.labels.len() - 1)
    }
}

enum Drawn {
    Question(LabelId),
    Done(Option<Branch>),
}

/// The results for the no and yes sides of a question, when a tree is read in reverse preorder.
/// Reading it so needs no recursion, which a tree thousands deep would overflow.
pub(crate) fn pop_sides<T>(done: &mut Vec<T>) -> [T; 2] {
    let mut side = || done.pop().expect("a question comes after both its branches");
    let yes = side();
    let no = side();
    [no, yes]
}

impl Index<Branch> for Sketch {
    type Output = Part;

    fn index(&self, branch: Branch) -> &Part {
        &self.parts[branch.0]
    }
}

impl Index<LabelId> for Sketch {
    type Output = Label;

    fn index(&self, label: LabelId) -> &Label {
        &self.labels[label.0]
    }
}
