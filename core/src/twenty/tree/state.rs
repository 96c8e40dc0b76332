//! A tree's stream, replayed.

use std::collections::HashSet;

use parlor_store::{Seq, Version};
use serde::{Deserialize, Serialize};

use super::{Growth, Lesson, NodeId, Nodes, Origin, TreeEvent, shipped};
use crate::{
    Stream, Text,
    engine::{Event, Ledger, Stamp, State, Violation, ensure},
    twenty::{Outline, Winner, wording::question_key},
};

/// A tree's shape and its record. Its evidence is a state of its own, which a classic round never loads.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Tree {
    pub(in crate::twenty) nodes: Nodes,
    /// One for each planting, since a tree that is replaced takes its record with it.
    records: Vec<Record>,
    pub(super) growth: Vec<Growth>,
    /// The last change, undo or redo.
    pub(super) last_change: Seq,
    /// The last event that could alter the evidence, other than the copy of what ships.
    pub(in crate::twenty) last_event: Seq,
    ledger: Ledger<Edit>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// The change that planted the tree, unless it shipped.
    planted: Option<Seq>,
    has_tables: bool,
    about: Option<Text>,
    pub rounds: u64,
    pub wins: u64,
}

impl Record {
    fn started_by(event: &TreeEvent, seq: Seq) -> Option<Self> {
        let (has_tables, about) = match event {
            // The one tree that 0.1.0 shipped with a table was `animals`.
            TreeEvent::Planted { origin: Origin::Shipped, tables, .. } if !tables.is_empty() => {
                (true, Text::new("an animal").ok())
            }
            TreeEvent::Planted { tables, .. } => (!tables.is_empty(), None),
            TreeEvent::ShippedDeck { about, .. } => (true, Some(about.clone())),
            _ => return None,
        };
        let planted = Some(seq).filter(|_| !event.is_shipped());
        Some(Self { planted, has_tables, about, ..Self::default() })
    }
}

/// A change to the nodes, which can be made in both directions.
#[derive(Debug, Clone, Serialize, Deserialize)]
enum Edit {
    Replace { old_root: Option<NodeId>, root: NodeId },
    Attach(Fork),
    Detach(Fork),
    Reword { node: NodeId, from: Text, to: Text },
}

/// A leaf with its question, and the sibling that it had when the change was made.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Fork {
    leaf: NodeId,
    question: NodeId,
    sibling: NodeId,
}

impl Edit {
    fn make(&self, nodes: &mut Nodes) {
        match self {
            Self::Replace { root, .. } => nodes.set_root(Some(*root)),
            Self::Attach(fork) => nodes.attach(fork.leaf),
            Self::Detach(fork) => nodes.detach(fork.leaf),
            Self::Reword { node, to, .. } => nodes.reword(*node, to),
        }
    }

    fn unmake(&self, nodes: &mut Nodes) {
        match self {
            Self::Replace { old_root, .. } => nodes.set_root(*old_root),
            Self::Attach(fork) => nodes.detach(fork.leaf),
            Self::Detach(fork) => nodes.attach(fork.leaf),
            Self::Reword { node, from, .. } => nodes.reword(*node, from),
        }
    }

    fn touches(&self, id: NodeId) -> bool {
        match self {
            Self::Replace { .. } => true,
            Self::Attach(fork) | Self::Detach(fork) => {
                [fork.leaf, fork.question, fork.sibling].contains(&id)
            }
            Self::Reword { node, .. } => *node == id,
        }
    }
}

impl Tree {
    /// The rounds played on the tree as it is now planted.
    pub(super) fn record(&self) -> Record {
        self.record_in_force().map(|index| self.records[index].clone()).unwrap_or_default()
    }

    /// Whether it was grown from tables, which say far more than its paths do.
    pub(in crate::twenty) fn has_tables(&self) -> bool {
        self.record().has_tables
    }

    /// Whether it was grown from the deck that ships, so that the deck's other names hold for it.
    pub(in crate::twenty) fn is_from_deck(&self) -> bool {
        self.has_tables() && self.record().planted.is_none()
    }

