//! Replaying a tree's stream for what it says about things, and choosing the part that counts.

use std::collections::{BTreeMap, HashSet};

use parlor_store::Seq;
use serde::{Deserialize, Serialize};

use super::{
    rewordings::{Move, Rewordings},
    shares::{Share, Texts, Vote, VotesByCell},
};
use crate::{
    Name, Stream, Text,
    engine::{Event, Stamp, State, Violation},
    history::{Direction, Ledger},
    twenty::{Lesson, Merger, Objection, Outline, PackedTables, Table, TreeEvent, tree::shipped},
};

/// All that anyone has said about the things of a tree.
///
/// It grows with what is known and with the changes made, not with the rounds played.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Evidence {
    ledger: Ledger<()>,
    /// The things and questions that all the votes here refer to by index.
    pub(crate) texts: Texts,
    plantings: BTreeMap<Seq, Planting>,
    /// The newer decks that have taken the place of the shipped one.
    upgrades: BTreeMap<Seq, PackedTables>,
    /// The answers that each lesson and merge brought, kept apart so that each can be undone.
    shares: BTreeMap<Seq, Vec<Share>>,
    /// Who made each merge, if they said.
    merges: BTreeMap<Seq, Option<Name>>,
    moves: BTreeMap<Seq, Move>,
    /// Each period by the event that began it.
    periods: BTreeMap<Seq, Period>,
    /// For each retraction (`undo --by`), the player's answers that it takes out of `periods`, in
    /// batches keyed by the event of their first round.
    withdrawals: BTreeMap<Seq, BTreeMap<Seq, Vec<Vote>>>,
}

/// A whole tree as it was shipped, created or imported.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Planting {
    pub player: Option<Name>,
    pub outline: Outline,
    pub tables: Vec<Table>,
    pub packed: Option<PackedTables>,
}

/// A time in which the tree was neither replaced nor reworded, so that its rounds can be added up.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Period {
    /// The event that created or imported the tree that the rounds were played on. `None` if all
    /// such events were undone.
    planting: Option<Seq>,
    votes: VotesByCell,
}

impl Evidence {
    /// The newest whole tree that was shipped, created or imported and not undone, with its event.
    pub(crate) fn planting(&self) -> Option<(Seq, &Planting)> {
        self.plantings_in_force().next_back().map(|seq| (seq, &self.plantings[&seq]))
    }

    pub(crate) fn plantings_in_force(&self) -> impl DoubleEndedIterator<Item = Seq> {
        // Copying a shipped tree does not count as a change, so the ledger has no entry for it.
        let is_in_force = |&seq: &Seq| self.ledger.get(seq).is_none_or(|it| it.is_in_force());
        self.plantings.keys().copied().filter(is_in_force)
    }

    /// The event of [`Self::planting`], or 0. What came before it belongs to a replaced tree.
    pub(crate) fn planted(&self) -> Seq {
        self.planting().map(|(seq, _)| seq).unwrap_or_default()
    }

    /// The deck that counts, if any: that of the newest upgrade in force, or else the planting's.
    pub(crate) fn deck(&self) -> Option<&PackedTables> {
        let (planted, planting) = self.planting()?;
        let upgrade =
            self.upgrades.range(planted..).rfind(|(seq, _)| self.ledger.is_in_force(**seq));
        upgrade.map(|(_, tables)| tables).or(planting.packed.as_ref())
    }

    /// What each lesson and merge brought, by player and oldest first, leaving out what is undone
    /// or belongs to a replaced tree.
    pub(crate) fn shares(&self) -> impl Iterator<Item = (Seq, &Share)> {
        let changes = self.shares.range(self.planted()..);
        let changes = changes.filter(|(seq, _)| self.ledger.is_in_force(**seq));
        let shares = changes.flat_map(|(&seq, shares)| shares.iter().map(move |it| (seq, it)));
        shares.filter(|(seq, share)| !self.is_withdrawn_from_merge(*seq, share.player.as_ref()))
    }

    /// Whether `change` is someone else's merge that brought in this player's work, and that work has
    /// since been retracted. The rest of the merge stays in force.
    pub(super) fn is_withdrawn_from_merge(&self, change: Seq, player: Option<&Name>) -> bool {
        let Some((player, merger)) = player.zip(self.merges.get(&change)) else { return false };
        !merger.as_ref().is_some_and(|merger| merger.is_like(player))
            && self.ledger.retractions_of(player, change).next().is_some()
    }

