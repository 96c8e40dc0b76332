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
    redact::{PreviewRedaction, Redact, RedactInPlace, Redacted},
    salvage::{Salvage, Salvaged},
    verify::{Verification, Verify},
};
pub use transfer::{
    export::{Backup, Export, export},
    import::{Import, Imported},
};
pub use undo::{Direction, Redo, Retraction, Reversal, Reversed, Undo};

pub(crate) use browse::players::games as games_of;
pub(crate) use named::COMMANDS;
pub(crate) use transfer::export_format::{ExportReader, Scope};
pub(crate) use undo::{
    Ledger, LedgerEntry, Planned, Reader, Request, Undoable, in_the_way,
    reissue as reissue_reversal,
};
