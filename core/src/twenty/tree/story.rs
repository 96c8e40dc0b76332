//! How a tree came to be as it is: history, blame and diff.

use std::collections::{BTreeMap, HashMap, HashSet, hash_map};

use parlor_store::{Query, Row, Seq};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{NodeId, NodeInfo, Nodes, Origin, Tree, TreeEvent, edit::Edit, lookup};
use crate::{
    Command, GameId, Handle, Name, Result, Stream, Text,
    engine::{Event, decode},
};

/// Asks for a tree's changes, oldest first.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct History {
    /// The tree. It may since have been undone.
    pub tree: Name,
}

/// As [`History`], and perhaps only one player's.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Changes {
    /// The tree. It may since have been undone.
    pub tree: Name,
    /// Only this player's, in any letter case.
    pub by: Option<Name>,
}

impl Command for Changes {
    type Reply = Vec<HistoryEntry>;

    fn run(self, engine: &Handle) -> Result<Vec<HistoryEntry>> {
        let mut entries = History { tree: self.tree }.run(engine)?;
        if let Some(by) = self.by {
            entries.retain(|entry| entry.player.as_ref().is_some_and(|it| it.is_like(&by)));
        }
        Ok(entries)
    }
}

/// One change to a tree.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct HistoryEntry {
    /// Its event.
    pub seq: Seq,
    /// When it was made, in Unix milliseconds.
    pub time: i64,
    /// `shipped`, `created`, `imported`, `learned`, `reworded`, `removed`, `described`,
    /// `rebalanced`, `merged`, `retracted`, `undone` or `redone`.
    pub change: &'static str,
    /// The change in words.
    pub summary: String,
    /// Who made it, if they said.
    pub player: Option<Name>,
    /// Whether it has since been undone.
    pub undone: bool,
    /// The node that it added or changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<NodeId>,
    /// The thing that was learned or removed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thing: Option<Text>,
    /// The question that was learned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<Text>,
    /// The node's new text, if it was reworded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wording: Option<Text>,
    /// The round that taught it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<GameId>,
    /// The wrong guess that led to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess: Option<Text>,
    /// The change that it undid or redid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Seq>,
}

impl HistoryEntry {
    fn of(row: &Row, event: TreeEvent) -> Option<Self> {
        let summary = event.to_string();
        let player = event.player().cloned();
        let entry = Self { seq: row.seq, time: row.time_ms, summary, player, ..Self::default() };
        Some(match event {
            TreeEvent::Planted { origin: Origin::Shipped, .. } | TreeEvent::ShippedDeck { .. } => {
                Self { change: "shipped", ..entry }
            }
            TreeEvent::Planted { origin: Origin::Created, .. } => {
                Self { change: "created", ..entry }
            }
            TreeEvent::Planted { origin: Origin::Imported, .. } => {
                Self { change: "imported", ..entry }
            }
            TreeEvent::Learned(lesson) => Self {
                change: "learned",
                node: Some(lesson.node),
                thing: Some(lesson.thing),
                question: Some(lesson.question),
                game: Some(lesson.game),
                guess: lesson.guess,
                ..entry
            },
            TreeEvent::Played { .. } => return None,
            TreeEvent::Described { .. } => Self { change: "described", ..entry },
            TreeEvent::Reworded { node, to, .. } => {
                Self { change: "reworded", node: Some(node), wording: Some(to), ..entry }
            }
            TreeEvent::Removed { node, thing, .. } => {
                Self { change: "removed", node: Some(node), thing: Some(thing), ..entry }
            }
            TreeEvent::Rebalanced { .. } | TreeEvent::Regrown { .. } => {
                Self { change: "rebalanced", ..entry }
            }
            TreeEvent::Merged(_) => Self { change: "merged", ..entry },
            TreeEvent::Retracted(_) => Self { change: "retracted", ..entry },
            TreeEvent::Undone(_) => Self { change: "undone", ..entry },
            TreeEvent::Redone(_) => Self { change: "redone", ..entry },
        })
    }
}

impl Command for History {
    type Reply = Vec<HistoryEntry>;

