//! Carrying a log or a game out to a file, and bringing such a file in.

pub(super) mod export;
pub(super) mod export_file;
pub(super) mod export_format;
pub(super) mod import;
pub(super) mod spool;
