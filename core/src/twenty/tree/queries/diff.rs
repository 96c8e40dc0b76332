//! How a tree differs between two moments: in its nodes, and in the votes that players have added.

use std::collections::{BTreeMap, HashSet};

use parlor_store::Seq;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::shape::NodeInfo;
use crate::{
    Command, Handle, Name, Result, Stream, Text,
    twenty::{
        Knowledge, Votes,
        tree::{
            Nodes, Tree,
            evidence::{Spellings, recall},
            lookup,
        },
    },
};

/// Asks how a tree differs between two moments.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Diff {
    /// The tree.
    pub tree: Name,
    /// The earlier moment is just after this event.
    pub from: Seq,
    /// The later moment is just after this event. Without it, it is now.
    pub to: Option<Seq>,
    /// Whether to compare the votes from rounds, lessons, merges and disputes too.
    #[serde(default)]
    pub evidence: bool,
}

/// One way in which a tree differs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "change", rename_all = "snake_case")]
pub enum Difference {
    /// A node that only the later tree has.
    Added(NodeInfo),
    /// A node that only the earlier tree has.
    Removed(NodeInfo),
    /// A node with another text.
    Reworded {
        /// The earlier text.
        from: Text,
        /// The node as it is later.
        #[serde(flatten)]
        node: NodeInfo,
    },
    /// The tree was rebuilt, so texts that both have may stand in other places.
    Rearranged,
    /// With `evidence`: players' votes on one question about one thing.
    Voted {
        /// The thing.
        thing: Text,
        /// The question.
        question: Text,
        /// How many more said yes. It is negative where votes were taken back.
        yes: i64,
        /// How many more said no.
        no: i64,
    },
}

impl Command for Diff {
    type Reply = Vec<Difference>;

    fn run(self, engine: &Handle) -> Result<Vec<Difference>> {
        let tree_at = |engine: &Handle| {
            let stream = Stream::Tree(self.tree.clone());
            engine.read(move |view| view.state::<Tree>(&stream))
        };
        let earlier = engine.at(self.from)?;
        let later = self.to.map_or_else(|| engine.pinned(), |to| engine.at(to))?;
        let before = tree_at(&earlier)?;
        let after = tree_at(&later)?;
        if before.nodes.root().or(after.nodes.root()).is_none() {
            lookup::fetch(engine, &self.tree)?;
        }
        let mut all = differences(&before.nodes, &after.nodes);
        if self.evidence {
            let knowledge = |engine, tree: &Tree| match tree.nodes.root() {
                Some(_) => recall(engine, &self.tree, Spellings::Merged),
                None => Ok(Knowledge::default()),
            };
            all.extend(new_votes(&knowledge(&earlier, &before)?, &knowledge(&later, &after)?));
        }
        Ok(all)
    }
}

/// The cells in which players' votes differ, by thing and then by question.
fn new_votes(before: &Knowledge, after: &Knowledge) -> Vec<Difference> {
    let mut gains = BTreeMap::<_, (i64, i64)>::new();
    for (knowledge, sign) in [(before, -1), (after, 1)] {
        for thing in knowledge.things() {
            for cell in knowledge.round_votes(thing) {
                let Votes { yes, no } = cell.votes;
                let texts = (knowledge.thing_text(thing), knowledge.question_text(cell.question));
                let gain = gains.entry(texts).or_default();
                gain.0 += sign * i64::from(yes);
                gain.1 += sign * i64::from(no);
            }
        }
    }
    gains.retain(|_, gain| *gain != (0, 0));
    let difference = |((thing, question), (yes, no)): ((&Text, &Text), _)| Difference::Voted {
        thing: thing.clone(),
        question: question.clone(),
        yes,
        no,
    };
    gains.into_iter().map(difference).collect()
}

pub(crate) fn differences(before: &Nodes, after: &Nodes) -> Vec<Difference> {
    let only_in = |these: &Nodes, those: &Nodes| -> Vec<NodeInfo> {
        let own = these.walk(these.root()).filter(|&(id, _)| those.get(id).is_none());
        own.map(|place| NodeInfo::of(these, place)).collect()
    };
    let mut removed = only_in(before, after);
    let mut added = only_in(after, before);
    // A tree that was replaced has new nodes throughout, so only its texts can be compared.
    let texts =
        |nodes: &[NodeInfo]| -> HashSet<_> { nodes.iter().map(|n| n.text.clone()).collect() };
    let kept = &texts(&removed) & &texts(&added);
    removed.retain(|node| !kept.contains(&node.text));
    added.retain(|node| !kept.contains(&node.text));
    let reworded = after.walk(after.root()).filter_map(|place @ (id, _)| {
        let from = &before.get(id).filter(|old| old.text != after[id].text)?.text;
        Some(Difference::Reworded { from: from.clone(), node: NodeInfo::of(after, place) })
    });
    // A lesson or a removal leaves the other nodes in their order.
    let common = |these: &Nodes, those: &Nodes| {
        Vec::from_iter(
            these.walk(these.root()).map(|(id, _)| id).filter(|&id| those.get(id).is_some()),
        )
    };
    let has_moved = common(before, after) != common(after, before);
    let rearranged = (has_moved || !kept.is_empty()).then_some(Difference::Rearranged);
    let removed = removed.into_iter().map(Difference::Removed);
    let added = added.into_iter().map(Difference::Added);
    rearranged.into_iter().chain(removed).chain(added).chain(reworded).collect()
}
