//! A second reading of a tree's stream: everything that anyone has said about its things.

use std::collections::{BTreeMap, BTreeSet};

use parlor_store::Seq;
use serde::{Deserialize, Serialize};

use super::{
    Cleanup, Lesson, Merger, Share, TreeEvent, Vote,
    rewordings::Rewordings,
    shipped,
    votes::{Texts, VotesByCell},
};
use crate::{
    Name, Stream, Text,
    engine::{Stamp, State, Violation},
    twenty::{Outline, PackedTables, Table},
};

/// All that anyone has said about the things of a tree.
///
/// It grows with what is known and with the changes made, not with the rounds played.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Evidence {
    pub(super) plantings: Vec<Planting>,
    /// What the numbers in all votes stand for.
    pub(super) texts: Texts,
    undone: BTreeSet<Seq>,
    /// A retraction also takes a player's share out of these changes, which may be others'.
    merges: BTreeSet<Seq>,
    /// The changes that a retraction in force has taken back, each with that retraction.
    pub(super) retracted: BTreeMap<Seq, Seq>,
    retractions: BTreeMap<Seq, Withdrawal>,
    /// The planting that heard the rounds from each of these on.
    listeners: BTreeMap<Seq, usize>,
}

/// A planted tree, and what has been heard since.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Planting {
    pub seq: Seq,
    pub player: Option<Name>,
    pub outline: Outline,
    pub tables: Vec<Table>,
    pub packed: Option<PackedTables>,
    /// What each lesson or merge brought stands alone, so that it can be undone.
    pub shares: BTreeMap<Seq, Vec<Share>>,
    /// Other rounds' votes are added up, by the last rewording before them.
    pub rounds: BTreeMap<Seq, VotesByCell>,
    pub rewordings: Rewordings,
}

/// The votes of the rounds between two rewordings: a planting, and a key of its `rounds`.
pub(super) type Batch = (usize, Seq);

/// What a retraction takes away.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Withdrawal {
    of: Name,
    changes: Vec<Seq>,
    rounds: Vec<(Batch, Vec<Vote>)>,
}

impl Evidence {
    /// The plantings whose rounds and lessons count, newest first: the one in force, and any that
    /// took its place and were retracted, since others may have taught them.
    pub(super) fn live_plantings(&self) -> Vec<usize> {
        let mut live = Vec::new();
        for (index, planting) in self.plantings.iter().enumerate().rev() {
            if !self.undone.contains(&planting.seq) {
                live.push(index);
                if !self.retracted.contains_key(&planting.seq) {
                    break;
                }
            }
        }
        live
    }

    /// The event of the planting that would be in force without these changes, or 0 if none would.
    pub(super) fn last_planting_without(&self, changes: &[Seq]) -> Seq {
        let stands = |seq: &Seq| {
            !(self.undone.contains(seq)
                || self.retracted.contains_key(seq)
                || changes.contains(seq))
        };
        self.plantings.iter().map(|it| it.seq).rfind(stands).unwrap_or_default()
    }

    pub(super) fn has_share_of(&self, player: &Name) -> bool {
        let mut shares =
            self.live_plantings().into_iter().flat_map(|it| self.shares(&self.plantings[it]));
        shares.any(|(_, share)| share.player.as_ref().is_some_and(|it| it.is_like(player)))
    }

