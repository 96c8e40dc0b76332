//! The changes to a tree or a language, and when each was in force.

use std::collections::BTreeSet;

use parlor_store::Seq;
use serde::{Deserialize, Serialize};

use crate::engine::{Stamp, Violation, ensure};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Change<E> {
    pub seq: Seq,
    pub edit: E,
    /// The events that undid and redid it, by turns.
    reversals: Vec<Seq>,
}

impl<E> Change<E> {
    pub(crate) fn is_in_force(&self) -> bool {
        self.reversals.len().is_multiple_of(2)
    }

    /// Whether it was in force just before event `seq`.
    pub(crate) fn was_in_force(&self, seq: Seq) -> bool {
        self.seq < seq && self.reversals.partition_point(|&at| at < seq).is_multiple_of(2)
    }

    /// The event that last made, undid or redid it.
    pub(crate) fn last_event(&self) -> Seq {
        self.reversals.last().copied().unwrap_or(self.seq)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Ledger<E> {
    changes: Vec<Change<E>>,
    /// Places in `changes`, so that no reader has to step over the undone ones.
    in_force: BTreeSet<usize>,
    /// The undos since anything else happened, oldest first.
    just_undone: Vec<Seq>,
    /// The places of the changes that were redone after something else had happened.
    redone_late: BTreeSet<usize>,
}

impl<E> Default for Ledger<E> {
    fn default() -> Self {
        let (changes, in_force, just_undone, redone_late) = Default::default();
        Self { changes, in_force, just_undone, redone_late }
    }
}

impl<E> Ledger<E> {
    pub(crate) fn record(&mut self, at: Stamp, edit: E) {
        self.in_force.insert(self.changes.len());
        self.changes.push(Change { seq: at.seq, edit, reversals: Vec::new() });
        self.just_undone.clear();
    }

    /// Every change, oldest first.
    pub(crate) fn changes(&self) -> &[Change<E>] {
        &self.changes
    }

    /// The change made by event `seq`.
    pub(crate) fn get(&self, seq: Seq) -> Option<&Change<E>> {
        Some(&self.changes[self.place(seq)?])
    }

    /// The change made by event `seq`, if it is in force.
    pub(crate) fn in_force(&self, seq: Seq) -> Option<&Change<E>> {
        self.get(seq).filter(|change| change.is_in_force())
    }

    /// The changes in force that came after `seq`, oldest first.
    pub(crate) fn after(&self, seq: Seq) -> impl DoubleEndedIterator<Item = &Change<E>> {
        let start = self.changes.partition_point(|change| change.seq <= seq);
        self.in_force.range(start..).map(|&place| &self.changes[place])
    }

    /// The changes that are in force and were not when `seq` was made: those after it, and older
    /// ones that have been redone since.
    pub(crate) fn since(&self, seq: Seq) -> impl DoubleEndedIterator<Item = &Change<E>> {
        let redone = self.redone_late.iter().map(|&place| &self.changes[place]);
        let older = redone.filter(move |it| it.seq < seq && !it.was_in_force(seq));
        older.filter(|it| it.is_in_force()).chain(self.after(seq))
    }

    /// Whether all is just as the undo of `seq` left it, so that a redo is sure to fit.
    pub(crate) fn is_just_undone(&self, seq: Seq) -> bool {
        self.just_undone.last() == Some(&seq)
    }

    /// The newest change, undo or redo.
    pub(crate) fn last_event(&self) -> Option<Seq> {
        self.changes.iter().map(Change::last_event).max()
    }

    pub(crate) fn undo(&mut self, seq: Seq, at: Stamp) -> Result<&E, Violation> {
        let place = self.reverse(seq, at, false)?;
        self.just_undone.push(seq);
        Ok(&self.changes[place].edit)
    }

    /// The caller knows whether the change still has a place.
    pub(crate) fn redo(&mut self, seq: Seq, at: Stamp) -> Result<&E, Violation> {
        let place = self.reverse(seq, at, true)?;
        if self.just_undone.pop_if(|latest| *latest == seq).is_none() {
            self.just_undone.clear();
            self.redone_late.insert(place);
        }
        Ok(&self.changes[place].edit)
    }

    /// Undoes or redoes a change as a part of another, and returns its place.
    pub(crate) fn reverse(&mut self, seq: Seq, at: Stamp, redo: bool) -> Result<usize, Violation> {
        let place = self.place(seq).ok_or(Violation("it reverses something that is no change"))?;
        let change = &mut self.changes[place];
        ensure(change.is_in_force() != redo, "its change is already undone or redone")?;
        change.reversals.push(at.seq);
        _ = if redo { self.in_force.insert(place) } else { self.in_force.remove(&place) };
        Ok(place)
    }

    fn place(&self, seq: Seq) -> Option<usize> {
        self.changes.binary_search_by_key(&seq, |change| change.seq).ok()
    }
}
