//! A tree's stream, replayed into its nodes, its record of rounds and its ledger of changes.
//!
//! `apply` checks only that the links make a tree. Whether a change is wise is for the commands to
//! decide, so that their rules can change while old logs go on replaying.

use parlor_store::{Seq, Version};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Lesson, NodeId, Nodes, Origin, Surgery, TreeEvent,
    edit::{Edit, Fork, Rewording},
    legacy,
    nodes::Provenance,
    shipped,
};
use crate::{
    Stream, Text,
    engine::{Event, Stamp, State, Violation, ensure},
    history::{Direction, Ledger, LedgerEntry},
    twenty::{Outline, Winner},
};

/// A tree's shape and its record. Its evidence is a state of its own, which a classic round never loads.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Tree {
    pub(in crate::twenty) nodes: Nodes,
    /// One each time the whole tree was made or replaced, since its rounds and description go with
    /// it.
    records: Vec<Record>,
    pub(super) growth: Vec<Growth>,
    /// The last change, undo or redo.
    pub(super) last_change: Seq,
    /// The last event that could alter the evidence, not counting the copying of a shipped tree.
    pub(in crate::twenty) last_event: Seq,
    /// The number of things in the largest deck that it has had. An undone upgrade counts too, so
    /// that it does not come straight back.
    pub(super) largest_deck: usize,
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

/// What is known of a planted tree apart from its nodes.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// The change that planted the tree, unless it shipped.
    planted: Option<Seq>,
    has_tables: bool,
    /// What follows "Think of", if it shipped with that.
    about: Option<Text>,
    /// The descriptions that people have given since, each with the event that set it.
    descriptions: Vec<(Seq, Text)>,
    pub rounds: u64,
    pub wins: u64,
}

impl Record {
    /// The events that described the tree, oldest first.
    fn openings(&self) -> impl DoubleEndedIterator<Item = Seq> {
        self.descriptions.iter().map(|(seq, _)| *seq)
    }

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
    /// The rounds and description of the tree since it was last made or replaced.
    pub(super) fn record(&self) -> Option<&Record> {
        self.record_in_force().map(|index| &self.records[index])
    }

    /// Whether it was grown from tables, which say far more than its paths do.
    pub(in crate::twenty) fn has_tables(&self) -> bool {
        self.record().is_some_and(|it| it.has_tables)
    }

    /// Whether the tree was grown from parlor's built-in table, so that the table's synonyms apply.
    pub(in crate::twenty) fn is_from_deck(&self) -> bool {
        self.record().is_some_and(|it| it.has_tables && it.planted.is_none())
    }

    /// What its rounds ask the player to think of.
    pub(crate) fn about(&self) -> String {
        let about = self.record().and_then(|record| {
            let described =
                record.descriptions.iter().rfind(|(seq, _)| self.ledger.is_in_force(*seq));
            described.map(|(_, about)| about).or(record.about.as_ref())
        });
        about.map_or("something", |about| about).to_owned()
    }

    /// Whether this change set what rounds open with, and that is no longer the opening.
    pub(super) fn is_past_opening(&self, change: Seq) -> bool {
        let present =
            self.record().and_then(|it| it.openings().rfind(|&seq| self.ledger.is_in_force(seq)));
        present != Some(change)
            && self.records.iter().flat_map(Record::openings).any(|seq| seq == change)
    }

    fn record_in_force(&self) -> Option<usize> {
        let stands = |it: &Record| it.planted.is_none_or(|seq| self.ledger.is_in_force(seq));
        // If the tree's making is undone but others' lessons keep it alive, the last record is
        // used.
        let outlived = self.nodes.root().and(self.records.len().checked_sub(1));
        self.records.iter().rposition(stands).or(outlived)
    }

    fn count_round(&mut self, winner: Winner) {
        if let Some(index) = self.record_in_force() {
            self.records[index].rounds += 1;
            self.records[index].wins += u64::from(winner == Winner::Parlor);
        }
    }

    /// The removals in force, each with its event.
    pub(super) fn removals(&self) -> impl Iterator<Item = (Seq, &Fork)> {
        self.ledger.after(Seq(0)).filter_map(|change| match &change.edit {
            Edit::Detach(fork) => Some((change.seq, fork)),
            _ => None,
        })
    }

    /// All rewordings, in force or not, oldest first.
    pub(super) fn rewordings(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&LedgerEntry<Edit>, &Rewording)> {
        self.ledger.entries().iter().filter_map(|change| match &change.edit {
            Edit::Reword(rewording) => Some((change, rewording)),
            _ => None,
        })
    }

    fn replace(&mut self, outline: &Outline, source: Provenance) -> Edit {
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
        self.replace(outline, source).run(&mut self.nodes, Direction::Redo)
    }

