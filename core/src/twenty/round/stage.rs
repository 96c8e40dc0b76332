//! The places at which a round can be waiting.

use super::Prompt;
use crate::{
    Text,
    twenty::{
        NodeId,
        tree::{Nodes, Slot},
    },
};

/// What a round is waiting for. It knows the place in the tree, which the round's events do not.
#[derive(Debug, Clone)]
pub(super) enum Stage {
    /// A question of the tree's, or else of the guesser's.
    Question(Text, Option<NodeId>),
    Guess(Text, Slot),
    Reveal(Slot),
    /// A question on the way to a new thing's place.
    Place {
        thing: Text,
        question: Text,
        node: NodeId,
    },
    Propose {
        thing: Text,
        beside: Leaf,
    },
    Settle {
        thing: Text,
        beside: Leaf,
        question: Text,
    },
}

#[derive(Debug, Clone)]
pub(super) struct Leaf {
    pub slot: Slot,
    pub node: NodeId,
    pub text: Text,
}

impl Stage {
    /// The stage of a classic round at `slot`.
    pub(super) fn walk(nodes: &Nodes, slot: Slot) -> Self {
        let (slot, id) = occupant(nodes, slot);
        match &nodes[id] {
            node if node.is_question() => Self::Question(node.text.clone(), Some(id)),
            leaf => Self::Guess(leaf.text.clone(), slot),
        }
    }

    pub(super) fn prompt(&self, turns: u32) -> Prompt {
        match self {
            Self::Question(text, _) => {
                Prompt::Question { turn: turns + 1, text: text.to_string(), lesson: false }
            }
            Self::Guess(thing, _) => Prompt::guess(turns + 1, thing),
            Self::Reveal(_) => Prompt::thing(),
            Self::Place { question, .. } => {
                Prompt::Question { turn: turns, text: question.to_string(), lesson: true }
            }
            Self::Propose { thing, beside } => Prompt::new_question(thing, &beside.text),
            Self::Settle { thing, question, .. } => Prompt::new_answer(thing, question),
        }
    }
}

/// The node in `slot`, or the root if the slot has left the tree.
pub(super) fn occupant(nodes: &Nodes, slot: Slot) -> (Slot, NodeId) {
    let at = |slot| Some((slot, nodes.at(slot)?));
    at(slot).or_else(|| at(Slot::Root)).expect("a loaded tree has a root")
}
