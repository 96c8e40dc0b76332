//! The bounds on what is read and written. They keep any file's time and memory in check.

use crate::FileError;

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: u64 = 32 << 20;
/// The most cells, things times questions, in a table that is read.
pub const MAX_TABLE_CELLS: usize = 10_000_000;
pub(super) const MAX_QUESTIONS: usize = 20_000;
const MAX_THINGS: usize = 100_000;
/// The most lines that are not blank.
pub(super) const MAX_LINES: usize = 2_000_000;
/// The most texts, numbers, lists and objects in JSON or YAML.
pub(super) const MAX_VALUES: usize = 4_000_000;
/// The most lists and objects inside each other.
pub(super) const MAX_NESTING: usize = 1_000;
/// The most questions on a path of a JSON export. Other programs cannot read deeper nesting.
pub(super) const MAX_JSON_DEPTH: usize = 500;

/// The limit that a table of this size would pass, with its unit.
pub(super) fn limit_passed(things: usize, questions: usize) -> Option<(usize, &'static str)> {
    let over = |size, limit, unit| (size > limit).then_some((limit, unit));
    over(things, MAX_THINGS, "things").or(over(questions, MAX_QUESTIONS, "questions")).or(over(
        things * questions,
        MAX_TABLE_CELLS,
        "cells",
    ))
}

/// Refuses a table that has grown too large by `line`.
pub(super) fn check_table(things: usize, questions: usize, line: usize) -> Result<(), FileError> {
    limit_passed(things, questions).map_or(Ok(()), |(limit, unit)| Err(past(limit, unit, line)))
}

pub(super) fn past(limit: usize, unit: &str, line: usize) -> FileError {
    FileError::at(line, format!("the file has more than the limit of {limit} {unit}"))
}

/// YAML's aliases, and ids that are used twice, let a small file stand for a vast one.
pub(super) fn check_expanded(bytes: u64, line: usize) -> Result<(), FileError> {
    let limit = MAX_FILE_BYTES >> 20;
    let cause = || format!("with its repeats written out, it would pass the limit of {limit} MB");
    if bytes > MAX_FILE_BYTES { Err(FileError::at(line, cause())) } else { Ok(()) }
}
