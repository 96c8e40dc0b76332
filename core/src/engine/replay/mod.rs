//! How the rows of the log become states in memory.
//!
//! `encoding` turns rows into events and back. A `replica` applies one stream's events to a state,
//! and the `cache` keeps the replicas that are in use.

pub(super) mod cache;
pub(super) mod encoding;
pub(super) mod replica;
