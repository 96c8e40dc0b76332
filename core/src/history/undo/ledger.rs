//! The changes to a tree or a language, and when each was *in force*, which means not taken back.
//!
//! The ledger only keeps accounts. What a change does to its tree or language is the edit `E`,
//! which the owner of the ledger carries out.

use std::collections::{BTreeMap, BTreeSet};

use parlor_store::Seq;
use serde::{Deserialize, Serialize};

use super::request::{Direction, Retraction};
use crate::{
    Name,
    engine::{Stamp, Violation, ensure},
};

/// One change.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Entry<E> {
    pub seq: Seq,
    pub edit: E,
    /// The events that undid and redid it, alternately.
    reversals: Vec<Seq>,
    /// The retractions (from `undo --by`) that list this change and have not been reversed.
    retracted_by: BTreeSet<Seq>,
}

impl<E> Entry<E> {
    pub(crate) fn is_in_force(&self) -> bool {
        self.reversals.len().is_multiple_of(2)
    }

    /// Whether it was in force just before event `seq`.
    pub(crate) fn was_in_force(&self, seq: Seq) -> bool {
        self.seq < seq && self.reversals.partition_point(|&at| at < seq).is_multiple_of(2)
    }

    /// Whether it was taken back by `undo --by` with all its author's work, not by an ordinary
    /// undo.
    pub(crate) fn is_retracted(&self) -> bool {
        !self.is_in_force() && !self.retracted_by.is_empty()
    }

    /// The event that last made, undid or redid it.
    pub(crate) fn last_event(&self) -> Seq {
        self.reversals.last().copied().unwrap_or(self.seq)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Ledger<E> {
    entries: Vec<Entry<E>>,
    /// The changes that are not undone, as indices into `entries`, so that no reader has to step
    /// over the others.
    in_force: BTreeSet<usize>,
    /// Each retraction (from `undo --by`) by its event number, with the changes that it undid and
    /// that reversing it would bring back.
    retractions: BTreeMap<Seq, (Retraction, Vec<Seq>)>,
    /// The changes that can be undone in turn, each undo restoring the very state from before that
    /// change. The next to undo is last.
    undo_stack: Vec<Seq>,
    /// The undone changes that can be redone in turn, each redo restoring the very state from
    /// before that undo. The next to redo is last.
    redo_stack: Vec<Seq>,
}

impl<E> Default for Ledger<E> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            in_force: BTreeSet::new(),
            retractions: BTreeMap::new(),
            undo_stack: Vec::new(),
            redo_stack: Vec::new(),
        }
    }
}

impl<E> Ledger<E> {
    /// Every change, oldest first.
    pub(crate) fn entries(&self) -> &[Entry<E>] {
        &self.entries
    }

    /// The change made by event `seq`.
    pub(crate) fn get(&self, seq: Seq) -> Option<&Entry<E>> {
        Some(&self.entries[self.index(seq)?])
    }

    pub(crate) fn is_in_force(&self, change: Seq) -> bool {
        self.get(change).is_some_and(Entry::is_in_force)
    }

    /// The changes in force that came after `seq`, oldest first.
    pub(crate) fn after(&self, seq: Seq) -> impl DoubleEndedIterator<Item = &Entry<E>> {
        let start = self.entries.partition_point(|entry| entry.seq <= seq);
        self.in_force.range(start..).map(|&index| &self.entries[index])
    }

    pub(crate) fn is_retraction(&self, change: Seq) -> bool {
        self.retractions.contains_key(&change)
    }

    /// The retractions of a player's work that came after event `seq` and are in force.
    pub(crate) fn retractions_of(&self, player: &Name, seq: Seq) -> impl Iterator<Item = Seq> {
        let theirs = self.retractions.range(seq..).filter(|(_, it)| it.0.of.is_like(player));
        theirs.map(|(&at, _)| at).filter(|&at| self.is_in_force(at))
    }

    /// Whether `changes` are on top of the undo or redo stack, in this order. No later change then
    /// depends on them, so reversing them restores an earlier state exactly.
    pub(crate) fn are_in_turn(&self, direction: Direction, changes: &[Seq]) -> bool {
        let stack = match direction {
            Direction::Undo => &self.undo_stack,
            Direction::Redo => &self.redo_stack,
        };
        stack.iter().rev().take(changes.len()).eq(changes)
    }

