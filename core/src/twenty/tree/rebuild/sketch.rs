//! A tree in the making.

use std::{collections::HashMap, ops::Index};

use crate::{
    Name, Text,
    twenty::{
        Entry, Knowledge, NodeId, Outline,
        knowledge::{QuestionId, ThingId},
        tree::Nodes,
    },
};

/// Branches that never change once drawn, so that alternatives can share their parts.
pub(super) struct Sketch {
    pub knowledge: Knowledge,
    parts: Vec<Part>,
    labels: Vec<Label>,
    /// The label to use for a question that the evidence suggests.
    wordings: HashMap<QuestionId, LabelId>,
}

/// A branch of a [`Sketch`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Branch(usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct LabelId(usize);

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub label: LabelId,
    /// For a question, where no and yes lead.
    pub children: Option<[Branch; 2]>,
}

/// What a node says, and where that comes from.
pub(super) struct Label {
    pub text: Text,
    pub origin: Origin,
    pub meaning: Meaning,
    /// The question above it in the tree that it came from.
    pub above: Option<LabelId>,
}

#[derive(Clone)]
pub(super) enum Origin {
    /// This very node.
    Node(NodeId),
    /// Any node that asks what this one does.
    Like(NodeId),
    Brought(Option<Name>),
    Untaught,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Meaning {
    Thing(ThingId),
    Question(QuestionId),
}

impl Sketch {
    pub(super) fn new(knowledge: Knowledge) -> Self {
        Self { knowledge, parts: Vec::new(), labels: Vec::new(), wordings: HashMap::new() }
    }

    pub(super) fn leaf(&mut self, text: &Text, origin: Origin) -> Branch {
        let thing = Meaning::Thing(self.knowledge.thing(text));
        let label = self.add_label(text, origin, thing);
        self.add(Part { label, children: None })
    }

    /// A question's label. The first for each question also serves wherever else it is asked.
    pub(super) fn question(&mut self, text: &Text, origin: Origin) -> LabelId {
        let question = self.knowledge.question(text);
        if !self.wordings.contains_key(&question) {
            let like =
                if let Origin::Node(id) = origin { Origin::Like(id) } else { origin.clone() };
            let label = self.add_label(text, like, Meaning::Question(question));
            self.wordings.insert(question, label);
        }
        self.add_label(text, origin, Meaning::Question(question))
    }

    /// The label for a question that the evidence suggests.
    pub(super) fn wording(&mut self, text: &Text) -> LabelId {
        let known = self.wordings.get(&self.knowledge.question(text)).copied();
        known.unwrap_or_else(|| self.question(text, Origin::Untaught))
    }

    /// The question above two branches, no first. It is not asked if one of them is empty.
    pub(super) fn fork(&mut self, label: LabelId, sides: [Option<Branch>; 2]) -> Option<Branch> {
        let [Some(no), Some(yes)] = sides else { return sides[0].or(sides[1]) };
        Some(self.add(Part { label, children: Some([no, yes]) }))
    }

    /// Draws a whole tree, but for the leaves that `origin` gives none for.
    pub(super) fn draw(
        &mut self,
        nodes: &Nodes,
        mut origin: impl FnMut(NodeId) -> Option<Origin>,
    ) -> Option<Branch> {
        let mut labels = HashMap::new();
        let mut drawn = Vec::new();
        for (id, _) in nodes.walk(nodes.root()) {
            let (text, Some(origin)) = (&nodes[id].text, origin(id)) else {
                drawn.push(Drawn::Done(None));
                continue;
            };
            let (label, part) = if nodes[id].is_question() {
                let label = self.question(text, origin);
                (*labels.entry(id).or_insert(label), Drawn::Question(label))
            } else {
                let leaf = self.leaf(text, origin);
                (self[leaf].label, Drawn::Done(Some(leaf)))
            };
            self.labels[label.0].above = nodes.fork_of(id).map(|(question, _)| labels[&question]);
            drawn.push(part);
        }
        self.assemble(drawn)
    }

    /// Draws an outline whose things are all among `leaves`.
    pub(super) fn trace(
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
    pub(super) fn keep(&mut self, top: Branch, keeps: impl Fn(Branch) -> bool) -> Option<Branch> {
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
    pub(super) fn walk(&self, top: Branch) -> impl Iterator<Item = (Branch, usize)> {
        let mut ahead = vec![(top, 0)];
        std::iter::from_fn(move || {
            let (branch, depth) = ahead.pop()?;
            ahead.extend(self[branch].children.into_iter().flatten().map(|it| (it, depth + 1)));
            Some((branch, depth))
        })
    }

    /// The leaves of a branch with their things and depths.
    pub(super) fn leaves(&self, top: Branch) -> impl Iterator<Item = (Branch, ThingId, usize)> {
        self.walk(top).filter_map(|(branch, depth)| match self.label(branch).meaning {
            Meaning::Thing(thing) => Some((branch, thing, depth)),
            Meaning::Question(_) => None,
        })
    }

    pub(super) fn label(&self, branch: Branch) -> &Label {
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

    fn add_label(&mut self, text: &Text, origin: Origin, meaning: Meaning) -> LabelId {
        self.labels.push(Label { text: text.clone(), origin, meaning, above: None });
        LabelId(self.labels.len() - 1)
    }
}

enum Drawn {
    Question(LabelId),
    Done(Option<Branch>),
}

/// The results for the no and yes sides of a question, when a tree is read in reverse preorder.
/// Reading it so needs no recursion, which a tree thousands deep would overflow.
pub(super) fn pop_sides<T>(done: &mut Vec<T>) -> [T; 2] {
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
