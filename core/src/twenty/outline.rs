//! A tree as a flat list of nodes, the form in which it is stored, imported and exported.
//!
//! The list is in preorder: a question, its whole yes branch, and then its whole no branch. So `Can
//! it fly?`, `owl`, `cat` is a tree of one question. It needs no links or ids, and no recursion to
//! read, however deep the tree is.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Text;

/// One node of an [`Outline`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// An inner node. Its yes branch follows, then its no branch.
    Question(Text),
    /// A leaf.
    Thing(Text),
}

impl Entry {
    /// The question, or the thing's name.
    pub fn text(&self) -> &Text {
        let (Self::Question(text) | Self::Thing(text)) = self;
        text
    }
}

/// The nodes of exactly one whole tree, in preorder with the yes branch first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<Entry>")]
pub struct Outline(Vec<Entry>);

/// Why a list of entries is not one whole tree.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unbalanced {
    /// The list ends while branches are still open.
    #[error("the tree is cut short")]
    CutShort,
    /// The tree is complete before the entry at this index.
    #[error("the tree is complete, but more follows")]
    LeftOver(usize),
}

impl Outline {
    /// The tree that knows one thing.
    pub fn leaf(thing: Text) -> Self {
        Self(vec![Entry::Thing(thing)])
    }

    /// The nodes in preorder.
    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// The number of questions above each entry.
    pub(super) fn depths(&self) -> impl Iterator<Item = usize> {
        let mut awaited = Vec::new();
        self.0.iter().map(move |entry| {
            let depth = awaited.pop().unwrap_or(0);
            if matches!(entry, Entry::Question(_)) {
                awaited.extend([depth + 1; 2]);
            }
            depth
        })
    }

    pub(super) fn texts_mut(&mut self) -> impl Iterator<Item = &mut Text> {
        self.0.iter_mut().map(|(Entry::Question(text) | Entry::Thing(text))| text)
    }
}

impl TryFrom<Vec<Entry>> for Outline {
    type Error = Unbalanced;

    fn try_from(entries: Vec<Entry>) -> Result<Self, Unbalanced> {
        let mut open_branches = 1_usize;
        for (index, entry) in entries.iter().enumerate() {
            open_branches = open_branches.checked_sub(1).ok_or(Unbalanced::LeftOver(index))?;
            if matches!(entry, Entry::Question(_)) {
                open_branches += 2;
            }
        }
        if open_branches == 0 { Ok(Self(entries)) } else { Err(Unbalanced::CutShort) }
    }
}
