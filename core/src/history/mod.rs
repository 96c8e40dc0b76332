//! What works for every game: the log, undo, export and import, verification and repair.

mod browse;
mod named;
mod repair;
mod source;
mod transfer;
mod undo;

pub use crate::AnyEvent;
pub use browse::{
    filter::Filter,
    games::{FindGame, GameInfo, Games},
    log::{Entry, LogPage, ReadLog, Transcript},
};
pub use repair::{
    redact::{Redact, RedactInPlace, Redacted},
    salvage::{Salvage, Salvaged},
    verify::{Verification, Verify},
};
pub use transfer::{
    export::{Backup, Export, export},
    import::{Import, Imported},
};
pub use undo::commands::{Redo, Undo};

pub(crate) use named::COMMANDS;
pub(crate) use transfer::export_format::{ExportReader, Scope};
pub(crate) use undo::{
    commands::reissue as reissue_reversals,
    ledger::{Change, Ledger},
};