    /// Whether this player's round, which ended with event `round`, has been retracted.
    pub(crate) fn is_withdrawn_round(&self, round: Seq, player: &Name) -> bool {
        let mut later = self.ledger.retractions_of(player, round);
        later.any(|seq| self.withdrawals[&seq].range(..=round).next().is_some())
    }

    /// The event that began the period in which event `seq` lies.
    pub(crate) fn period_of(&self, seq: Seq) -> Seq {
        self.periods.range(..=seq).next_back().map(|(&start, _)| start).unwrap_or_default()
    }

    /// Whether the rounds of a period count. They do not if their tree was replaced or undone.
    pub(crate) fn counts(&self, period: Seq) -> bool {
        match self.periods.get(&period).and_then(|it| it.planting) {
            Some(planting) => planting >= self.planted() && !self.is_undone(planting),
            None => period >= self.planted(),
        }
    }

    /// The votes of the rounds that count, by period.
    pub(super) fn rounds(&self) -> Vec<(Seq, Vec<Vote>)> {
        // Two retractions of one player can list the same rounds. The later one then lists more.
        let in_force = self.withdrawals.iter().filter(|(seq, _)| self.ledger.is_in_force(**seq));
        let withdrawn = BTreeMap::from_iter(in_force.flat_map(|(_, rounds)| rounds));
        let mut withdrawn = withdrawn.into_iter().peekable();
        let mut to_subtract = Vec::new();
        let mut rounds = Vec::new();
        for (&start, period) in &self.periods {
            while let Some((_, votes)) = withdrawn.next_if(|it| self.period_of(*it.0) <= start) {
                to_subtract.extend(votes);
            }
            let mut votes = period.votes.clone();
            // Release 0.2.0 added up over longer periods, so what is left over goes to the next.
            to_subtract = votes.subtract(to_subtract);
            if self.counts(start) {
                rounds.push((start, votes.votes().collect()));
            }
        }
        rounds
    }

