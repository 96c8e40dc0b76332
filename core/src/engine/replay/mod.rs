//! How rows become events, and events the states that the engine keeps in memory.

pub(super) mod cache;
pub(super) mod encoding;
pub(super) mod replica;
