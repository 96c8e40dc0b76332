//! Which nodes a tree should have after a revert, and what they should say.
//!
//! That follows from the changes that will be in force. The tree's shape plays no part here.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use parlor_store::Seq;

use crate::{
    Error, Result, Stream, Text,
    engine::{Stamp, State},
    history::{LedgerEntry, Reader},
    twenty::{
        Evidence, NodeId, Tree, TreeEvent,
        tree::{edit::Edit, evidence::Standing},
        wording::thing_key,
    },
};

/// A tree and its evidence just after one event.
#[derive(Clone)]
pub(super) struct Moment {
    pub tree: Arc<Tree>,
    pub evidence: Arc<Evidence>,
}

impl Moment {
    pub(super) fn read(log: &mut impl Reader, stream: &Stream, at: Seq) -> Result<Self> {
        Ok(Self { tree: log.state_at(stream, at)?, evidence: log.state_at(stream, at)? })
    }

    fn standing(&self) -> Standing<'_> {
        Standing::of(&self.tree, &self.evidence)
    }
}

/// A shape that the tree has or had, and the nodes in it that should stay.
pub(super) struct Base {
    pub moment: Moment,
    pub kept: BTreeSet<NodeId>,
}

impl Base {
    /// A node is dropped only if the changes in force accounted for it at `moment`, and will not
    /// `after` the revert. So a revert never drops a node that it has nothing to do with, whatever
    /// an old log has done to the tree.
    fn of(moment: Moment, after: &Standing) -> Self {
        let before = moment.standing();
        let nodes = &moment.tree.nodes;
        let all = nodes.walk(nodes.root()).map(|(id, _)| id);
        let kept = all.filter(|&id| after.has(id) || !before.has(id)).collect();
        Self { moment, kept }
    }

    fn has(&self, id: NodeId) -> bool {
        self.moment.tree.nodes.get(id).is_some()
    }

    pub(super) fn leaves(&self) -> impl Iterator<Item = NodeId> {
        self.kept.iter().copied().filter(|&id| !self.moment.tree.nodes[id].is_question())
    }
}

/// How useful the tree's earlier shape is as a starting point for the revert.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PastShape {
    /// The very same changes were in force then, so the earlier shape is the result.
    Exact,
    /// An import, a rebalance or a merge is being reversed, so the user wants the earlier shape.
    Wanted,
    /// It may or may not serve better than the present shape.
    Possible,
    /// Another change has reshaped the tree since. It only shows where returning things were filed.
    Outdated,
}

pub(super) struct Contents {
    /// The present links, with the ledger and the texts as they will be.
    pub after: Moment,
    pub present: Base,
    /// The tree just before the oldest of the events that are being reversed, if that matters.
    pub past: Option<(Base, PastShape)>,
    /// The leaves that come back into the tree.
    pub returning: BTreeSet<NodeId>,
    /// The questions that may be asked, in the tree or not.
    pub questions: BTreeSet<NodeId>,
}

impl Contents {
    /// `draft` is the revert's event, which will follow event `head`.
    pub(super) fn after(
        now: &Moment,
        head: Seq,
        draft: &TreeEvent,
        read_past: impl FnOnce(Seq) -> Result<Moment>,
    ) -> Result<Self> {
        let after = reworded(now, head, draft)?;
        let standing = after.standing();
        let present = Base::of(now.clone(), &standing);
        let mut candidates = may_return(&present, &after);
        let past = past_shape(&now.tree, &after.tree, head + 1).filter(|&(_, shape)| {
            matches!(shape, PastShape::Exact | PastShape::Wanted) || !candidates.is_empty()
        });
        let mut past = match past {
            Some((at, shape)) => Some((Base::of(read_past(at)?, &standing), shape)),
            None => None,
        };
        let past_base = past.as_ref().map(|(base, _)| base);
        candidates.retain(|&id| past_base.is_some_and(|it| it.has(id)) || !is_removed(&after, id));
        let returning = one_leaf_per_thing(&after, &present, past_base, candidates);
        if let Some((base, _)) = &mut past {
            give_way(base, &present, &after);
        }
        let nodes = &after.tree.nodes;
        let bases = [&present].into_iter().chain(past.as_ref().map(|(base, _)| base));
        let asked =
            bases.flat_map(|base| &base.kept).copied().filter(|&id| nodes[id].is_question());
        let spare = nodes.ever().map(|(id, _)| id).filter(|&id| standing.has_spare(id));
        let questions = asked.chain(spare).collect();
        Ok(Self { after, present, past, returning, questions })
    }

    /// The leaves that the result must have.
    pub(super) fn leaves(&self) -> impl Iterator<Item = NodeId> {
        self.present.leaves().chain(self.returning.iter().copied())
    }

    pub(super) fn text(&self, id: NodeId) -> &Text {
        &self.after.tree.nodes[id].text
    }

    /// The nodes whose texts change, each with its new text.
    pub(super) fn wordings(&self) -> Vec<(NodeId, Text)> {
        let nodes = self.present.moment.tree.nodes.ever();
        let changed = nodes.filter(|&(id, node)| node.text != *self.text(id));
        changed.map(|(id, _)| (id, self.text(id).clone())).collect()
    }
}

