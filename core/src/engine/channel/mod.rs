//! How commands reach the one owner of the log.
//!
//! A command sends a `job` to the `worker`. Writes that are waiting at the same time are committed
//! as a `group`, and `follower`s then hear that the log has changed.

pub(super) mod follower;
pub(super) mod group;
pub(super) mod job;
pub(super) mod locals;
pub(super) mod worker;
