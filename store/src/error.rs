//! What can go wrong with a log. The messages are shown to users as they are.

use std::{fmt, io, path::PathBuf, sync::Arc};

use rusqlite::ErrorCode;
use schemars::JsonSchema;
use serde::Serialize;

use crate::Seq;

/// Why the log could not be opened, read or written.
///
/// It can be cloned, because one failed commit is reported to everyone who shared it.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file belongs to something else, and was left alone.
    #[error("{} is not a parlor log", .0.display())]
    Foreign(PathBuf),
    /// The file was written by a later release, and was left alone.
    #[error("{} is in log format {format}, which needs a newer parlor", path.display())]
    Newer {
        /// The log.
        path: PathBuf,
        /// Its format version.
        format: i32,
    },
    /// The log's path no longer leads to a file.
    #[error("{} was moved or deleted while parlor was using it; put it back, or start parlor again", .0.display())]
    Gone(PathBuf),
    /// The log's path now leads to another log.
    #[error("{} was replaced while parlor was using it; start parlor again to use the new file", .0.display())]
    Replaced(PathBuf),
    /// The log was rewritten, but its old pages could not be overwritten.
    #[error(
        "the log was rewritten, but its old contents are still on disk, so run the command again: {0}"
    )]
    NotErased(Box<Error>),
    /// A row is not what was written.
    #[error(transparent)]
    Damaged(#[from] Damage),
    /// SQLite's pages or indexes, which lead to the rows, are broken.
    #[error("the log file is damaged ({0}); salvage saves what is intact")]
    Corrupt(String),
    /// Another process held the write lock for too long.
    #[error("another program has kept the log locked for too long")]
    Busy,
    /// A write to a log that has no file to go to.
    #[error("there is no home folder to keep the log in")]
    NoFile,
    /// A file could not be made or opened.
    #[error("cannot use {}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: Arc<io::Error>,
    },
    /// The disk is full, or it failed.
    #[error("the disk that holds the log is full or failing ({0}); nothing was changed")]
    Disk(String),
    /// A write to a log that may only be read.
    #[error("the log is read-only")]
    ReadOnly,
    /// Anything else that SQLite reports.
    #[error("the log could not be used: {0}")]
    Sqlite(String),
}

impl Error {
    pub(crate) fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { path: path.into(), cause: cause.into() }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy) => Self::Busy,
            Some(ErrorCode::DatabaseCorrupt) => Self::Corrupt(error.to_string()),
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => Self::Disk(error.to_string()),
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            _ => Self::Sqlite(error.to_string()),
        }
    }
}

/// An event that cannot be trusted.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Damage {
    /// The damaged event's number. If a whole row is damaged, that of the row's first event.
    pub seq: Seq,
    /// The stream that it claims to belong to.
    pub stream: Option<String>,
    /// What is wrong with it.
    pub cause: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "event {}", self.seq)?;
        if let Some(stream) = &self.stream {
            write!(f, " of {}", stream.escape_debug())?;
        }
        write!(f, " is damaged: {}", self.cause)
    }
}

impl std::error::Error for Damage {}