/// The tree and its evidence with the draft's changes reversed, and each node's text as it will be.
fn reworded(now: &Moment, head: Seq, draft: &TreeEvent) -> Result<Moment> {
    let at = Stamp { seq: head + 1, ..Stamp::default() };
    let mut tree = Tree::clone(&now.tree);
    let mut evidence = Evidence::clone(&now.evidence);
    let applied = tree.apply(at, draft).and_then(|()| evidence.apply(at, draft));
    applied.map_err(|rule| Error::Bug(format!("an undo fails: {rule}")))?;

    // A node says what its last rewording in force says, or else what it said at first.
    let mut texts = HashMap::new();
    let mut touched = BTreeSet::new();
    for (change, rewording) in tree.rewordings() {
        let text = texts.entry(rewording.node).or_insert_with(|| rewording.from.clone());
        if change.is_in_force() {
            text.clone_from(&rewording.to);
        }
        touched.extend((change.last_event() == at.seq).then_some(rewording.node));
    }
    touched.iter().for_each(|id| tree.nodes.reword(*id, &texts[id]));

    // A node that parlor made has no rewordings of its own, so its text follows the evidence.
    let taught = tree.nodes.ever().filter(|(_, node)| node.in_tree && !node.source.is_derived);
    let rewordings = evidence.rewordings(|| taught.map(|(_, it)| thing_key(&it.text)).collect());
    let wording = rewordings.for_copies(head);
    let derived = tree.nodes.ever().filter(|(_, node)| node.source.is_derived);
    for (id, text) in Vec::from_iter(derived.map(|(id, node)| (id, wording.of(&node.text)))) {
        tree.nodes.reword(id, &text);
    }
    Ok(Moment { tree: Arc::new(tree), evidence: Arc::new(evidence) })
}

/// The leaves that are out of the tree, and that the revert may bring back. That includes leaves
/// with the same name as one that goes, since they may have been left out in its favour.
fn may_return(present: &Base, after: &Moment) -> Vec<NodeId> {
    let old = &present.moment.tree.nodes;
    let new = &after.tree.nodes;
    let is_reworded = |id| old[id].text != new[id].text;
    let leaves = || old.ever().filter(|(_, node)| !node.is_question());
    let vacated =
        leaves().filter(|&(id, it)| it.in_tree && (!present.kept.contains(&id) || is_reworded(id)));
    let vacated = HashSet::<_>::from_iter(vacated.map(|(_, leaf)| thing_key(&leaf.text)));
    let stood = present.moment.standing();
    let stands = after.standing();
    let outside = leaves().filter(|&(id, leaf)| !leaf.in_tree && stands.has(id)).map(|(id, _)| id);
    outside
        .filter(|&id| {
            !stood.has(id) || is_reworded(id) || vacated.contains(&thing_key(&new[id].text))
        })
        .collect()
}

/// Whether a thing of this name was removed after this leaf was added.
fn is_removed(after: &Moment, leaf: NodeId) -> bool {
    let nodes = &after.tree.nodes;
    let key = thing_key(&nodes[leaf].text);
    let mut later = after.tree.removals().filter(|(seq, _)| *seq > nodes[leaf].source.added);
    later.any(|(_, fork)| thing_key(&nodes[fork.leaf].text) == key)
}

/// Leaves out each candidate whose thing the tree has already, as when it was taught again.
fn one_leaf_per_thing(
    after: &Moment,
    present: &Base,
    past: Option<&Base>,
    mut candidates: Vec<NodeId>,
) -> BTreeSet<NodeId> {
    let text = |id| &after.tree.nodes[id].text;
    let was_there = |id| past.is_some_and(|base| base.has(id));
    let mut leaves = HashMap::<_, Vec<_>>::new();
    for id in present.leaves().take_while(|_| !candidates.is_empty()) {
        leaves.entry(thing_key(text(id))).or_default().push(id);
    }
    candidates.sort_by_key(|&id| !was_there(id));
    candidates.retain(|&id| {
        let namesakes = leaves.entry(thing_key(text(id))).or_default();
        // "Turkey" and "turkey" are two things if the tree once had both.
        let is_other = |&it: &NodeId| text(it) != text(id) && was_there(it) && was_there(id);
        let is_new = namesakes.iter().all(is_other);
        namesakes.extend(is_new.then_some(id));
        is_new
    });
    candidates.into_iter().collect()
}

/// Drops from `past` the leaves of things that were taught again later, so that the newer leaves
/// stay.
fn give_way(past: &mut Base, present: &Base, after: &Moment) {
    let key = |id| thing_key(&after.tree.nodes[id].text);
    let newer = HashSet::<_>::from_iter(present.leaves().filter(|&id| !past.has(id)).map(key));
    let outside = past.leaves().filter(|&id| !present.has(id) && newer.contains(&key(id)));
    for id in Vec::from_iter(outside) {
        past.kept.remove(&id);
    }
}

/// The last event before any of those that event `revert` reverses, and how useful the tree's shape
/// at that time is.
fn past_shape(now: &Tree, after: &Tree, revert: Seq) -> Option<(Seq, PastShape)> {
    let changes = || now.ledger.entries().iter().zip(after.ledger.entries());
    let is_reversed = |change: &LedgerEntry<Edit>| change.last_event() == revert;
    let first =
        changes().filter(|(_, new)| is_reversed(new)).map(|(old, _)| old.last_event()).min()?;
    let ordinary =
        || after.ledger.entries().iter().filter(|it| !after.ledger.is_retraction(it.seq));
    let reshapings =
        || ordinary().filter(|it| matches!(it.edit, Edit::Replace { .. } | Edit::Rebuild(..)));
    let differs = |change: &LedgerEntry<Edit>| change.was_in_force(first) != change.is_in_force();
    let shape = if !ordinary().any(differs) {
        PastShape::Exact
    } else if reshapings().any(differs) {
        PastShape::Outdated
    } else if reshapings().any(is_reversed) {
        PastShape::Wanted
    } else {
        PastShape::Possible
    };
    Some((first - 1, shape))
}
