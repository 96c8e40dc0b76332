//! Reading the log: its events, its games, and what one player did.

pub(super) mod event;
pub(super) mod filter;
pub(super) mod games;
pub(super) mod log;
pub(super) mod players;
