//! The list of a tree's changes, with the undos and redos among them, and on request the rounds
//! that only added evidence.

use std::{collections::HashMap, sync::Arc};

use parlor_store::{Query, Row, Seq, Version};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Command, Error, GameId, Handle, Name, Result, Stream, Text,
    engine::{Event, decode},
    history::{Direction, Reader},
    twenty::{
        RoundEvent,
        tree::{Evidence, NodeId, Origin, Testimony, Tree, TreeEvent, lookup},
    },
};

/// Asks for all of a tree's changes, oldest first.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct History {
    /// The tree. It may since have been undone.
    pub tree: Name,
}

/// As [`History`], with a choice of entries.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Changes {
    /// The tree's name. Its history can be read even if its creation has been undone.
    pub tree: Name,
    /// Only this player's, in any letter case.
    pub by: Option<Name>,
    /// Whether to list the rounds without a lesson too, and give each entry's `answers`.
    #[serde(default)]
    pub evidence: bool,
    /// Only those before this event. The `seq` of a page's oldest entry gives the next page.
    pub before: Option<Seq>,
    /// Only so many of the newest.
    pub newest: Option<usize>,
}

/// One change to a tree.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct HistoryEntry {
    /// Its event.
    pub seq: Seq,
    /// When it was made, in Unix milliseconds.
    pub time: i64,
    /// `shipped`, `created`, `imported`, `learned`, `reworded`, `removed`, `described`,
    /// `rebalanced`, `merged`, `upgraded`, `disputed`, `retracted`, `undone` or `redone`. With
    /// `evidence`, a round without a lesson is `played`.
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
    /// The thing that was learned or removed, or that `answers` are about.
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
    /// With `evidence`, the questions and answers that it added to what is known of `thing`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(default)]
    pub answers: Vec<Testimony>,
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
        Changes { tree: self.tree, by: None, evidence: false, before: None, newest: None }
            .run(engine)
    }
}

impl Command for Changes {
    type Reply = Vec<HistoryEntry>;

    fn run(self, engine: &Handle) -> Result<Vec<HistoryEntry>> {
        self.list(engine, |_| Ok(true))
    }
}

impl Changes {
    /// The entries that a guest is shown. Left out are the changes that someone else has undone by
    /// the `present`, every opening but the one in use, and the undos and redos of those.
    pub(crate) fn for_guest(
        &self,
        engine: &Handle,
        present: &Handle,
        guest: Option<&Name>,
    ) -> Result<Vec<HistoryEntry>> {
        let now = Annals::open(present, &self.tree)?;
        self.list(engine, |entry| {
            let seq = entry.target.unwrap_or(entry.seq);
            let Some(change) = now.tree.ledger.get(seq) else { return Ok(true) };
            if now.tree.is_past_opening(seq) {
                return Ok(false);
            }
            Ok(change.is_in_force() || now.event(change.last_event())?.player() == guest)
        })
    }

    /// Reads backwards, so that a page of the newest entries does not read the older ones.
    fn list(
        &self,
        engine: &Handle,
        mut is_shown: impl FnMut(&HistoryEntry) -> Result<bool>,
    ) -> Result<Vec<HistoryEntry>> {
        let mut annals = Annals::open(engine, &self.tree)?;
        let log = annals.log.clone();
        let through = self.before.map_or(Seq(u64::MAX), |before| Seq(before.0.saturating_sub(1)));
        let query = Query::stream(annals.stream.to_string()).through(through).newest_first();
        let mut rows = log.rows(query).peekable();
        if rows.peek().is_none() && self.before.is_none() {
            lookup::fetch(engine, &self.tree)?;
        }
        let mut entries = Vec::new();
        while self.newest.is_none_or(|newest| entries.len() < newest)
            && let Some(row) = rows.next().transpose()?
        {
            // The store notices a gap between two rows, but not that the oldest are missing.
            if rows.peek().is_none() && row.version != Version(1) {
                return Err(row.damage("events before it in its stream are missing").into());
            }
            let entry =
                if self.evidence { annals.with_evidence(&row) } else { annals.change(&row) };
            let Some(entry) = entry? else { continue };
            let is_by = |by| entry.player.as_ref().is_some_and(|player| player.is_like(by));
            if self.by.as_ref().is_none_or(is_by) && is_shown(&entry)? {
                entries.push(entry);
            }
        }
        entries.reverse();
        Ok(entries)
    }
}

