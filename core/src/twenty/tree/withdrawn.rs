//! What has left a tree, for the [room](crate::room), which hides it from guests.

use std::{collections::HashMap, sync::Arc};

use parlor_store::Seq;

use super::{NodeId, Tree, edit::Edit, shipped};
use crate::{Name, Result, Stream, Text, engine::View, twenty::grow::question_naming};

/// How a text left a tree.
pub(crate) struct Withdrawal {
    /// The event that took it away.
    pub seq: Seq,
    /// If it was reworded, what its node says now.
    pub heir: Option<Text>,
}

/// The tree, if it ships or the log has ever had it. Its planting may be undone.
pub(crate) fn tree_if_known(view: &mut View, name: &Name) -> Result<Option<Arc<Tree>>> {
    let stream = Stream::Tree(name.clone());
    let is_known =
        shipped::NAMES.contains(&&**name) || view.log().has_stream(&stream.to_string())?;
    is_known.then(|| view.state(&stream)).transpose()
}

impl Tree {
    /// The texts that were undone, removed, reworded or replaced, and that no node has now.
    /// A question that a rebalance only found no use for is not among them.
    pub(crate) fn withdrawn_texts(&self) -> HashMap<String, Withdrawal> {
        let mut texts = HashMap::<String, Withdrawal>::new();
        let mut withdraw = |text: &Text, withdrawal: Withdrawal| {
            if texts.get(&**text).is_none_or(|earlier| earlier.seq < withdrawal.seq) {
                texts.insert(text.to_string(), withdrawal);
            }
        };
        let removals = self.removals().flat_map(|(seq, it)| [(it.leaf, seq), (it.question, seq)]);
        let removals = HashMap::<_, _>::from_iter(removals);
        let mut replacements =
            self.ledger.after(Seq(0)).filter(|it| matches!(it.edit, Edit::Replace { .. }));
        let replaced = replacements.next_back().map(|it| it.seq);
        for (id, node) in self.nodes.ever().filter(|(_, node)| !node.in_tree) {
            let added = node.source.added;
            let undoing = self.ledger.get(added).filter(|it| !it.is_in_force());
            // A merge stays in force when the work of a player that it brought in is taken back.
            let retraction = || self.ledger.retractions_of(self.nodes.teacher(id)?, added).next();
            let seq = (undoing.map(|it| it.last_event()))
                .or(removals.get(&id).copied())
                .or(replaced.filter(|&seq| seq > added))
                .or_else(retraction);
            if let Some(seq) = seq {
                withdraw(&node.text, Withdrawal { seq, heir: None });
                if !node.is_question() {
                    // A revert or a rebalance may have asked for the thing by name.
                    withdraw(&question_naming(&node.text), Withdrawal { seq, heir: None });
                }
            }
        }
        for (change, rewording) in self.rewordings() {
            for text in [&rewording.from, &rewording.to] {
                let heir = self.present_text(rewording.node).cloned();
                withdraw(text, Withdrawal { seq: change.last_event(), heir });
            }
        }
        if !texts.is_empty() {
            for (_, node) in self.nodes.ever().filter(|(_, node)| node.in_tree) {
                texts.remove(&*node.text);
            }
        }
        texts
    }

    /// What a node says, if it is in the tree.
    pub(crate) fn present_text(&self, node: NodeId) -> Option<&Text> {
        self.nodes.get(node).map(|node| &node.text)
    }

    /// Whether all that `player` did up to event `seq` has since been taken back.
    pub(crate) fn has_retracted(&self, player: &Name, seq: Seq) -> bool {
        self.ledger.retractions_of(player, seq).next().is_some()
    }

    pub(crate) fn is_undone(&self, change: Seq) -> bool {
        self.ledger.get(change).is_some_and(|it| !it.is_in_force())
    }

    pub(crate) fn is_planted(&self) -> bool {
        self.nodes.root().is_some()
    }

    /// The last change, undo or redo.
    pub(crate) fn last_change(&self) -> Seq {
        self.last_change
    }
}
