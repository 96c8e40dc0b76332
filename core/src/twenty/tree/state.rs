//! A tree's stream, replayed.

use std::collections::HashSet;

use parlor_store::{Seq, Version};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Cleanup, Lesson, NodeId, Nodes, Origin, Piece, Surgery, TreeEvent,
    edit::{Edit, Fork, Rebuild, Retracted, Rewording},
    nodes::Source,
    shipped,
};
use crate::{
    Stream, Text,
    engine::{Event, Stamp, State, Violation, ensure},
    history::Ledger,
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
    pub(super) ledger: Ledger<Edit>,
}

/// A tree's size just after a change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Growth {
    /// The change.
    pub seq: Seq,
    /// Its time, in Unix milliseconds.
    pub time: i64,
    /// The leaves.
    pub things: usize,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// The change that planted the tree, unless it shipped.
    planted: Option<Seq>,
    has_tables: bool,
    /// What it shipped as being about.
    about: Option<Text>,
    /// What people have said that it is about, each with its change.
    descriptions: Vec<(Seq, Text)>,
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

impl Tree {
    /// The rounds played on the tree as it is now planted.
    pub(super) fn record(&self) -> Option<&Record> {
        self.record_in_force().map(|index| &self.records[index])
    }

    /// Whether it was grown from tables, which say far more than its paths do.
    pub(in crate::twenty) fn has_tables(&self) -> bool {
        self.record().is_some_and(|it| it.has_tables)
    }

    /// Whether it was grown from the deck that ships, so that the deck's other names hold for it.
    pub(in crate::twenty) fn is_from_deck(&self) -> bool {
        self.record().is_some_and(|it| it.has_tables && it.planted.is_none())
    }

    /// What its rounds ask the player to think of.
    pub(in crate::twenty) fn about(&self) -> String {
        let about = self.record().and_then(|record| {
            let described = record.descriptions.iter().rfind(|(seq, _)| self.has_in_force(*seq));
            described.map(|(_, about)| about).or(record.about.as_ref())
        });
        about.map_or("something", |about| about).to_owned()
    }

    fn record_in_force(&self) -> Option<usize> {
        let stands = |it: &Record| it.planted.is_none_or(|seq| self.has_in_force(seq));
        // A tree outlives the retraction of its planter, if others have taught it.
        let outlived = self.nodes.root().and(self.records.len().checked_sub(1));
        self.records.iter().rposition(stands).or(outlived)
    }

    fn count_round(&mut self, winner: Winner) {
        if let Some(index) = self.record_in_force() {
            self.records[index].rounds += 1;
            self.records[index].wins += u64::from(winner == Winner::Parlor);
        }
    }

    pub(super) fn has_in_force(&self, change: Seq) -> bool {
        self.ledger.in_force(change).is_some()
    }

    /// The question nodes whose evidence counts: those in the tree, and those out of it that did
    /// not leave with a removed thing or an undone change.
    pub(super) fn standing_questions(&self) -> impl Iterator<Item = NodeId> {
        let nodes = &self.nodes;
        let mut removed = HashSet::new();
        let mut retractions = Vec::new();
        for change in self.ledger.after(Seq(0)) {
            match &change.edit {
                Edit::Detach(fork) => _ = removed.insert(question_key(&nodes[fork.question].text)),
                Edit::Rebuild(rebuild) if rebuild.retracted.is_some() => retractions.push(rebuild),
                _ => {}
            }
        }
        let is_withdrawn = move |id: NodeId| {
            let origin = self.ledger.get(nodes[id].source.added);
            origin.is_some_and(|it| !it.is_in_force() && !matches!(it.edit, Edit::Replace { .. }))
                || retractions.iter().any(|it| it.withdraws(nodes, id))
                // A removed question may have had other nodes too.
                || (!removed.is_empty() && removed.contains(&question_key(&nodes[id].text)))
        };
        let questions = nodes.ever().filter(|(_, node)| node.is_question());
        questions.filter(move |(id, node)| node.in_tree || !is_withdrawn(*id)).map(|(id, _)| id)
    }

    /// Whether anything that evidence may speak of has been taken back.
    pub(super) fn has_withdrawals(&self) -> bool {
        self.ledger.changes().iter().any(|change| match &change.edit {
            Edit::Detach(_) => true,
            Edit::Describe => false,
            Edit::Rebuild(rebuild) if rebuild.retracted.is_some() => true,
            _ => !change.is_in_force(),
        })
    }

    fn replace(&mut self, outline: &Outline, source: Source) -> Edit {
        let old_root = self.nodes.root();
        Edit::Replace { old_root, root: self.nodes.add_outline(outline, source) }
    }

    fn expect_next(&self, id: NodeId) -> Result<(), Violation> {
        ensure(id == self.nodes.next_id(), "its nodes do not have the next ids")
    }

    fn ship(&mut self, at: Stamp, root: NodeId, outline: &Outline) -> Result<(), Violation> {
        ensure(at.version == Version(1), "a shipped tree comes first or not at all")?;
        self.expect_next(root)?;
        let source = self.nodes.taught(at.seq, None);
        self.replace(outline, source).set(&mut self.nodes, true);
        Ok(())
    }

    fn learn(&mut self, lesson: &Lesson, at: Seq) -> Result<Edit, Violation> {
        let Lesson { thing, question, answer, beside, leaf: sibling, node, .. } = lesson;
        self.expect_leaf(*sibling, beside)?;
        self.expect_next(*node)?;
        let source = self.nodes.taught(at, lesson.player.as_ref());
        let leaf = self.nodes.add_fork((question, *answer), thing, *sibling, source);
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
        edit.set(&mut self.nodes, true);
        self.ledger.record(at, edit);
    }

