//! When a change can be undone or redone out of turn.
//!
//! Replay holds every log to these rules. `misfiling` has one more, for new commands.

use std::collections::HashSet;

use parlor_store::Seq;

use super::{
    NodeId, Tree,
    edit::{Edit, Fork, Rebuild},
};
use crate::history::Change;

impl Tree {
    /// The event that keeps `change` from being undone or, if it is undone, from being redone.
    pub(super) fn obstacle_to(&self, seq: Seq) -> Option<Seq> {
        let change = self.ledger.get(seq).filter(|_| !self.ledger.is_just_undone(seq))?;
        let (obstacle, fits) = match &change.edit {
            Edit::Rebuild(rebuild) => self.reversing_rebuild(change, rebuild),
            _ if change.is_in_force() => self.undoing(change),
            _ => self.redoing(change),
        };
        let last_event = || if fits { None } else { self.ledger.last_event() };
        obstacle.map(Change::last_event).or_else(last_event)
    }

    fn undoing(&self, change: &Change<Edit>) -> Verdict<'_> {
        // A change that was redone is on top of all that was in force by then.
        let is_later = |it: &&Change<Edit>| !it.was_in_force(change.last_event());
        let nodes = &self.nodes;
        let mut later = self.ledger.since(change.seq).filter(is_later);
        match &change.edit {
            Edit::Attach(Fork { leaf, question, .. }) => {
                let obstacle = later.rfind(|next| match &next.edit {
                    // Others' lessons outlive a retraction, wherever it has put them.
                    Edit::Rebuild(rebuild) if rebuild.retracted.is_some() => false,
                    edit => edit.touches(*leaf) || self.rests_on(edit, *question),
                });
                (obstacle, nodes.get(*leaf).is_some() && nodes.fork_of(*leaf).is_some())
            }
            Edit::Reword(rewording) => {
                let obstacle = later.rfind(|next| match &next.edit {
                    Edit::Attach(_) | Edit::Detach(_) => false,
                    Edit::Rebuild(it) => it.rewordings().iter().any(|it| it.node == rewording.node),
                    edit => edit.touches(rewording.node),
                });
                (obstacle, nodes[rewording.node].text == rewording.to)
            }
            Edit::Detach(Fork { leaf, question, sibling }) => {
                let top = self.waiting_place(*leaf).filter(|&top| nodes.get(top).is_some());
                let sibling = top.unwrap_or(*sibling);
                let mut place = None;
                let obstacle = later.rfind(|next| {
                    let place = place.get_or_insert_with(|| self.place_of(top));
                    match &next.edit {
                        Edit::Attach(fork) => {
                            place.below.contains(&fork.leaf) || fork.sibling == sibling
                        }
                        Edit::Rebuild(rebuild) => {
                            [leaf, question].into_iter().any(|&it| rebuild.withdraws(nodes, it))
                                || rebuild.unsettled().any(|it| it == *leaf || it == *question)
                                || place.has_any(rebuild.unsettled())
                        }
                        Edit::Reword(_) => false,
                        edit => self.rests_on(edit, sibling),
                    }
                });
                (obstacle, top.is_some())
            }
            Edit::Replace { .. } | Edit::Rebuild(_) => (later.rfind(changes_nodes), true),
            Edit::Describe => (None, true),
        }
    }

    fn redoing(&self, change: &Change<Edit>) -> Verdict<'_> {
        let nodes = &self.nodes;
        let mut others = self.reversed_since(change);
        match &change.edit {
            Edit::Attach(fork) => self.redoing_lesson(change, fork),
            Edit::Reword(rewording) => {
                let fits = nodes.get(rewording.node).is_some_and(|it| it.text == rewording.from);
                let mut later = self.ledger.after(change.seq);
                let overrules = |next: &&Change<Edit>| match &next.edit {
                    Edit::Reword(other) => other.node == rewording.node,
                    Edit::Rebuild(rebuild) => rebuild.bars(change.seq),
                    _ => false,
                };
                let culprit = || others.rfind(|it| !fits && it.edit.touches(rewording.node));
                (later.rfind(overrules).or_else(culprit), fits)
            }
            Edit::Detach(Fork { leaf, question, .. }) => {
                let parent = nodes.get(*leaf).and_then(|_| nodes.fork_of(*leaf));
                let fits = parent.is_some_and(|(parent, _)| parent == *question);
                (others.rfind(|it| !fits && it.edit.touches(*leaf)), fits)
            }
            Edit::Replace { .. } | Edit::Rebuild(_) => (others.rfind(changes_nodes), true),
            Edit::Describe => (None, true),
        }
    }

    fn redoing_lesson(&self, lesson: &Change<Edit>, fork: &Fork) -> Verdict<'_> {
        let Some(top) = self.place_for_lesson(lesson, fork) else {
            let mut others = self.reversed_since(lesson);
            return (others.rfind(|it| it.edit.touches(fork.sibling)), false);
        };
        let place = self.place_of(Some(top));
        let namesakes = Vec::from_iter(self.nodes.leaves_named(&self.nodes[fork.leaf].text));
        let obstacle =
            self.reversed_since(lesson).rfind(|other| match (&other.edit, other.is_in_force()) {
                (Edit::Attach(added), true) | (Edit::Detach(added), false) => {
                    namesakes.contains(&added.leaf)
                }
                (Edit::Rebuild(rebuild), true) => {
                    place.has_any(rebuild.unsettled())
                        || namesakes.iter().any(|&leaf| rebuild.links.moves(leaf))
                }
                (Edit::Rebuild(rebuild), false) => place.has_any(rebuild.links.nodes()),
                (Edit::Replace { .. }, _) => true,
                _ => false,
            });
        (obstacle, true)
    }

    /// The node that would become the sibling of an undone lesson's thing.
    pub(super) fn place_for_lesson(&self, lesson: &Change<Edit>, fork: &Fork) -> Option<NodeId> {
        let nodes = &self.nodes;
        let has_own_question = nodes.fork_of(fork.leaf)?.0 == fork.question;
        let waiting = self.waiting_place(fork.leaf)?;
        let mut siblings = [waiting].into_iter().chain(has_own_question.then_some(fork.sibling));
        let mut top = siblings.find(|&it| nodes.get(it).is_some())?;
        // Lessons that were taught beneath this one go beneath it again. Those that stood when it
        // was undone are there already, unless the branch that it left has lost its top since.
        let has_lost_top = top != waiting;
        while let Some((above, _)) = nodes.fork_of(top)
            && let Some(other) = self.ledger.get(nodes[above].source.added)
            && matches!(other.edit, Edit::Attach(_))
            && self.was_in_tree(fork.question, other.seq)
            && (has_lost_top || !self.was_in_tree(above, lesson.last_event()))
        {
            top = above;
        }
        Some(top)
    }

    /// As [`Edit::touches`], but a removal that was redone may have left another sibling than at first.
    fn rests_on(&self, edit: &Edit, id: NodeId) -> bool {
        edit.touches(id)
            || matches!(edit, Edit::Detach(gone) if self.waiting_place(gone.leaf) == Some(id))
    }

    /// The sibling that a leaf had when it left the tree, if its question still waits with it.
    pub(super) fn waiting_place(&self, leaf: NodeId) -> Option<NodeId> {
        let (question, sibling) = self.nodes.fork_of(leaf)?;
        let holds_leaf =
            [false, true].map(|it| self.nodes[question].child(it)).contains(&Some(leaf));
        let are_out = [leaf, question].iter().all(|&it| self.nodes.get(it).is_none());
        (holds_leaf && are_out).then_some(sibling)
    }

    fn reversing_rebuild(&self, change: &Change<Edit>, rebuild: &Rebuild) -> Verdict<'_> {
        let nodes = &self.nodes;
        let is_made = change.is_in_force();
        let mut above = HashSet::new();
        for id in rebuild.links.nodes().filter(|&id| nodes.get(id).is_some()) {
            let mut top = id;
            while let Some((question, _)) = nodes.fork_of(top).filter(|it| above.insert(it.0)) {
                top = question;
            }
        }
        let is_moved = |leaf: NodeId| {
            nodes.get(leaf).is_some() && nodes.path(leaf).iter().any(|it| rebuild.links.moves(it.0))
        };
        let mut others = self.reversed_since(change);
        let obstacle = others.rfind(|other| match (&other.edit, other.is_in_force()) {
            _ if rebuild.retracts().binary_search(&other.seq).is_ok() => {
                other.is_in_force() == is_made
            }
            _ if rebuild.bars(other.seq) => true,
            (Edit::Attach(added), true) | (Edit::Detach(added), false) => {
                above.contains(&added.question) || is_moved(added.leaf)
            }
            (Edit::Attach(gone) | Edit::Detach(gone), _) => {
                [gone.leaf, gone.question].iter().any(|&it| rebuild.links.moves(it))
            }
            (Edit::Reword(other), _) => rebuild.rewordings().iter().any(|it| it.node == other.node),
            (Edit::Replace { .. } | Edit::Rebuild(_), _) => true,
            (Edit::Describe, _) => false,
        });
        let fits = rebuild.links.holds(nodes, is_made)
            && rebuild.rewordings().iter().all(|it| nodes[it.node].text == *it.text(is_made))
            && rebuild.retracts().iter().all(|&seq| self.has_in_force(seq) != is_made);
        (obstacle, fits)
    }

    /// The other changes that have come or gone since this one was last made or reversed.
    pub(super) fn reversed_since(
        &self,
        change: &Change<Edit>,
    ) -> impl DoubleEndedIterator<Item = &Change<Edit>> + use<'_> {
        let seq = change.seq;
        let then = change.last_event();
        let all = self.ledger.changes().iter();
        all.filter(move |it| it.seq != seq && it.is_in_force() != it.was_in_force(then))
    }

    pub(super) fn place_of(&self, top: Option<NodeId>) -> Place {
        let above = top.into_iter().flat_map(|top| self.nodes.path(top));
        Place {
            above: above.map(|(id, _)| id).collect(),
            below: self.nodes.walk(top).map(|(id, _)| id).collect(),
        }
    }
}

fn changes_nodes(change: &&Change<Edit>) -> bool {
    !matches!(change.edit, Edit::Describe)
}

/// The change that is in the way, and whether the nodes are such that the edit can be made at all.
type Verdict<'a> = (Option<&'a Change<Edit>>, bool);

/// The questions that lead to a branch, and the nodes in it.
pub(super) struct Place {
    pub above: HashSet<NodeId>,
    pub below: HashSet<NodeId>,
}

impl Place {
    fn has_any(&self, mut nodes: impl Iterator<Item = NodeId>) -> bool {
        nodes.any(|id| self.above.contains(&id) || self.below.contains(&id))
    }
}
