//! Giving a tree another shape while it keeps who taught what.
//!
//! A rebalance, a merge, an upgrade and a revert each draw the tree that they want as a `Sketch`.
//! Then `grafts` finds the surgery by which that differs from the tree that is there, and only that
//! is stored.

mod commit;
mod grafts;
mod incoming;
mod merge;
mod rebalance;
mod sketch;
mod upgrade;
mod weave;

pub use merge::{Fact, Lack, Merge, Merging, Other};
pub use rebalance::{Reach, Rebalance, Rebalanced};

pub(in crate::twenty) use upgrade::upgrade;

pub(super) use grafts::surgery;
pub(super) use merge::reissue as reissue_merge;
pub(super) use sketch::{Basis, Branch, Meaning, Sketch, pop_sides};