    fn run(self, engine: &Handle) -> Result<Vec<HistoryEntry>> {
        let stream = Stream::Tree(self.tree.clone()).to_string();
        let mut entries = BTreeMap::<Seq, HistoryEntry>::new();
        let mut retractions = HashMap::new();
        for row in engine.pinned()?.rows(Query::stream(stream)) {
            let row = row?;
            let event: TreeEvent = decode(&row)?.swap_remove(0);
            let (change, undone) = match &event {
                TreeEvent::Undone(reversal) => (reversal.change, true),
                TreeEvent::Redone(reversal) => (reversal.change, false),
                _ => (row.seq, false),
            };
            if let TreeEvent::Retracted(cleanup) = &event {
                let mut changes = cleanup.retraction.changes.clone();
                changes.retain(|seq| entries.get(seq).is_some_and(|it| !it.undone));
                retractions.insert(row.seq, changes);
            }
            let Some(mut entry) = HistoryEntry::of(&row, event) else { continue };
            if let Some(target) = entries.get_mut(&change) {
                target.undone = undone;
                entry.target = Some(change);
                entry.summary = format!("{}: {}", entry.summary, target.summary);
            }
            for retracted in retractions.get(&change).into_iter().flatten() {
                entries.entry(*retracted).and_modify(|it| it.undone = !undone);
            }
            entries.insert(row.seq, entry);
        }
        if entries.is_empty() {
            lookup::fetch(engine, &self.tree)?;
        }
        Ok(entries.into_values().collect())
    }
}

/// Asks which event added each node on the way to a thing.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Blame {
    /// The tree.
    pub tree: Name,
    /// A text that only one node has, or an id, which may start with `#`.
    pub thing: String,
}

/// A node on the way to a thing, and where it came from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct BlameLine {
    /// The event that added it, or 0 for a shipped tree that the log has no copy of.
    pub seq: Seq,
    /// Its id.
    pub node: NodeId,
    /// Its text.
    pub text: Text,
    /// The answer that leads on towards the thing.
    pub answer: Option<bool>,
    /// The kind of change that added it, as in [`HistoryEntry::change`].
    pub change: &'static str,
    /// When, in Unix milliseconds, unless it shipped.
    pub time: Option<i64>,
    /// By whom, if they said.
    pub player: Option<Name>,
    /// In which round, if in any.
    pub game: Option<GameId>,
}

impl Command for Blame {
    type Reply = Vec<BlameLine>;

    fn run(self, engine: &Handle) -> Result<Vec<BlameLine>> {
        let tree = lookup::fetch(engine, &self.tree)?;
        let nodes = &tree.nodes;
        let thing = lookup::thing(nodes, &self.thing)?;
        let path = nodes.path(thing).into_iter().map(|(id, answer)| (id, Some(answer)));
        let mut lines = Vec::new();
        let mut origins = HashMap::new();
        for (node, answer) in path.chain([(thing, None)]) {
            let seq = nodes[node].source.added;
            let text = nodes[node].text.clone();
            if let hash_map::Entry::Vacant(unread) = origins.entry(seq) {
                unread.insert(origin(engine, seq)?);
            }
            let (change, time, player, game) = match origins[&seq].clone() {
                Some(entry) => (entry.change, Some(entry.time), entry.player, entry.game),
                None => ("shipped", None, None, None),
            };
            // A rebalancing of 0.1.0 made all nodes anew, under the name of whoever asked for it.
            let is_anew =
                tree.ledger.in_force(seq).is_some_and(|it| matches!(it.edit, Edit::Replace { .. }));
            let player = nodes.teacher(node).cloned().or(player.filter(|_| is_anew));
            lines.push(BlameLine { seq, node, text, answer, change, time, player, game });
        }
        Ok(lines)
    }
}

/// The change in event `seq`, unless that is the copy of a shipped tree.
fn origin(engine: &Handle, seq: Seq) -> Result<Option<HistoryEntry>> {
    let Some(row) = engine.rows(Query::all().after(seq - 1).through(seq)).next().transpose()?
    else {
        return Ok(None);
    };
    let event: TreeEvent = decode(&row)?.swap_remove(0);
    Ok(if event.is_shipped() { None } else { HistoryEntry::of(&row, event) })
}

/// Asks how a tree differs between two moments.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Diff {
    /// The tree.
    pub tree: Name,
    /// Just after this event.
    pub from: Seq,
    /// Just after this event, if not now.
    pub to: Option<Seq>,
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
}

impl Command for Diff {
    type Reply = Vec<Difference>;

    fn run(self, engine: &Handle) -> Result<Vec<Difference>> {
        let tree_at = |engine: Handle| {
            let stream = Stream::Tree(self.tree.clone());
            engine.read(move |view| view.state::<Tree>(&stream))
        };
        let before = tree_at(engine.at(self.from)?)?;
        let after = tree_at(self.to.map_or_else(|| Ok(engine.clone()), |to| engine.at(to))?)?;
        if before.nodes.root().or(after.nodes.root()).is_none() {
            lookup::fetch(engine, &self.tree)?;
        }
        Ok(differences(&before.nodes, &after.nodes))
    }
}

fn differences(before: &Nodes, after: &Nodes) -> Vec<Difference> {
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
