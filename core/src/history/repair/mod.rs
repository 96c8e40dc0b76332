//! Checking a log, rescuing a damaged one, and erasing a text from one.

pub(super) mod auditor;
pub(super) mod censor;
pub(super) mod conveyor;
pub(super) mod redact;
pub(super) mod reseal;
pub(super) mod salvage;
pub(super) mod secret;
pub(super) mod verify;
