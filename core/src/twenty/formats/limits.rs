//! The bounds on what is read and written. They keep any file's time and memory in check.

use crate::{FileError, file_error::check_limit, twenty::Knowledge};

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: u64 = 32 << 20;
/// The most cells, things times questions, in a table that is read or written. Any tree that
/// can be played forgivingly can be exported as one.
pub const MAX_TABLE_CELLS: usize = Knowledge::MAX_CELLS;
pub(super) const MAX_QUESTIONS: usize = 20_000;
const MAX_THINGS: usize = 100_000;
/// The most lines that are not blank.
pub(super) const MAX_LINES: usize = 2_000_000;
/// The most questions on a path of a JSON export. Other programs cannot read deeper nesting.
pub(super) const MAX_JSON_DEPTH: usize = 500;

/// Each size of a table, with its limit and its unit.
pub(super) fn table_sizes(things: usize, questions: usize) -> [(usize, usize, &'static str); 3] {
    [
        (things, MAX_THINGS, "things"),
        (questions, MAX_QUESTIONS, "questions"),
        (things * questions, MAX_TABLE_CELLS, "cells"),
    ]
}

/// Refuses a table that has grown too large by `line`.
pub(super) fn check_table(things: usize, questions: usize, line: usize) -> Result<(), FileError> {
    let sizes = table_sizes(things, questions);
    sizes.into_iter().try_for_each(|(size, limit, unit)| check_limit(size, limit, unit, line))
}
