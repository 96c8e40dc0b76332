//! The changes to a tree or a language, and which of them are undone.

use parlor_store::Seq;
use serde::{Deserialize, Serialize};

use super::{Stamp, Violation};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Change<E> {
    pub seq: Seq,
    pub edit: E,
    pub undone: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Ledger<E> {
    changes: Vec<Change<E>>,
    /// Undone since the last new change, oldest first.
    redoable: Vec<Seq>,
}

impl<E> Default for Ledger<E> {
    fn default() -> Self {
        Self { changes: Vec::new(), redoable: Vec::new() }
    }
}

impl<E> Ledger<E> {
    pub(crate) fn record(&mut self, at: Stamp, edit: E) {
        self.changes.push(Change { seq: at.seq, edit, undone: false });
        self.redoable.clear();
    }

    /// Every change, oldest first.
    pub(crate) fn changes(&self) -> &[Change<E>] {
        &self.changes
    }

    /// The changes in force that came after `seq`, oldest first.
    pub(crate) fn after(&self, seq: Seq) -> impl DoubleEndedIterator<Item = &Change<E>> {
        let start = self.changes.partition_point(|change| change.seq <= seq);
        self.changes[start..].iter().filter(|change| !change.undone)
    }

    /// The change made by event `seq`, if it is in force.
    pub(crate) fn in_force(&self, seq: Seq) -> Option<&Change<E>> {
        let index = self.changes.binary_search_by_key(&seq, |change| change.seq).ok()?;
        Some(&self.changes[index]).filter(|change| !change.undone)
    }

    pub(crate) fn undo(&mut self, seq: Seq) -> Result<&E, Violation> {
        self.in_force(seq).ok_or(Violation("it undoes something that is not in force"))?;
        self.redoable.push(seq);
        Ok(self.set_undone(seq, true))
    }

    pub(crate) fn redo(&mut self, seq: Seq) -> Result<&E, Violation> {
        let latest = self.redoable.pop_if(|latest| *latest == seq);
        latest.ok_or(Violation("it redoes something other than the last undo"))?;
        Ok(self.set_undone(seq, false))
    }

    fn set_undone(&mut self, seq: Seq, undone: bool) -> &E {
        let index = self.changes.partition_point(|change| change.seq < seq);
        self.changes[index].undone = undone;
        &self.changes[index].edit
    }
}