/// Makes entries from the rows of one tree's stream, as of one moment.
struct Annals {
    log: Handle,
    stream: Stream,
    tree: Arc<Tree>,
    /// The summaries of the changes that were undone or redone. One may be a large import that was
    /// reversed many times.
    summaries: HashMap<Seq, String>,
}

impl Annals {
    fn open(engine: &Handle, name: &Name) -> Result<Self> {
        let stream = Stream::Tree(name.clone());
        let mut log = engine.pinned()?;
        let tree = log.current::<Tree>(&stream)?;
        Ok(Self { log, stream, tree, summaries: HashMap::new() })
    }

    fn event(&self, seq: Seq) -> Result<TreeEvent> {
        let row = self.log.rows(Query::all().after(seq - 1).through(seq)).next();
        let row = row.ok_or_else(|| Error::NotFound(format!("there is no event {seq}")))??;
        Ok(decode(&row)?.swap_remove(0))
    }

    /// The entry for a row, unless it is a round without a lesson.
    fn change(&mut self, row: &Row) -> Result<Option<HistoryEntry>> {
        let Some(mut entry) = HistoryEntry::of(row, decode(row)?.swap_remove(0)) else {
            return Ok(None);
        };
        entry.undone = self.tree.ledger.get(row.seq).is_some_and(|it| !it.is_in_force());
        if let Some(target) = entry.target {
            if !self.summaries.contains_key(&target) {
                self.summaries.insert(target, self.event(target)?.to_string());
            }
            entry.summary = format!("{}: {}", entry.summary, self.summaries[&target]);
        }
        Ok(Some(entry))
    }

    /// The entry for any row, with the answers that it added.
    fn with_evidence(&mut self, row: &Row) -> Result<Option<HistoryEntry>> {
        let event: TreeEvent = decode(row)?.swap_remove(0);
        let summary = event.to_string();
        let (game, thing, answers) = match event {
            TreeEvent::Played { game, thing, answers, .. } => (game, thing, answers),
            TreeEvent::Learned(lesson) | TreeEvent::LearnedByName { lesson, .. } => {
                let mut answers = lesson.answers;
                answers.push(Testimony(lesson.question, lesson.answer.into()));
                (lesson.game, Some(lesson.thing), answers)
            }
            TreeEvent::Disputed(it) => {
                (it.game, Some(it.thing), vec![Testimony(it.question, it.answer.into())])
            }
            _ => return self.change(row),
        };
        let entry = match self.change(row)? {
            Some(change) => change,
            None => HistoryEntry { summary, ..self.played(row, game)? },
        };
        Ok(Some(HistoryEntry { game: Some(game), thing, answers, ..entry }))
    }

    /// A round's own stream names its player, and `undo --by` may have taken its answers back.
    fn played(&mut self, row: &Row, game: GameId) -> Result<HistoryEntry> {
        let start = self.log.rows(Query::stream(game.to_string()).singly()).next().transpose()?;
        let start = start.as_ref().map(decode::<RoundEvent>).transpose()?;
        let player = start.and_then(|events| events[0].role().player().cloned());
        let evidence = self.log.current::<Evidence>(&self.stream)?;
        let undone = player.as_ref().is_some_and(|it| evidence.is_withdrawn_round(row.seq, it));
        let entry = HistoryEntry { change: "played", player, undone, ..HistoryEntry::default() };
        Ok(HistoryEntry { seq: row.seq, time: row.time_ms, ..entry })
    }
}