    /// What its rounds ask the player to think of.
    pub(in crate::twenty) fn about(&self) -> String {
        self.record().about.as_deref().unwrap_or("something").to_owned()
    }

    fn record_in_force(&self) -> Option<usize> {
        self.records.iter().rposition(|it| it.planted.is_none_or(|seq| self.has_in_force(seq)))
    }

    fn count_round(&mut self, winner: Winner) {
        if let Some(index) = self.record_in_force() {
            self.records[index].rounds += 1;
            self.records[index].wins += u64::from(winner == Winner::Parlor);
        }
    }

    /// The questions that left the tree with a removed thing or an undone lesson.
    pub(super) fn withdrawn_questions(&self) -> HashSet<NodeId> {
        let (mut withdrawn, mut removed) = (HashSet::new(), HashSet::new());
        for change in self.ledger.changes() {
            match (&change.edit, change.undone) {
                (Edit::Attach(fork), true) => withdrawn.insert(fork.question),
                (Edit::Detach(fork), false) => {
                    removed.insert(question_key(&self.nodes[fork.question].text))
                }
                _ => false,
            };
        }
        // A removed question also has the nodes that it had before a rebalancing.
        let gone = self.nodes.ever().filter(|(_, node)| !node.in_tree && !removed.is_empty());
        let gone = gone.filter(|(_, node)| removed.contains(&question_key(&node.text)));
        withdrawn.extend(gone.map(|(id, _)| id));
        withdrawn
    }

    /// Whether anything that evidence may speak of has been taken back.
    pub(super) fn has_withdrawals(&self) -> bool {
        let mut changes = self.ledger.changes().iter();
        changes.any(|change| change.undone || matches!(change.edit, Edit::Detach(_)))
    }

    fn replace(&mut self, root: NodeId, outline: &Outline, at: Seq) -> Result<Edit, Violation> {
        ensure(root == self.nodes.next_id(), "its nodes do not have the next ids")?;
        Ok(Edit::Replace { old_root: self.nodes.root(), root: self.nodes.add_outline(outline, at) })
    }

    fn ship(&mut self, at: Stamp, root: NodeId, outline: &Outline) -> Result<(), Violation> {
        ensure(at.version == Version(1), "a shipped tree comes first or not at all")?;
        self.replace(root, outline, at.seq)?.make(&mut self.nodes);
        Ok(())
    }

    fn learn(&mut self, lesson: &Lesson, at: Seq) -> Result<Edit, Violation> {
        let Lesson { thing, question, answer, beside, leaf: sibling, node, .. } = lesson;
        self.expect_leaf(*sibling, beside)?;
        ensure(*node == self.nodes.next_id(), "its nodes do not have the next ids")?;
        let leaf = self.nodes.add_fork((question, *answer), thing, *sibling, at);
        self.count_round(Winner::Player);
        Ok(Edit::Attach(Fork { leaf, question: *node, sibling: *sibling }))
    }

    fn remove(&self, leaf: NodeId, thing: &Text) -> Result<Edit, Violation> {
        self.expect_leaf(leaf, thing)?;
        let fork = self.nodes.fork_of(leaf).ok_or(Violation("it removes the only thing"))?;
        Ok(Edit::Detach(Fork { leaf, question: fork.0, sibling: fork.1 }))
    }

    fn expect_leaf(&self, id: NodeId, thing: &Text) -> Result<(), Violation> {
        let leaf = self.nodes.get(id).filter(|node| !node.is_question() && node.text == *thing);
        ensure(leaf.is_some(), "the tree has no such leaf")
    }

    fn make(&mut self, at: Stamp, edit: Edit) {
        edit.make(&mut self.nodes);
        self.ledger.record(at, edit);
    }
}

impl State for Tree {
    type Event = TreeEvent;

    const LAYOUT: Option<&'static str> = Some("tree 3");