    fn rebuild(
        &mut self,
        at: Stamp,
        surgery: &Surgery,
        cleanup: Option<&Cleanup>,
    ) -> Result<(), Violation> {
        ensure(self.nodes.root().is_some(), "there is no tree to rebuild")?;
        let links = surgery.plan(&self.nodes)?;
        let retracted = cleanup.map(|cleanup| self.retracted_by(cleanup)).transpose()?;
        let pieces = surgery.grafts.iter().flat_map(|graft| &graft.pieces);
        let mut rebuilt = Vec::from_iter(pieces.filter_map(|piece| match *piece {
            Piece::Question(id) => Some(id),
            Piece::Branch(id) => self.nodes.get(id).is_none().then_some(id),
            _ => None,
        }));
        rebuilt.extend((surgery.first.0..).map(NodeId).take(surgery.new_nodes().count()));
        let rebuild = Box::new(Rebuild { links, rebuilt, retracted });
        for &change in rebuild.retracts() {
            self.ledger.reverse(change, at, false)?;
        }
        // Copies are made of the mended texts.
        rebuild.rewordings().iter().for_each(|it| self.nodes.reword(it.node, &it.to));
        surgery.add_nodes(&mut self.nodes, at.seq);
        self.make(at, Edit::Rebuild(rebuild));
        Ok(())
    }

    fn retracted_by(&self, cleanup: &Cleanup) -> Result<Retracted, Violation> {
        let Cleanup { retraction, wordings, withdrawn, .. } = cleanup;
        let can_go = |&seq: &Seq| match self.ledger.get(seq).map(|it| &it.edit) {
            Some(Edit::Reword(_)) => true,
            Some(Edit::Rebuild(rebuild)) if rebuild.retracted.is_some() => false,
            _ => self.has_in_force(seq),
        };
        let all = &retraction.changes;
        let is_sound = all.is_sorted_by(|one, next| one < next) && all.iter().all(can_go);
        ensure(is_sound, "it takes back something that is not in force")?;
        let (changes, old_rewordings) = all.iter().partition(|&&seq| self.has_in_force(seq));
        let mut named = wordings.iter().map(|(id, _)| id).chain(withdrawn);
        ensure(named.all(|&id| self.nodes.had(id)), "it names a node that the tree never had")?;
        let rewording = |(node, to): &(NodeId, Text)| Rewording {
            node: *node,
            from: self.nodes[*node].text.clone(),
            to: to.clone(),
        };
        let rewordings = wordings.iter().map(rewording).collect();
        Ok(Retracted { changes, old_rewordings, rewordings, withdrawn: withdrawn.clone() })
    }

    fn reverse(&mut self, at: Stamp, seq: Seq, is_redo: bool) -> Result<(), Violation> {
        let change = self.ledger.get(seq).filter(|it| it.is_in_force() != is_redo);
        let change = change.ok_or(Violation(match is_redo {
            true => "it redoes something that is not undone",
            false => "it undoes something that is not in force",
        }))?;
        ensure(self.obstacle_to(seq).is_none(), "another change is in the way")?;
        if let Edit::Attach(fork) = change.edit
            && is_redo
            && !self.ledger.is_just_undone(seq)
            && let Some(sibling) = self.place_for_lesson(change, &fork)
        {
            self.nodes.set_sibling(fork.leaf, sibling);
        }
        let edit = if is_redo { self.ledger.redo(seq, at) } else { self.ledger.undo(seq, at) }?;
        edit.set(&mut self.nodes, is_redo);
        let Edit::Rebuild(rebuild) = edit else { return Ok(()) };
        let mut retracted = rebuild.retracts().to_vec().into_iter();
        retracted.try_for_each(|change| self.ledger.reverse(change, at, !is_redo).map(drop))
    }
}

impl State for Tree {
    type Event = TreeEvent;

    const LAYOUT: Option<&'static str> = Some("tree 5");

    fn apply(&mut self, at: Stamp, event: &TreeEvent) -> Result<(), Violation> {
        match event {
            TreeEvent::Rebalanced { .. } if self.nodes.root().is_none() => {
                return Err(Violation("there is no tree to rebalance"));
            }
            TreeEvent::Planted { origin: Origin::Shipped, root, outline, .. } => {
                self.ship(at, *root, outline)?;
            }
            TreeEvent::ShippedDeck { outline, .. } => self.ship(at, NodeId(1), outline)?,
            TreeEvent::Described { about, .. } => {
                let index =
                    self.record_in_force().ok_or(Violation("there is no tree to describe"))?;
                self.records[index].descriptions.push((at.seq, about.clone()));
                self.make(at, Edit::Describe);
            }
            TreeEvent::Planted { root, outline, .. }
            | TreeEvent::Rebalanced { root, outline, .. } => {
                self.expect_next(*root)?;
                let source = match event {
                    TreeEvent::Planted { player, .. } => self.nodes.taught(at.seq, player.as_ref()),
                    _ => Source::derived(at.seq),
                };
                let edit = self.replace(outline, source);
                self.make(at, edit);
            }
            TreeEvent::Regrown { surgery, .. } => self.rebuild(at, surgery, None)?,
            TreeEvent::Merged(merger) => self.rebuild(at, &merger.surgery, None)?,
            TreeEvent::Retracted(cleanup) => self.rebuild(at, &cleanup.surgery, Some(cleanup))?,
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
                let node = *node;
                let from = from.clone();
                let to = to.clone();
                self.make(at, Edit::Reword(Rewording { node, from, to }));
            }
            TreeEvent::Removed { node, thing, .. } => self.make(at, self.remove(*node, thing)?),
            TreeEvent::Undone(reversal) => self.reverse(at, reversal.change, false)?,
            TreeEvent::Redone(reversal) => self.reverse(at, reversal.change, true)?,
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
