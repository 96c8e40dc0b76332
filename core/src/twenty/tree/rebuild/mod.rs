//! Giving a tree another shape while it keeps who taught what.
//!
//! A rebalancing, a merge and a clean-up each draw the tree that they want as a [`Sketch`], and
//! store only the [`Surgery`](super::Surgery) by which it differs from the tree that is there.

mod cleanup;
mod commit;
mod grafts;
mod incoming;
mod lineage;
mod merge;
mod rebalance;
mod sketch;
#[cfg(test)]
mod tests;
mod weave;

pub use merge::{Fact, Lack, Merge, Merging, Other};
pub use rebalance::{Reach, Rebalance, Rebalanced};

pub(super) use cleanup::cleanup;
pub(super) use merge::reissue as reissue_merge;