    fn apply(&mut self, at: Stamp, event: &TreeEvent) -> Result<(), Violation> {
        match event {
            TreeEvent::Rebalanced { .. } if self.nodes.root().is_none() => {
                return Err(Violation("there is no tree to rebalance"));
            }
            TreeEvent::Planted { origin: Origin::Shipped, root, outline, .. } => {
                self.ship(at, *root, outline)?;
            }
            TreeEvent::ShippedDeck { outline, .. } => self.ship(at, NodeId(1), outline)?,
            TreeEvent::Described(about) => {
                let index =
                    self.record_in_force().ok_or(Violation("there is no tree to describe"))?;
                self.records[index].about = Some(about.clone());
                return Ok(());
            }
            TreeEvent::Planted { root, outline, .. }
            | TreeEvent::Rebalanced { root, outline, .. } => {
                let edit = self.replace(*root, outline, at.seq)?;
                self.make(at, edit);
            }
            TreeEvent::Learned(lesson) => {
                let edit = self.learn(lesson, at.seq)?;
                self.make(at, edit);
            }
            TreeEvent::Played { winner, .. } => {
                ensure(self.nodes.root().is_some(), "there is no tree to play")?;
                self.count_round(*winner);
                self.last_event = at.seq;
                return Ok(());
            }
            TreeEvent::Reworded { node, from, to, .. } => {
                let is_so = self.nodes.get(*node).is_some_and(|node| node.text == *from);
                ensure(is_so, "the tree has no such node")?;
                self.make(at, Edit::Reword { node: *node, from: from.clone(), to: to.clone() });
            }
            TreeEvent::Removed { node, thing, .. } => self.make(at, self.remove(*node, thing)?),
            TreeEvent::Undone(reversal) => {
                ensure(
                    self.change_built_on(reversal.change).is_none(),
                    "a later change is in the way",
                )?;
                self.ledger.undo(reversal.change)?.unmake(&mut self.nodes);
            }
            TreeEvent::Redone(reversal) => self.ledger.redo(reversal.change)?.make(&mut self.nodes),
        }
        self.records.extend(Record::started_by(event, at.seq));
        if !event.is_shipped() {
            self.last_change = at.seq;
            self.last_event = at.seq;
        }
        let things = self.nodes.things();
        if self.growth.last().is_none_or(|last| last.things != things) {
            self.growth.push(Growth { seq: at.seq, time: at.time_ms, things });
        }
        Ok(())
    }

    fn shipped(stream: &Stream) -> Option<TreeEvent> {
        shipped::planting(stream)
    }

    fn save(&self) -> Option<Vec<u8>> {
        postcard::to_stdvec(self).ok()
    }

    fn restore(snapshot: &[u8]) -> Option<Self> {
        postcard::from_bytes(snapshot).ok()
    }
}

impl Tree {
    pub(super) fn has_in_force(&self, change: Seq) -> bool {
        self.ledger.in_force(change).is_some()
    }

    pub(super) fn change_built_on(&self, change: Seq) -> Option<Seq> {
        let mut later = self.ledger.after(change).rev().peekable();
        later.peek()?;
        let obstacle = match &self.ledger.in_force(change)?.edit {
            Edit::Replace { .. } => later.next(),
            Edit::Attach(fork) => {
                later.find(|next| next.edit.touches(fork.leaf) || next.edit.touches(fork.question))
            }
            Edit::Reword { node, .. } => later.find(|next| match next.edit {
                Edit::Attach(_) | Edit::Detach(_) => false,
                Edit::Replace { .. } | Edit::Reword { .. } => next.edit.touches(*node),
            }),
            Edit::Detach(Fork { sibling, .. }) => {
                // Things learned below the sibling since were never asked the removed question.
                let below: HashSet<_> = self.nodes.walk(Some(*sibling)).map(|(id, _)| id).collect();
                later.find(|next| match next.edit {
                    Edit::Attach(fork) => below.contains(&fork.leaf) || fork.sibling == *sibling,
                    Edit::Replace { .. } | Edit::Detach(_) => next.edit.touches(*sibling),
                    Edit::Reword { .. } => false,
                })
            }
        };
        obstacle.map(|change| change.seq)
    }
}