    /// The change made by event `seq`, or an error if it is no change or is already undone or
    /// redone as `direction` asks.
    pub(crate) fn reversible(
        &self,
        direction: Direction,
        seq: Seq,
    ) -> Result<&Entry<E>, Violation> {
        let entry = self.get(seq).ok_or(Violation("it reverses something that is no change"))?;
        let is_due = entry.is_in_force() != direction.leaves_in_force();
        ensure(is_due, "its change is already undone or redone")?;
        Ok(entry)
    }

    /// Notes a new change.
    pub(crate) fn record(&mut self, at: Stamp, edit: E) {
        self.in_force.insert(self.entries.len());
        self.entries.push(Entry {
            seq: at.seq,
            edit,
            reversals: Vec::new(),
            retracted_by: BTreeSet::new(),
        });
        self.undo_stack.push(at.seq);
        self.redo_stack.clear();
    }

    /// Notes a retraction, which takes back one player's whole work, and undoes the changes it
    /// lists.
    pub(crate) fn retract(
        &mut self,
        at: Stamp,
        edit: E,
        retraction: &Retraction,
    ) -> Result<(), Violation> {
        let can_go = |&seq: &Seq| self.get(seq).is_some() && !self.is_retraction(seq);
        ensure(retraction.changes.iter().all(can_go), "it takes back something that is no change")?;
        self.record(at, edit);
        self.retractions.insert(at.seq, (retraction.clone(), retraction.changes.clone()));
        self.set_retraction(at.seq, true, at);
        Ok(())
    }

    /// Notes an undo or a redo of one change.
    pub(crate) fn reverse(
        &mut self,
        at: Stamp,
        direction: Direction,
        change: Seq,
    ) -> Result<(), Violation> {
        self.reversible(direction, change)?;
        self.set(change, direction.leaves_in_force(), at);
        let (from, to) = match direction {
            Direction::Undo => (&mut self.undo_stack, &mut self.redo_stack),
            Direction::Redo => (&mut self.redo_stack, &mut self.undo_stack),
        };
        // If `change` was not on top, the stacked changes no longer lead back to earlier states.
        if from.pop_if(|next| *next == change).is_none() {
            from.clear();
            if direction == Direction::Redo {
                to.clear();
            }
        }
        to.push(change);
        Ok(())
    }

    /// Notes a revert: `changes` were reversed out of turn, and the tree was rearranged. The stacks
    /// are emptied, since reversing an older change would no longer restore an earlier state.
    pub(crate) fn revert(
        &mut self,
        at: Stamp,
        direction: Direction,
        changes: &[Seq],
    ) -> Result<(), Violation> {
        changes.iter().try_for_each(|&change| self.reversible(direction, change).map(drop))?;
        changes.iter().for_each(|&change| self.set(change, direction.leaves_in_force(), at));
        self.undo_stack.clear();
        self.redo_stack.clear();
        Ok(())
    }

    fn set(&mut self, change: Seq, is_in_force: bool, at: Stamp) {
        let Some(index) = self.index(change) else { return };
        let entry = &mut self.entries[index];
        if entry.is_in_force() == is_in_force {
            return;
        }
        entry.reversals.push(at.seq);
        if is_in_force {
            self.in_force.insert(index);
        } else {
            self.in_force.remove(&index);
        }
        self.set_retraction(change, is_in_force, at);
    }

    /// If event `seq` is a retraction, undoes its changes when `is_in_force`, and else redoes them.
    fn set_retraction(&mut self, seq: Seq, is_in_force: bool, at: Stamp) {
        let Some((retraction, mut undone)) = self.retractions.remove(&seq) else { return };
        // Leave alone any change that someone has undone or redone separately in the meantime.
        undone.retain(|&change| self.is_in_force(change) == is_in_force);
        for &change in &retraction.changes {
            let Some(index) = self.index(change) else { continue };
            let retracted_by = &mut self.entries[index].retracted_by;
            _ = if is_in_force { retracted_by.insert(seq) } else { retracted_by.remove(&seq) };
        }
        undone.retain(|&change| is_in_force || !self.is_held_back(change));
        undone.iter().for_each(|&change| self.set(change, !is_in_force, at));
        self.retractions.insert(seq, (retraction, undone));
    }

    /// Whether the change was last undone by a retraction that is still in force.
    fn is_held_back(&self, change: Seq) -> bool {
        self.get(change).is_some_and(|change| {
            let mut retractions = change.retracted_by.iter().filter_map(|&seq| self.get(seq));
            retractions.any(|it| it.last_event() == change.last_event())
        })
    }

    fn index(&self, seq: Seq) -> Option<usize> {
        self.entries.binary_search_by_key(&seq, |entry| entry.seq).ok()
    }
}
