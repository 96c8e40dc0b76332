//! Carrying evidence over to the present wording of its things and questions.
//!
//! Answers are kept under the texts that the player saw. To find today's text for one, the
//! rewordings that have been undone since are reversed, and those made since are applied.

use std::collections::{BTreeMap, HashSet};

use parlor_store::Seq;
use serde::{Deserialize, Serialize};

use crate::{
    Text,
    history::{Ledger, LedgerEntry},
    twenty::wording::thing_key,
};

/// A rewording that left no node with the old text, so that the evidence moves with it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Move {
    pub from: Text,
    pub to: Text,
    /// The event that created or imported the tree that was reworded. The rewording does not reach
    /// the evidence of an older tree under the same name.
    pub planted: Seq,
}

/// A tree's rewordings that carry evidence with them (its `Move`s), oldest first.
pub(crate) struct Rewordings<'a> {
    moves: Vec<Resolved<'a>>,
    /// The tree's present texts, as `thing_key` normalises them. Empty unless a rewording is
    /// undone.
    in_use: HashSet<String>,
}

struct Resolved<'a> {
    change: &'a LedgerEntry<()>,
    stored: &'a Move,
    /// The old text as it would be with today's changes in force. If "bta" was reworded as "bar"
    /// and that as "bat", and the first rewording is undone, the second now leads from "bta".
    from: Text,
}

impl<'a> Rewordings<'a> {
    pub(super) fn new(
        moves: &'a BTreeMap<Seq, Move>,
        ledger: &'a Ledger<()>,
        in_use: impl FnOnce() -> HashSet<String>,
    ) -> Self {
        let mut resolved = Vec::new();
        for (change, stored) in moves.iter().filter_map(|(&seq, it)| Some((ledger.get(seq)?, it))) {
            let from = Wording::since(&resolved, change.seq, |_| true).of(&stored.from);
            resolved.push(Resolved { change, stored, from });
        }
        let has_undone = resolved.iter().any(|it| !it.change.is_in_force());
        Self { moves: resolved, in_use: if has_undone { in_use() } else { HashSet::new() } }
    }

    /// How to bring the texts of answers that were given just after event `seq` up to date.
    ///
    /// Answers given under a wording that `undo --by` took back keep that wording, and so are lost:
    /// a vandal's question may have meant something quite different from the one that it replaced.
    pub(crate) fn since(&self, seq: Seq) -> Wording<'_> {
        Wording::since(&self.moves, seq, |it| !it.change.is_retracted() && !self.is_in_use(it))
    }

    /// The present wording of the nodes that copied their texts from others up to event `seq`.
    pub(crate) fn for_copies(&self, seq: Seq) -> Wording<'_> {
        Wording::since(&self.moves, seq, |it| !self.is_in_use(it))
    }

    /// Whether a node still has the new text of the `undone` rewording. If so, the answers given
    /// under that text stay with it.
    fn is_in_use(&self, undone: &Resolved) -> bool {
        self.in_use.contains(&thing_key(&undone.stored.to))
    }
}

/// Replacements to make in order, each as the normalised old text and the new text.
pub(crate) struct Wording<'a>(Vec<(String, &'a Text)>);

impl<'a> Wording<'a> {
    fn since(moves: &'a [Resolved], seq: Seq, leads_back: impl Fn(&Resolved) -> bool) -> Self {
        let has_flipped = |it: &&Resolved| {
            it.stored.planted <= seq && it.change.was_in_force(seq + 1) != it.change.is_in_force()
        };
        let flipped = moves.iter().filter(has_flipped);
        let undone = flipped.clone().rev().filter(|it| !it.change.is_in_force() && leads_back(it));
        let made = flipped.filter(|it| it.change.is_in_force());
        let back = undone.map(|it| (thing_key(&it.stored.to), &it.from));
        Self(back.chain(made.map(|it| (thing_key(&it.from), &it.stored.to))).collect())
    }

    pub(crate) fn of(&self, text: &Text) -> Text {
        let mut text = text.clone();
        self.update(&mut text);
        text
    }

    pub(crate) fn update(&self, text: &mut Text) {
        let mut key = None;
        for (from, to) in &self.0 {
            if key.get_or_insert_with(|| thing_key(text)) == from {
                *text = (*to).clone();
                key = None;
            }
        }
    }
}
