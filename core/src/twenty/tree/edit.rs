//! A change to the nodes, in a form that can be made in both directions.

use parlor_store::Seq;
use serde::{Deserialize, Serialize};

use super::{NodeId, Nodes, surgery::Relinking};
use crate::Text;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum Edit {
    Replace {
        old_root: Option<NodeId>,
        root: NodeId,
    },
    Attach(Fork),
    Detach(Fork),
    Reword(Rewording),
    Rebuild(Box<Rebuild>),
    /// It changes no node. The text counts for as long as the ledger has this in force.
    Describe,
}

/// A leaf with its question, and the sibling that it had when the change was made.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Fork {
    pub leaf: NodeId,
    pub question: NodeId,
    pub sibling: NodeId,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Rewording {
    pub node: NodeId,
    pub from: Text,
    pub to: Text,
}

/// A rebalancing, a merge or a retraction.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Rebuild {
    pub links: Relinking,
    /// The nodes that now have other things beneath them, or are new: all but the branches that
    /// were moved whole.
    pub rebuilt: Vec<NodeId>,
    pub retracted: Option<Retracted>,
}

/// What a retraction does beside moving nodes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Retracted {
    /// The changes that it undoes.
    pub changes: Vec<Seq>,
    /// Rewordings that were undone already. It takes away what was said under them.
    pub old_rewordings: Vec<Seq>,
    pub rewordings: Vec<Rewording>,
    pub withdrawn: Vec<NodeId>,
}

impl Rebuild {
    pub(super) fn rewordings(&self) -> &[Rewording] {
        self.retracted.as_ref().map_or(&[], |it| &it.rewordings)
    }

    /// The nodes whose place or meaning it has changed, so that what was said there may not hold.
    pub(super) fn unsettled(&self) -> impl Iterator<Item = NodeId> {
        self.rebuilt.iter().copied().chain(self.rewordings().iter().map(|it| it.node))
    }

    /// The changes that are undone for as long as this one is in force.
    pub(super) fn retracts(&self) -> &[Seq] {
        self.retracted.as_ref().map_or(&[], |it| &it.changes)
    }

    /// Whether it keeps a rewording that was already undone from coming back.
    pub(super) fn bars(&self, rewording: Seq) -> bool {
        self.retracted.as_ref().is_some_and(|it| it.old_rewordings.contains(&rewording))
    }

    /// Whether the node is one of the retracted player's, and so must stay out of the tree.
    pub(super) fn withdraws(&self, nodes: &Nodes, id: NodeId) -> bool {
        self.retracts().binary_search(&nodes[id].source.added).is_ok()
            || self.retracted.as_ref().is_some_and(|it| it.withdrawn.binary_search(&id).is_ok())
    }
}

impl Rewording {
    /// The node's text once this is made, or else before it.
    pub(super) fn text(&self, is_made: bool) -> &Text {
        if is_made { &self.to } else { &self.from }
    }
}

impl Edit {
    /// Makes the change, or else takes it back.
    pub(super) fn set(&self, nodes: &mut Nodes, is_made: bool) {
        match self {
            Self::Replace { old_root, root } => {
                nodes.set_root(if is_made { Some(*root) } else { *old_root });
            }
            Self::Attach(fork) if is_made => nodes.attach(fork.leaf),
            Self::Detach(fork) if !is_made => nodes.attach(fork.leaf),
            Self::Attach(fork) | Self::Detach(fork) => nodes.detach(fork.leaf),
            Self::Reword(it) => nodes.reword(it.node, it.text(is_made)),
            Self::Rebuild(rebuild) => {
                rebuild.rewordings().iter().for_each(|it| nodes.reword(it.node, it.text(is_made)));
                rebuild.links.set(nodes, is_made);
            }
            Self::Describe => {}
        }
    }

    pub(super) fn touches(&self, id: NodeId) -> bool {
        match self {
            Self::Replace { .. } => true,
            Self::Attach(fork) | Self::Detach(fork) => {
                [fork.leaf, fork.question, fork.sibling].contains(&id)
            }
            Self::Reword(it) => it.node == id,
            Self::Rebuild(rebuild) => rebuild.links.moves(id),
            Self::Describe => false,
        }
    }
}
