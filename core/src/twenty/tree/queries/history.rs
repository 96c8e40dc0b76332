//! The list of a tree's changes, with the undos and redos among them.

use std::collections::BTreeMap;

use parlor_store::{Query, Row, Seq};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Command, GameId, Handle, Name, Result, Stream, Text,
    engine::decode,
    history::{Direction, Reader},
    twenty::tree::{NodeId, Origin, Tree, TreeEvent, lookup},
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
    /// The tree's name. Its history can be read even if its creation has been undone.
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
    /// `rebalanced`, `merged`, `upgraded`, `retracted`, `undone` or `redone`.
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
    pub(crate) fn of(row: &Row, event: TreeEvent) -> Option<Self> {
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
            TreeEvent::Learned(lesson) | TreeEvent::LearnedByName { lesson, .. } => Self {
                change: "learned",
                node: Some(lesson.node),
                thing: Some(lesson.thing),
                question: Some(lesson.question),
                game: Some(lesson.game),
                guess: lesson.guess,
                ..entry
            },
            TreeEvent::Played { .. } => return None,
            TreeEvent::Disputed(_) => Self { change: "disputed", ..entry },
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
            TreeEvent::Upgraded(_) => Self { change: "upgraded", ..entry },
            TreeEvent::Retracted(_) => Self { change: "retracted", ..entry },
            TreeEvent::Undone(it) => entry.reversing(Direction::Undo, Some(it.change)),
            TreeEvent::Redone(it) => entry.reversing(Direction::Redo, Some(it.change)),
            TreeEvent::Reverted(it) => entry.reversing(it.direction, it.changes.first().copied()),
        })
    }

    fn reversing(self, direction: Direction, target: Option<Seq>) -> Self {
        let change = if direction == Direction::Undo { "undone" } else { "redone" };
        Self { change, target, ..self }
    }
}

impl Command for History {
    type Reply = Vec<HistoryEntry>;

    fn run(self, engine: &Handle) -> Result<Vec<HistoryEntry>> {
        let stream = Stream::Tree(self.tree.clone());
        let mut log = engine.pinned()?;
        let tree = log.current::<Tree>(&stream)?;
        let mut entries = BTreeMap::<Seq, HistoryEntry>::new();
        for row in log.rows(Query::stream(stream.to_string())) {
            let row = row?;
            let Some(mut entry) = HistoryEntry::of(&row, decode(&row)?.swap_remove(0)) else {
                continue;
            };
            entry.undone = tree.ledger.get(row.seq).is_some_and(|it| !it.is_in_force());
            if let Some(target) = entry.target.and_then(|seq| entries.get(&seq)) {
                entry.summary = format!("{}: {}", entry.summary, target.summary);
            }
            entries.insert(row.seq, entry);
        }
        if entries.is_empty() {
            lookup::fetch(engine, &self.tree)?;
        }
        Ok(entries.into_values().collect())
    }
}
