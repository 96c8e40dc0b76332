//! A named tree: what it knows, how it changes, and what can be asked of it.
//!
//! The files at this level are the stream: its `events`, the `commands` that write them, and the
//! `state` that replay builds from `nodes`, `edit`s and `surgery`. The folders build on that:
//!
//! | Folder | Job |
//! |---|---|
//! | `evidence` | What is known of the things' answers |
//! | `queries` | Reading a tree and its history |
//! | `rebuild` | Planning a new shape, for a rebalance, a merge or a newer deck |
//! | `undo` | Planning the reversal of a change |

mod commands;
mod edit;
mod events;
mod evidence;
mod legacy;
mod lookup;
mod nodes;
mod queries;
mod rebuild;
mod renumber;
mod shipped;
mod state;
mod subject;
mod surgery;
#[cfg(test)]
mod tests;
mod undo;
mod withdrawn;

pub use commands::{Describe, Import, New, Remove, Reword, Source};
pub use events::{Cleanup, Lesson, Merger, Objection, Origin, Revert, TreeEvent, Upgrade};
pub use evidence::{Evidence, Share, Testimony, Vote};
pub use nodes::NodeId;
pub use queries::*;
pub use rebuild::{Fact, Lack, Merge, Merging, Other, Reach, Rebalance, Rebalanced};
pub use state::{Growth, Tree};
pub use surgery::{Graft, Piece, Surgery};

pub(super) use evidence::{RecentRounds, Spellings};
pub(super) use lookup::{expect_planted, load};
use nodes::Slot;
pub(super) use nodes::{Node, Nodes};
pub(super) use rebuild::upgrade;
pub(crate) use shipped::DEFAULT_TREE;
pub(crate) use withdrawn::{Withdrawal, tree_if_known};