    /// The shares of a planting's lessons and merges that count, oldest first.
    pub(super) fn shares<'a>(
        &'a self,
        planting: &'a Planting,
    ) -> impl Iterator<Item = (Seq, &'a Share)> {
        let all = planting.shares.iter().flat_map(|(&seq, it)| it.iter().map(move |it| (seq, it)));
        let is_withdrawn =
            |seq: Seq, player: &Name| self.merges.contains(&seq) && self.is_retracted(player, seq);
        all.filter(move |(seq, share)| {
            !self.undone.contains(seq)
                && !self.retracted.contains_key(seq)
                && !share.player.as_ref().is_some_and(|player| is_withdrawn(*seq, player))
        })
    }

    /// Whether all that the player did up to event `seq` has been retracted.
    pub(super) fn is_retracted(&self, player: &Name, seq: Seq) -> bool {
        let mut later = self.retractions.range(seq..);
        later.any(|(seq, it)| !self.undone.contains(seq) && it.of.is_like(player))
    }

    /// Where the votes of the round that ended with event `seq` are.
    pub(super) fn batch_of(&self, seq: Seq) -> Option<Batch> {
        let (_, &index) = self.listeners.range(..=seq).next_back()?;
        let planting = &self.plantings[index];
        Some((index, planting.rewordings.last_move(seq).unwrap_or(planting.seq)))
    }

    fn tallies(&mut self, (planting, since): Batch) -> &mut VotesByCell {
        self.plantings[planting].rounds.entry(since).or_default()
    }

    fn share_of(&mut self, lesson: &Lesson) -> Share {
        let Lesson { thing, question, answer, beside, answers, player, .. } = lesson;
        let mut tallies = VotesByCell::default();
        tallies.add(self.texts.votes(thing, answers));
        tallies.add(
            [(thing, *answer), (beside, !answer)]
                .map(|(thing, answer)| self.texts.vote(thing, question, answer.into())),
        );
        let player = player.clone();
        let votes = tallies.votes().collect();
        Share { player, lessons: 1, rounds: 1, questions: Vec::new(), votes }
    }

    /// An event's votes, with this state's numbers for the event's `texts`.
    fn adopt(&mut self, texts: &[Text], votes: &[Vote]) -> Vec<Vote> {
        let mut places = vec![None; texts.len()];
        let mut place = |at: u32| {
            *places[at as usize].get_or_insert_with(|| self.texts.place(&texts[at as usize]))
        };
        let votes = votes.iter().filter(|vote| vote.fits(texts));
        votes
            .map(|&Vote(thing, question, yes, no)| Vote(place(thing), place(question), yes, no))
            .collect()
    }

    fn shares_of(&mut self, Merger { texts, shares, .. }: &Merger) -> Vec<Share> {
        let adopted = |share: &Share| {
            let questions = share.questions.iter().filter_map(|&at| texts.get(at as usize));
            let questions = questions.map(|text| self.texts.place(text)).collect();
            let player = share.player.clone();
            let votes = self.adopt(texts, &share.votes);
            Share { player, questions, votes, ..*share }
        };
        shares.iter().map(adopted).collect()
    }

    fn retract(&mut self, seq: Seq, Cleanup { retraction, texts, votes, .. }: &Cleanup) {
        let adopted = |(round, votes): &(Seq, Vec<Vote>)| {
            Some((self.batch_of(*round)?, self.adopt(texts, votes)))
        };
        let rounds = votes.iter().filter_map(adopted).collect();
        let of = retraction.of.clone();
        let changes = retraction.changes.clone();
        self.retractions.insert(seq, Withdrawal { of, changes, rounds });
        self.set_retraction(seq, true);
    }

    /// Puts a retraction in force or out of it, if `seq` is one.
    fn set_retraction(&mut self, seq: Seq, is_in_force: bool) {
        let Some(Withdrawal { changes, rounds, .. }) = self.retractions.get(&seq).cloned() else {
            return;
        };
        for (batch, votes) in rounds {
            let tallies = self.tallies(batch);
            if is_in_force { tallies.subtract(votes) } else { tallies.add(votes) }
        }
        for change in changes {
            if is_in_force {
                self.retracted.insert(change, seq);
            } else if self.retracted.remove(&change).is_none() {
                // It came back by itself and was undone again.
                self.reverse(seq, change, false);
            }
        }
    }

    fn reverse(&mut self, seq: Seq, change: Seq, is_undo: bool) {
        if self.retracted.remove(&change).is_some() {
            return;
        }
        _ = if is_undo { self.undone.insert(change) } else { self.undone.remove(&change) };
        self.set_retraction(change, !is_undo);
        for index in self.live_plantings() {
            self.plantings[index].rewordings.reverse(seq, change, is_undo);
        }
    }

    fn plant(&mut self, seq: Seq, event: &TreeEvent) {
        let (outline, tables, packed) = match event.clone() {
            TreeEvent::Planted { outline, tables, .. } => (outline, tables, None),
            TreeEvent::ShippedDeck { outline, tables, .. } => (outline, Vec::new(), Some(tables)),
            _ => return,
        };
        let player = event.player().cloned();
        let (shares, rounds, rewordings) = Default::default();
        let planting =
            Planting { seq, player, outline, tables, packed, shares, rounds, rewordings };
        self.plantings.push(planting);
    }
}

impl State for Evidence {
    type Event = TreeEvent;

    const LAYOUT: Option<&'static str> = Some("evidence 4");

    fn apply(&mut self, Stamp { seq, .. }: Stamp, event: &TreeEvent) -> Result<(), Violation> {
        let live = self.live_plantings();
        match (event, live.first().copied()) {
            (TreeEvent::Learned(lesson), Some(planting)) => {
                let share = self.share_of(lesson);
                self.plantings[planting].shares.insert(seq, vec![share]);
            }
            (TreeEvent::Merged(merger), Some(planting)) => {
                let shares = self.shares_of(merger);
                self.merges.insert(seq);
                self.plantings[planting].shares.insert(seq, shares);
            }
            (TreeEvent::Played { thing, answers, .. }, Some(planting)) => {
                if self.listeners.values().next_back() != Some(&planting) {
                    self.listeners.insert(seq, planting);
                }
                if let Some((thing, batch)) = thing.as_ref().zip(self.batch_of(seq)) {
                    let votes = self.texts.votes(thing, answers);
                    self.tallies(batch).add(votes);
                }
            }
            (TreeEvent::Reworded { from, to, moves_evidence: true, .. }, _) => {
                for index in live {
                    self.plantings[index].rewordings.record(seq, from.clone(), to.clone());
                }
            }
            (TreeEvent::Retracted(cleanup), _) => self.retract(seq, cleanup),
            (TreeEvent::Undone(reversal), _) => self.reverse(seq, reversal.change, true),
            (TreeEvent::Redone(reversal), _) => self.reverse(seq, reversal.change, false),
            _ => self.plant(seq, event),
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
