//! No thing may come back beneath a question that was never answered for it, nor a question above
//! such a thing, since true answers might then lead elsewhere.
//!
//! Replay does not check this, because 0.1.0 allowed some such undos and its logs must still open.

use parlor_store::Seq;

use super::{NodeId, Tree, edit::Edit};
use crate::history::Change;

impl Tree {
    /// The event after which it would misfile a thing to redo lesson `seq`, or to undo that removal.
    pub(super) fn misfiling_by(&self, seq: Seq) -> Option<Seq> {
        let change = self.ledger.get(seq).filter(|_| !self.ledger.is_just_undone(seq))?;
        let (own, top) = match (&change.edit, change.is_in_force()) {
            (Edit::Attach(fork), false) => (fork, self.place_for_lesson(change, fork)),
            (Edit::Detach(fork), true) => (fork, self.waiting_place(fork.leaf)),
            _ => return None,
        };
        let mut place = None;
        // What stood there when the fork left the tree still fits it.
        let misfiles = |other: &&Change<Edit>| {
            let ((Edit::Attach(arrived), true) | (Edit::Detach(arrived), false)) =
                (&other.edit, other.is_in_force())
            else {
                return false;
            };
            let place = place.get_or_insert_with(|| self.place_of(top));
            let saw_it_removed = |node| !other.is_in_force() && self.was_in_tree(node, other.seq);
            place.above.contains(&arrived.question)
                && !(saw_it_removed(own.leaf) || self.was_asked(own.leaf, arrived.question))
                || place.below.contains(&arrived.leaf)
                    && !(saw_it_removed(own.question) || self.was_asked(arrived.leaf, own.question))
        };
        self.reversed_since(change).rfind(misfiles).map(Change::last_event)
    }

    /// Whether a lesson can have settled the answer to this question for this thing.
    fn was_asked(&self, thing: NodeId, question: NodeId) -> bool {
        let added = |node: NodeId| self.nodes[node].source.added;
        match self.ledger.get(added(question)).map(|origin| &origin.edit) {
            _ if added(thing) > added(question) => self.was_in_tree(question, added(thing)),
            Some(Edit::Attach(fork)) => [fork.leaf, fork.sibling].contains(&thing),
            _ => added(thing) == added(question),
        }
    }

    /// Whether the node had been neither undone nor removed just before event `then`.
    pub(super) fn was_in_tree(&self, node: NodeId, then: Seq) -> bool {
        let had_removed = |change: &Change<Edit>| {
            matches!(change.edit, Edit::Detach(gone) if [gone.leaf, gone.question].contains(&node))
                && change.was_in_force(then)
        };
        self.ledger.get(self.nodes[node].source.added).is_none_or(|it| it.was_in_force(then))
            && !self.ledger.changes().iter().any(had_removed)
    }
}
