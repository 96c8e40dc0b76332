//! What a change did to the nodes, kept in the tree's ledger so that it can be reversed exactly.

use serde::{Deserialize, Serialize};

use super::{NodeId, Nodes, surgery::Relinking};
use crate::{Text, engine::Violation, history::Direction};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Edit {
    /// New nodes take the place of the whole tree.
    Replace {
        old_root: Option<NodeId>,
        root: NodeId,
    },
    /// A lesson adds a leaf and the question above it.
    Attach(Fork),
    /// A removal takes out a leaf and the question above it.
    Detach(Fork),
    Reword(Rewording),
    /// A rebalance, a merge or a revert.
    Rebuild(Box<Relinking>, Vec<Rewording>),
    /// It changes no node. A description or a dispute counts for as long as the change is in force.
    Note,
}

/// A leaf with the question above it, and the sibling that it had when the change was made.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Fork {
    pub leaf: NodeId,
    pub question: NodeId,
    pub sibling: NodeId,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Rewording {
    pub node: NodeId,
    pub from: Text,
    pub to: Text,
}

impl Edit {
    /// Makes the edit or takes it back. It fails, and changes nothing, only if the links would not
    /// make a tree.
    pub(super) fn run(&self, nodes: &mut Nodes, direction: Direction) -> Result<(), Violation> {
        let is_made = direction.leaves_in_force();
        let reword = |nodes: &mut Nodes, it: &Rewording| {
            nodes.reword(it.node, if is_made { &it.to } else { &it.from });
        };
        match self {
            Self::Replace { old_root, root } => {
                nodes.relink(if is_made { Some(*root) } else { *old_root }, [])?;
            }
            Self::Attach(fork) if is_made => nodes.attach(fork.leaf)?,
            Self::Detach(fork) if !is_made => nodes.attach(fork.leaf)?,
            Self::Attach(fork) | Self::Detach(fork) => nodes.detach(fork.leaf)?,
            Self::Reword(rewording) => reword(nodes, rewording),
            Self::Rebuild(links, rewordings) => {
                links.run(nodes, direction)?;
                rewordings.iter().for_each(|rewording| reword(nodes, rewording));
            }
            Self::Note => {}
        }
        Ok(())
    }
}
