//! Carrying evidence over to the present wording of its things and questions.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;
use parlor_store::Seq;
use serde::{Deserialize, Serialize};

use crate::{Text, twenty::wording::thing_key};

/// Every move of evidence from one text to another, by the event that made it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Rewordings(BTreeMap<Seq, Move>);

/// A rewording, or the undo or redo of one.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Move {
    /// The rewording that this is, undoes or redoes.
    change: Seq,
    from: Text,
    to: Text,
    is_undo: bool,
}

impl Rewordings {
    pub(super) fn record(&mut self, seq: Seq, from: Text, to: Text) {
        self.0.insert(seq, Move { change: seq, from, to, is_undo: false });
    }

    /// Notes an undo or a redo, if `change` is a rewording.
    pub(super) fn reverse(&mut self, seq: Seq, change: Seq, is_undo: bool) {
        if let Some(Move { from, to, .. }) = self.0.get(&change).cloned() {
            let (from, to) = if is_undo { (to, from) } else { (from, to) };
            self.0.insert(seq, Move { change, from, to, is_undo });
        }
    }

    pub(super) fn has_undos(&self) -> bool {
        self.0.values().any(|it| it.is_undo)
    }

    /// The last move up to event `seq`. Events with the same last move use the same wordings.
    pub(super) fn last_move(&self, seq: Seq) -> Option<Seq> {
        self.0.range(..=seq).next_back().map(|(&seq, _)| seq)
    }

    /// The way from the texts of event `seq` to the present ones.
    ///
    /// After an undo, a text that is `still_used` by another node stays with that node.
    /// `retracted` has the changes that count as never made, each with the event that said so.
    pub(super) fn since(
        &self,
        seq: Seq,
        still_used: &HashSet<String>,
        retracted: &BTreeMap<Seq, Seq>,
    ) -> Wording<'_> {
        let mut standing = IndexMap::new();
        for (_, it) in self.0.range(seq + 1..).filter(|(_, it)| !retracted.contains_key(&it.change))
        {
            // Two moves of one change cancel out.
            if standing.shift_remove(&it.change).is_none() {
                standing.insert(it.change, it);
            }
        }
        let keyed = standing.into_values().map(|it| (self.source(it, retracted), it));
        let moving = keyed.filter(|(key, it)| !(it.is_undo && still_used.contains(key)));
        Wording(moving.map(|(key, it)| (key, &it.to)).collect())
    }

    /// The key of the text whose evidence moves. Whoever mended a wording that was later retracted
    /// meant the text before it.
    fn source(&self, mending: &Move, retracted: &BTreeMap<Seq, Seq>) -> String {
        let earlier = retracted.range(..mending.change).rev().filter(|it| *it.1 > mending.change);
        let earlier = earlier.filter_map(|(change, _)| self.0.get(change));
        earlier.fold(thing_key(&mending.from), |key, it| {
            if thing_key(&it.to) == key { thing_key(&it.from) } else { key }
        })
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
