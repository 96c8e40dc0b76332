//! Checking a log, rescuing a damaged one, and erasing a text from one.
//!
//! The commands are in `verify`, `salvage` and `redact`. All three pass every row through the
//! `auditor`, and the last two write a new log with `rebuild`.

pub(super) mod auditor;
mod censor;
pub(super) mod rebuild;
pub(super) mod redact;
pub(super) mod salvage;
mod secret;
pub(super) mod verify;
