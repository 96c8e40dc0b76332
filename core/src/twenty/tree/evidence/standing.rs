//! Which nodes the changes in force account for, whether or not they are in the tree just now.
//!
//! A node that someone taught *stands* as long as the change that added it is not undone. A node
//! that parlor made itself, as in a rebalance, stands as long as the source of its text stands.

use std::{
    cell::OnceCell,
    collections::{HashMap, HashSet},
};

use parlor_store::Seq;

use super::Evidence;
use crate::{
    Text,
    twenty::{NodeId, Tree, grow::question_naming, wording::thing_key},
};

pub(crate) struct Standing<'a> {
    tree: &'a Tree,
    evidence: &'a Evidence,
    planted: Seq,
    removed_leaves: HashSet<NodeId>,
    /// The normalised texts of the questions that left the tree with `removed_leaves`.
    removed_questions: HashSet<String>,
    /// What each node that was ever reworded said at first.
    first_texts: HashMap<NodeId, &'a Text>,
    derivable: OnceCell<Derivable>,
}

/// The normalised texts that parlor may use for a node that it makes itself.
struct Derivable {
    /// The questions of tables and merged trees, every wording in force of the taught nodes that
    /// stand, and "Is it a …?" for each of their things.
    all: HashSet<String>,
    /// Each "Is it a …?" that no table or taught node asks now.
    stopgaps: HashSet<String>,
}

impl<'a> Standing<'a> {
    pub(crate) fn of(tree: &'a Tree, evidence: &'a Evidence) -> Self {
        let question_key = |id| thing_key(&tree.nodes[id].text);
        Self {
            tree,
            evidence,
            planted: evidence.planted(),
            removed_leaves: tree.removals().map(|(_, fork)| fork.leaf).collect(),
            removed_questions: tree.removals().map(|(_, it)| question_key(it.question)).collect(),
            first_texts: tree.rewordings().rev().map(|(_, it)| (it.node, &it.from)).collect(),
            derivable: OnceCell::new(),
        }
    }

    pub(crate) fn has(&self, id: NodeId) -> bool {
        let node = &self.tree.nodes[id];
        if node.source.added < self.planted || self.removed_leaves.contains(&id) {
            return false;
        }
        if !self.is_untaught(id) {
            let change = self.tree.ledger.get(node.source.added);
            let teacher = self.tree.nodes.teacher(id);
            return change.is_none_or(|it| it.is_in_force())
                && !self.evidence.is_withdrawn_from_merge(node.source.added, teacher);
        }
        let mut texts = [&node.text].into_iter().chain(self.first_texts.get(&id).copied());
        texts.any(|text| self.derivable().all.contains(&thing_key(text)))
    }

    /// Whether a question that is out of the tree keeps its evidence, and may be asked again.
    pub(crate) fn has_spare(&self, id: NodeId) -> bool {
        let node = &self.tree.nodes[id];
        let is_removed = || self.removed_questions.contains(&thing_key(&node.text));
        node.is_question()
            && self.has(id)
            && (self.removed_questions.is_empty() || !is_removed())
            && !self.is_stopgap(id)
    }

    /// Whether parlor made up this question to ask for a thing by name. Once out of the tree it must
    /// leave no trace, or a revert that is taken back would not give the same evidence as before.
    fn is_stopgap(&self, id: NodeId) -> bool {
        self.is_untaught(id)
            && self.derivable().stopgaps.contains(&thing_key(&self.tree.nodes[id].text))
    }

    /// The question nodes whose evidence counts.
    pub(crate) fn questions(&self) -> impl Iterator<Item = NodeId> {
        let questions = self.tree.nodes.ever().filter(|(_, node)| node.is_question());
        questions.filter(|&(id, node)| node.in_tree || self.has_spare(id)).map(|(id, _)| id)
    }

    fn is_untaught(&self, id: NodeId) -> bool {
        let source = self.tree.nodes[id].source;
        source.is_derived && source.teacher.is_none()
    }

    fn derivable(&self) -> &Derivable {
        self.derivable.get_or_init(|| self.find_derivable())
    }

    fn find_derivable(&self) -> Derivable {
        let nodes = &self.tree.nodes;
        let is_source = |&(id, _): &(NodeId, &Text)| !self.is_untaught(id) && self.has(id);
        let present = nodes.ever().map(|(id, node)| (id, &node.text));
        let present = Vec::from_iter(present.filter(is_source));
        let first = self.first_texts.iter().map(|(&id, &text)| (id, text));
        let in_force = self.tree.rewordings().filter(|(change, _)| change.is_in_force());
        let other = first.chain(in_force.map(|(_, it)| (it.node, &it.to)));
        let other = Vec::from_iter(other.filter(is_source));

        let mut all = HashSet::from_iter(self.evidence.headings().iter().map(|it| thing_key(it)));
        all.extend(present.iter().map(|(_, text)| thing_key(text)));
        let things = present.iter().chain(&other).filter(|(id, _)| !nodes[*id].is_question());
        let namings = things.map(|(_, thing)| thing_key(&question_naming(thing)));
        let stopgaps = HashSet::from_iter(namings.filter(|key| !all.contains(key)));
        all.extend(other.iter().map(|(_, text)| thing_key(text)).chain(stopgaps.iter().cloned()));
        Derivable { all, stopgaps }
    }
}
