//! Carrying evidence over to the present wording of its things and questions.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;
use parlor_store::Seq;
use serde::{Deserialize, Serialize};

use crate::{Text, twenty::wording::thing_key};

/// Every rewording that moved evidence, and every undo and redo of one, by its event.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Rewordings(BTreeMap<Seq, Step>);

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Step {
    /// The rewording that this is, undoes or redoes.
    change: Seq,
    from: Text,
    to: Text,
    is_undo: bool,
}

impl Rewordings {
    pub(super) fn record(&mut self, seq: Seq, from: Text, to: Text) {
        self.0.insert(seq, Step { change: seq, from, to, is_undo: false });
    }

    /// Notes an undo or a redo, if `change` is a rewording.
    pub(super) fn reverse(&mut self, seq: Seq, change: Seq, is_undo: bool) {
        if let Some(Step { from, to, .. }) = self.0.get(&change).cloned() {
            let (from, to) = if is_undo { (to, from) } else { (from, to) };
            self.0.insert(seq, Step { change, from, to, is_undo });
        }
    }

    pub(super) fn has_undos(&self) -> bool {
        self.0.values().any(|step| step.is_undo)
    }

    /// The last step up to `seq`. Events with the same era use the same wordings.
    pub(super) fn era(&self, seq: Seq) -> Option<Seq> {
        self.0.range(..=seq).next_back().map(|(&seq, _)| seq)
    }

    /// The way from the texts of event `seq` to the present ones.
    ///
    /// A text whose key is `still_used` by another node stays with that node after an undo.
    pub(super) fn since(&self, seq: Seq, still_used: &HashSet<String>) -> Wording<'_> {
        let mut standing = IndexMap::new();
        for (_, step) in self.0.range(seq + 1..) {
            // Two steps of one change cancel out.
            if standing.shift_remove(&step.change).is_none() {
                standing.insert(step.change, step);
            }
        }
        let keyed = standing.into_values().map(|step| (thing_key(&step.from), step));
        let moving = keyed.filter(|(key, step)| !(step.is_undo && still_used.contains(key)));
        Wording(moving.map(|(key, step)| (key, &step.to)).collect())
    }
}

/// Rewordings in order, each by the key of the text that it replaces.
pub(super) struct Wording<'a>(Vec<(String, &'a Text)>);

impl Wording<'_> {
    pub(super) fn update(&self, text: &mut Text) {
        let mut key = None;
        for (from, to) in &self.0 {
            if key.get_or_insert_with(|| thing_key(text)) == from {
                (*text, key) = ((*to).clone(), None);
            }
        }
    }
}