    /// Adds the lesson's thing, on one side of a question that takes the place of the lesson's node.
    fn learn(&mut self, lesson: &Lesson, fork: (&Text, bool), at: Seq) -> Result<Edit, Violation> {
        let Lesson { thing, leaf: sibling, node, .. } = lesson;
        self.expect_next(*node)?;
        let source = self.nodes.taught(at, lesson.player.as_ref());
        let leaf = self.nodes.add_fork(fork, thing, *sibling, source);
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

    fn make(&mut self, at: Stamp, edit: Edit) -> Result<(), Violation> {
        edit.run(&mut self.nodes, Direction::Redo)?;
        self.ledger.record(at, edit);
        Ok(())
    }

    /// Checks a surgery and its new texts, and gives the edit that they make. It changes nothing.
    fn rebuilding(
        &self,
        surgery: &Surgery,
        wordings: &[(NodeId, Text)],
    ) -> Result<Edit, Violation> {
        let links = surgery.plan(&self.nodes)?;
        let are_known = wordings.iter().all(|&(id, _)| self.nodes.had(id));
        ensure(are_known, "it names a node that the tree never had")?;
        let rewording = |(node, to): &(NodeId, Text)| Rewording {
            node: *node,
            from: self.nodes[*node].text.clone(),
            to: to.clone(),
        };
        Ok(Edit::Rebuild(Box::new(links), wordings.iter().map(rewording).collect()))
    }

    /// Carries out a surgery. `account` enters it in the ledger, and can still fail it.
    fn rebuild(
        &mut self,
        at: Stamp,
        surgery: &Surgery,
        wordings: &[(NodeId, Text)],
        account: impl FnOnce(&mut Ledger<Edit>, Edit) -> Result<(), Violation>,
    ) -> Result<(), Violation> {
        let edit = self.rebuilding(surgery, wordings)?;
        account(&mut self.ledger, edit.clone())?;
        // The texts change first, since a new node may be a copy of a reworded one.
        wordings.iter().for_each(|(id, text)| self.nodes.reword(*id, text));
        surgery.add_nodes(&mut self.nodes, at.seq);
        edit.run(&mut self.nodes, Direction::Redo)
    }

    fn reshape(&mut self, at: Stamp, surgery: &Surgery) -> Result<(), Violation> {
        self.rebuild(at, surgery, &[], |ledger, edit| {
            ledger.record(at, edit);
            Ok(())
        })
    }

    fn reverse(&mut self, at: Stamp, direction: Direction, seq: Seq) -> Result<(), Violation> {
        let change = self.ledger.reversible(direction, seq)?;
        if let (Edit::Attach(fork), Direction::Redo) = (&change.edit, direction)
            && !self.ledger.are_in_turn(direction, &[seq])
            && let Some(sibling) = legacy::place_for_lesson(&self.nodes, &self.ledger, change, fork)
        {
            self.nodes.set_sibling(fork.leaf, sibling);
        }
        change.edit.run(&mut self.nodes, direction)?;
        self.ledger.reverse(at, direction, seq)
    }
}

impl State for Tree {
    type Event = TreeEvent;

    const LAYOUT: Option<&'static str> = Some("tree 7");

    fn apply(&mut self, at: Stamp, event: &TreeEvent) -> Result<(), Violation> {
        match event {
            TreeEvent::Rebalanced { .. }
            | TreeEvent::Regrown { .. }
            | TreeEvent::Merged(_)
            | TreeEvent::Upgraded(_)
                if self.nodes.root().is_none() =>
            {
                return Err(Violation("there is no tree to rebuild"));
            }
            TreeEvent::Planted { origin: Origin::Shipped, root, outline, .. } => {
                self.ship(at, *root, outline)?;
            }
            TreeEvent::ShippedDeck { outline, tables, .. } => {
                self.ship(at, NodeId(1), outline)?;
                self.largest_deck = tables.things().len();
            }
            TreeEvent::Upgraded(upgrade) => {
                self.reshape(at, &upgrade.surgery)?;
                self.largest_deck = self.largest_deck.max(upgrade.tables.things().len());
            }
            TreeEvent::Described { about, .. } => {
                let index =
                    self.record_in_force().ok_or(Violation("there is no tree to describe"))?;
                self.records[index].descriptions.push((at.seq, about.clone()));
                self.make(at, Edit::Note)?;
            }
            TreeEvent::Planted { root, outline, .. }
            | TreeEvent::Rebalanced { root, outline, .. } => {
                self.expect_next(*root)?;
                let source = match event {
                    TreeEvent::Planted { player, .. } => self.nodes.taught(at.seq, player.as_ref()),
                    _ => Provenance::derived(at.seq),
                };
                let edit = self.replace(outline, source);
                self.make(at, edit)?;
            }
            TreeEvent::Regrown { surgery, .. } => self.reshape(at, surgery)?,
            TreeEvent::Merged(merger) => self.reshape(at, &merger.surgery)?,
            TreeEvent::Retracted(it) => {
                self.rebuild(at, &it.surgery, &it.wordings, |ledger, edit| {
                    ledger.retract(at, edit, &it.retraction)
                })?
            }
            TreeEvent::Reverted(it) => {
                self.rebuild(at, &it.surgery, &it.wordings, |ledger, _| {
                    ledger.revert(at, it.direction, &it.changes)
                })?
            }
            TreeEvent::Disputed(_) => {
                ensure(self.nodes.root().is_some(), "there is no tree to dispute")?;
                self.make(at, Edit::Note)?;
            }
            TreeEvent::Learned(lesson) => {
                self.expect_leaf(lesson.leaf, &lesson.beside)?;
                let edit = self.learn(lesson, (&lesson.question, lesson.answer), at.seq)?;
                self.make(at, edit)?;
            }
            TreeEvent::LearnedByName { asking, lesson } => {
                ensure(self.nodes.get(lesson.leaf).is_some(), "the tree has no such node")?;
                let edit = self.learn(lesson, (asking, true), at.seq)?;
                self.make(at, edit)?;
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
                let rewording = Rewording { node: *node, from: from.clone(), to: to.clone() };
                self.make(at, Edit::Reword(rewording))?;
            }
            TreeEvent::Removed { node, thing, .. } => self.make(at, self.remove(*node, thing)?)?,
            TreeEvent::Undone(reversal) => self.reverse(at, Direction::Undo, reversal.change)?,
            TreeEvent::Redone(reversal) => self.reverse(at, Direction::Redo, reversal.change)?,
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
