//! Replays what releases 0.1.0 and 0.2.0 wrote for a lesson that was redone out of turn.
//!
//! They stored only the lesson's number, and left replay to work out where it goes. Their logs give
//! the same trees only if that is always worked out in the same way, so **never change this file**.
//! Today such a redo is a revert, which stores its result.

use parlor_store::Seq;

use super::{
    NodeId, Nodes,
    edit::{Edit, Fork},
};
use crate::history::{Ledger, LedgerEntry};

/// The node that becomes the sibling of an undone lesson's thing.
pub(super) fn place_for_lesson(
    nodes: &Nodes,
    ledger: &Ledger<Edit>,
    lesson: &LedgerEntry<Edit>,
    fork: &Fork,
) -> Option<NodeId> {
    // Try the sibling that the thing had when it was undone, and then the one that it was taught with.
    let (question, last_sibling) = nodes.detached_fork(fork.leaf)?;
    let first_sibling = (question == fork.question).then_some(fork.sibling);
    let mut top =
        [last_sibling].into_iter().chain(first_sibling).find(|&it| nodes.get(it).is_some())?;
    // Climb over the lessons that were taught beneath this one, so that they are beneath it again.
    // If the last sibling was found, it already holds those that were in the tree at the undo.
    let is_last_sibling = top == last_sibling;
    while let Some((above, _)) = nodes.fork_of(top)
        && let Some(other) = ledger.get(nodes[above].source.added)
        && matches!(other.edit, Edit::Attach(_))
        && was_in_tree(nodes, ledger, fork.question, other.seq)
        && !(is_last_sibling && was_in_tree(nodes, ledger, above, lesson.last_event()))
    {
        top = above;
    }
    Some(top)
}

/// Whether the node had been neither undone nor removed just before event `then`.
fn was_in_tree(nodes: &Nodes, ledger: &Ledger<Edit>, node: NodeId, then: Seq) -> bool {
    let had_removed = |change: &LedgerEntry<Edit>| {
        matches!(change.edit, Edit::Detach(gone) if [gone.leaf, gone.question].contains(&node))
            && change.was_in_force(then)
    };
    ledger.get(nodes[node].source.added).is_none_or(|it| it.was_in_force(then))
        && !ledger.entries().iter().any(had_removed)
}
