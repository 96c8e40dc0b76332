//! How commands reach the one owner of the log, and how their writes come to share a commit.

pub(super) mod follower;
pub(super) mod group;
pub(super) mod job;
pub(super) mod locals;
pub(super) mod worker;