    /// The tree's rewordings. `in_use` gives its present texts, as `thing_key` normalises them.
    pub(crate) fn rewordings(&self, in_use: impl FnOnce() -> HashSet<String>) -> Rewordings<'_> {
        Rewordings::new(&self.moves, &self.ledger, in_use)
    }

    /// The questions that need no node to be known: those of the planted tables and of merged trees.
    pub(crate) fn headings(&self) -> Vec<Text> {
        let rewordings = self.rewordings(HashSet::new);
        let mut headings = Vec::new();
        if let Some((seq, planting)) = self.planting() {
            let packed = self.deck().into_iter().flat_map(|it| it.questions());
            let plain = planting.tables.iter().flat_map(|it| &it.questions);
            let wording = rewordings.since(seq);
            headings.extend(packed.chain(plain).map(|text| wording.of(text)));
        }
        for (seq, share) in self.shares().filter(|(_, share)| !share.questions.is_empty()) {
            let wording = rewordings.since(seq);
            headings.extend(share.questions.iter().map(|&index| wording.of(&self.texts[index])));
        }
        headings
    }

    /// Whether this player has already had their one vote against an answer, even if it was undone.
    pub(in crate::twenty) fn has_objection(&self, objection: &Objection) -> bool {
        let Objection { thing, question, player, .. } = objection;
        self.shares.values().flatten().any(|share| {
            let [Vote(about, asked, ..)] = &share.votes[..] else { return false };
            share.player == *player
                && (&self.texts[*about], &self.texts[*asked]) == (thing, question)
        })
    }

    /// Whether the tree that event `planting` made was undone. Taking it back with `undo --by` does
    /// not count, since other players' rounds on it stay.
    fn is_undone(&self, planting: Seq) -> bool {
        self.ledger.get(planting).is_some_and(|it| !it.is_in_force() && !it.is_retracted())
    }

    fn share_of(&mut self, lesson: &Lesson) -> Share {
        let mut votes = VotesByCell::default();
        votes.add(self.texts.lesson_votes(lesson));
        let votes = votes.votes().collect();
        Share { player: lesson.player.clone(), lessons: 1, rounds: 1, questions: Vec::new(), votes }
    }

    fn shares_of(&mut self, Merger { texts, shares, .. }: &Merger) -> Vec<Share> {
        let adopted = |share: &Share| {
            let questions = share.questions.iter().filter_map(|&index| texts.get(index as usize));
            let questions = questions.map(|text| self.texts.index_of(text)).collect();
            let votes = self.texts.adopt(texts, &share.votes);
            Share { player: share.player.clone(), questions, votes, ..*share }
        };
        shares.iter().map(adopted).collect()
    }

    /// Stores the tables, answers and rewordings that `event` brings.
    fn hear(&mut self, seq: Seq, event: &TreeEvent) {
        let mut plant = |outline: &Outline, tables, packed| {
            let player = event.player().cloned();
            self.plantings
                .insert(seq, Planting { player, outline: outline.clone(), tables, packed });
        };
        match event {
            TreeEvent::Planted { outline, tables, .. } => plant(outline, tables.clone(), None),
            TreeEvent::ShippedDeck { outline, tables, .. } => {
                plant(outline, Vec::new(), Some(tables.clone()));
            }
            TreeEvent::Upgraded(upgrade) => _ = self.upgrades.insert(seq, upgrade.tables.clone()),
            TreeEvent::Learned(lesson) => {
                let share = self.share_of(lesson);
                self.shares.insert(seq, vec![share]);
            }
            TreeEvent::LearnedByName { lesson, .. } => {
                // No node asks the lesson's question, so the share must list it for it to be kept.
                let questions = vec![self.texts.index_of(&lesson.question)];
                let share = Share { questions, ..self.share_of(lesson) };
                self.shares.insert(seq, vec![share]);
            }
            TreeEvent::Disputed(it) => {
                let votes = vec![self.texts.vote(&it.thing, &it.question, it.answer.into())];
                let player = it.player.clone();
                let share = Share { player, lessons: 0, rounds: 0, questions: Vec::new(), votes };
                self.shares.insert(seq, vec![share]);
            }
            TreeEvent::Merged(merger) => {
                let shares = self.shares_of(merger);
                self.shares.insert(seq, shares);
                self.merges.insert(seq, merger.player.clone());
            }
            TreeEvent::Reworded { from, to, moves_evidence: true, .. } => {
                let planted = self.planted();
                self.moves.insert(seq, Move { from: from.clone(), to: to.clone(), planted });
            }
            TreeEvent::Retracted(cleanup) => {
                let rounds = cleanup.votes.iter();
                let rounds =
                    rounds.map(|(at, votes)| (*at, self.texts.adopt(&cleanup.texts, votes)));
                self.withdrawals.insert(seq, rounds.collect());
            }
            _ => {}
        }
    }

    /// Begins a new `Period` if event `seq` replaced or reworded the tree, or reversed such a
    /// change.
    fn begin_period(&mut self, seq: Seq) {
        let is_touched = |&change: &Seq| {
            change == seq || self.ledger.get(change).is_some_and(|it| it.last_event() == seq)
        };
        if self.plantings.keys().chain(self.moves.keys()).any(is_touched) {
            let planting = self.plantings.keys().copied().rfind(|&it| !self.is_undone(it));
            self.periods.insert(seq, Period { planting, votes: VotesByCell::default() });
        }
    }
}

impl State for Evidence {
    type Event = TreeEvent;

    const LAYOUT: Option<&'static str> = Some("evidence 6");

    fn apply(&mut self, at: Stamp, event: &TreeEvent) -> Result<(), Violation> {
        match event {
            TreeEvent::Played { thing, answers, .. } => {
                if let Some((thing, period)) =
                    thing.as_ref().zip(self.periods.values_mut().next_back())
                {
                    period.votes.add(self.texts.votes(thing, answers));
                }
                return Ok(());
            }
            TreeEvent::Undone(it) => self.ledger.reverse(at, Direction::Undo, it.change)?,
            TreeEvent::Redone(it) => self.ledger.reverse(at, Direction::Redo, it.change)?,
            TreeEvent::Reverted(it) => self.ledger.revert(at, it.direction, &it.changes)?,
            TreeEvent::Retracted(it) => self.ledger.retract(at, (), &it.retraction)?,
            _ if event.is_shipped() => {}
            _ => self.ledger.record(at, ()),
        }
        self.hear(at.seq, event);
        self.begin_period(at.seq);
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
