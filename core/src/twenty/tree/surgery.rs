//! A surgery: the stored difference between two shapes of a tree.
//!
//! A node that moves keeps its id, and so its teacher. What is stored grows with the number of
//! nodes that move, not with the tree.

use parlor_store::Seq;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    NodeId, Nodes,
    nodes::{Links, Provenance, Slot, hang_from},
};
use crate::{
    Name, Text,
    engine::{Violation, Words, ensure},
    history::Direction,
    twenty::Entry,
};

/// New shapes for some branches, none of which lies within another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Surgery {
    /// The id of the first new node. The others follow in order.
    pub first: NodeId,
    /// The branches.
    pub grafts: Vec<Graft>,
}

/// A new shape for one branch. The nodes that it does not use leave the tree.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Graft {
    /// The top of the old branch. It is ignored if the tree has no nodes.
    pub replaces: NodeId,
    /// The new branch in preorder, yes first. If the root is replaced by no pieces, the tree goes.
    pub pieces: Vec<Piece>,
}

/// A part of a [`Graft`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Piece {
    /// A node with all that hangs from it.
    Branch(NodeId),
    /// A question node, which gets the branches that follow.
    Question(NodeId),
    /// A new node that asks the same as the node with this id, and has the same teacher.
    Copy(NodeId),
    /// A new question that nobody taught: one from a table, or one such as "Is it a bat?".
    Untaught(Text),
    /// A question or a thing from another tree, and who taught it there.
    Brought(Entry, Option<Name>),
}

impl Piece {
    /// The node that it names.
    pub(super) fn node_mut(&mut self) -> Option<&mut NodeId> {
        match self {
            Self::Branch(id) | Self::Question(id) | Self::Copy(id) => Some(id),
            Self::Untaught(_) | Self::Brought(..) => None,
        }
    }

    fn has_branches(&self) -> bool {
        !matches!(self, Self::Branch(_) | Self::Brought(Entry::Thing(_), _))
    }
}

/// How a surgery changed the links, so that it can be made in both directions.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Relinking {
    /// Each node whose links changed, with its links before and after.
    nodes: Vec<(NodeId, [Links; 2])>,
    roots: [Option<NodeId>; 2],
}

impl Surgery {
    fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.grafts.iter().flat_map(|graft| &graft.pieces)
    }

    pub(super) fn new_nodes(&self) -> impl Iterator<Item = &Piece> {
        self.pieces().filter(|piece| !matches!(piece, Piece::Branch(_) | Piece::Question(_)))
    }

    pub(super) fn new_things(&self) -> usize {
        self.new_nodes().filter(|piece| !piece.has_branches()).count()
    }

    pub(super) fn visit_words(&mut self, visit: &mut dyn FnMut(Words)) {
        for piece in self.grafts.iter_mut().flat_map(|graft| &mut graft.pieces) {
            match piece {
                Piece::Untaught(text) => visit(Words::Text(text)),
                Piece::Brought(Entry::Question(text) | Entry::Thing(text), teacher) => {
                    visit(Words::Text(text));
                    Words::visit_name(teacher, visit);
                }
                Piece::Branch(_) | Piece::Question(_) | Piece::Copy(_) => {}
            }
        }
    }

    /// Works out the new links, provided that they make one tree.
    pub(super) fn plan(&self, nodes: &Nodes) -> Result<Relinking, Violation> {
        ensure(self.first == nodes.next_id(), "its nodes do not have the next ids")?;
        let mut before = Vec::from_iter(nodes.ever().map(|(_, node)| node.links()));
        let mut after = before.clone();
        let mut root = nodes.root();
        for Graft { replaces, pieces } in &self.grafts {
            let slot = nodes.root().map_or(Some(Slot::Root), |_| Some(nodes.get(*replaces)?.slot));
            // The slots that still wait for a piece, the next one last.
            let mut open = vec![slot.ok_or(Violation("the tree has no such branch"))?];
            if pieces.is_empty() && open.pop_if(|slot| *slot == Slot::Root).is_some() {
                root = None;
            }
            for piece in pieces {
                let id = match *piece {
                    Piece::Branch(id) | Piece::Question(id) | Piece::Copy(id) => {
                        let fits =
                            nodes.had(id) && (nodes[id].is_question() || !piece.has_branches());
                        ensure(fits, "it uses a node that the tree never had")?;
                        Some(id).filter(|_| !matches!(piece, Piece::Copy(_)))
                    }
                    Piece::Untaught(_) | Piece::Brought(..) => None,
                };
                let id = id.unwrap_or_else(|| {
                    let id = NodeId(after.len() as u32 + 1);
                    let links = Links::unattached(id, piece.has_branches());
                    before.push(links);
                    after.push(links);
                    id
                });
                match open.pop().ok_or(Violation("a branch has pieces left over"))? {
                    Slot::Root => root = Some(id),
                    Slot::Under(question, answer) => {
                        after[question.index()].children.get_or_insert([id; 2])
                            [usize::from(answer)] = id;
                    }
                }
                if piece.has_branches() {
                    open.extend([Slot::Under(id, false), Slot::Under(id, true)]);
                }
            }
            ensure(open.is_empty(), "a branch is cut short")?;
        }
        hang_from(root, &mut after)?;
        let pairs = (1..).map(NodeId).zip(before.into_iter().zip(after).map(<[Links; 2]>::from));
        let nodes_changed = pairs.filter(|(_, [before, after])| before != after).collect();
        Ok(Relinking { nodes: nodes_changed, roots: [nodes.root(), root] })
    }

    /// Adds the new nodes, not yet in the tree.
    pub(super) fn add_nodes(&self, nodes: &mut Nodes, added: Seq) {
        for piece in self.new_nodes() {
            let (text, source) = match piece {
                Piece::Copy(id) => {
                    (nodes[*id].text.clone(), Provenance { is_derived: true, ..nodes[*id].source })
                }
                Piece::Brought(entry, teacher) => {
                    (entry.text().clone(), nodes.taught(added, teacher.as_ref()))
                }
                Piece::Untaught(text) => (text.clone(), Provenance::derived(added)),
                Piece::Branch(_) | Piece::Question(_) => continue,
            };
            nodes.add(&text, source, piece.has_branches());
        }
    }
}

impl Relinking {
    /// Sets the links as they were after the surgery or, for an undo, before it.
    pub(super) fn run(&self, nodes: &mut Nodes, direction: Direction) -> Result<(), Violation> {
        let side = usize::from(direction.leaves_in_force());
        let root = if self.roots[0] == self.roots[1] { nodes.root() } else { self.roots[side] };
        nodes.relink(root, self.nodes.iter().map(|(id, links)| (*id, links[side])))
    }
}
