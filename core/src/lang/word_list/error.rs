//! Why a word list is refused.

use std::io;

/// Why a word list is refused. A number is a line of the file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ListError {
    /// A line of a list with counts has none.
    #[error("line {0} is not a word and its count")]
    NoCount(usize),
    /// Several columns could be the counts.
    #[error("line {0} has more than one number; put the heading \"count\" above the right one")]
    WhichNumber(usize),
    /// The delimiter stands within a count.
    #[error("line {0} has a count that may go on in the next cell; give counts without separators")]
    CutNumber(usize),
    /// A count such as 1.200 may be a fraction, or more than a thousand.
    #[error("line {0} has a point that may part thousands; give counts without separators")]
    UnclearPoint(usize),
    /// Several columns could be the language. It lists them.
    #[error("it has several columns of text: {0}")]
    WhichColumn(String),
    /// The column that was asked for is not there.
    #[error("it has no column {0:?}")]
    NoSuchColumn(String),
    /// JSON that holds something else, is damaged, or is too long.
    #[error("it starts like JSON, but is not one flat list of words of at most 64 MB")]
    Json,
}

impl From<ListError> for io::Error {
    fn from(cause: ListError) -> Self {
        Self::new(io::ErrorKind::InvalidData, cause)
    }
}
