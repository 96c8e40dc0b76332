//! What works for every game: the log, undo, export and import, verification and repair.

mod action;
mod auditor;
mod censor;
mod conveyor;
mod event;
mod export;
mod export_format;
mod filter;
mod games;
mod import;
mod log;
mod named;
mod players;
mod redact;
mod reseal;
mod retract;
mod salvage;
mod secret;
mod spool;
mod stacks;
mod undo;
mod verify;

pub use crate::AnyEvent;
pub use export::{Backup, Export, export};
pub use filter::Filter;
pub use games::{FindGame, GameInfo, Games};
pub use import::{Import, Imported};
pub use log::{Entry, LogPage, ReadLog, Transcript};
pub use redact::{Redact, Redacted};
pub use salvage::{Salvage, Salvaged};
pub use undo::{Redo, Undo};
pub use verify::{Verification, Verify};

pub(crate) use export_format::{ExportReader, Scope};
pub(crate) use named::COMMANDS;
pub(crate) use undo::reissue as reissue_reversals;
