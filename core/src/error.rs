//! The error that every command returns. Its message is for people, and its [code](Error::code) is
//! for programs.

use std::{fmt, io, path::Path};

use parlor_store::{Damage, Seq};

use crate::BadText;

/// The result of a command.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command failed. The log is as it was before the failed transaction.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A game, tree, node, language or event that does not exist.
    #[error("{0}")]
    NotFound(String),
    /// Input that cannot be understood.
    #[error("{0}")]
    Invalid(String),
    /// A command that the rules do not allow now.
    #[error("{0}")]
    Refused(String),
    /// The log was redacted in place while a long command was reading it.
    #[error("the log was redacted meanwhile; try again")]
    Redacted,
    /// A command that was meant for an earlier state, such as a reply that is sent twice.
    #[error("{0}")]
    Stale(String),
    /// The log could not be read or written.
    #[error(transparent)]
    Log(#[from] parlor_store::Error),
    /// Reading or writing something other than the log failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A command panicked, or decided on an event that breaks the rules. It wrote nothing.
    #[error("parlor has a bug, and the command was dropped: {0}")]
    Bug(String),
    /// The engine was closed.
    #[error("the engine has stopped")]
    Stopped,
}

impl Error {
    /// A stable word for programs to match on.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotFound(_) => "not_found",
            Self::Invalid(_) => "invalid",
            Self::Refused(_) | Self::Redacted => "refused",
            Self::Stale(_) => "stale",
            Self::Log(_) if self.is_damage() => "damaged",
            Self::Log(_) => "storage",
            Self::Io(_) => "io",
            Self::Bug(_) => "bug",
            Self::Stopped => "stopped",
        }
    }

    /// Whether the log holds something other than what was written to it.
    pub fn is_damage(&self) -> bool {
        use parlor_store::Error::{Corrupt, Damaged};
        matches!(self, Self::Log(Damaged(_) | Corrupt(_)))
    }

    pub(crate) fn no_event(seq: Seq, head: Seq) -> Self {
        Self::NotFound(format!("there is no event {seq}; the log ends at {head}"))
    }

    /// Something wrong with the file at `path`.
    pub fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::Invalid(format!("{}: {cause}", path.display()))
    }
}

impl From<Damage> for Error {
    fn from(damage: Damage) -> Self {
        Self::Log(damage.into())
    }
}

impl From<BadText> for Error {
    fn from(cause: BadText) -> Self {
        Self::Invalid(cause.to_string())
    }
}
