//! The bounds on what is read and written.

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: u64 = 32 << 20;
/// The most cells, things times questions, in a table that is read.
pub const MAX_TABLE_CELLS: usize = 10_000_000;
pub(super) const MAX_QUESTIONS: usize = 20_000;
pub(super) const MAX_THINGS: usize = 100_000;
/// The most lines that are not blank.
pub(super) const MAX_LINES: usize = 2_000_000;
/// The most texts, numbers, lists and objects in JSON or YAML.
pub(super) const MAX_VALUES: usize = 4_000_000;
/// The most lists and objects inside each other.
pub(super) const MAX_NESTING: usize = 1_000;
/// The most questions on a path of a JSON export. Other programs' readers follow no more.
pub(super) const MAX_JSON_DEPTH: usize = 500;

/// Fails with the limit that a table of this size passes, and its unit.
pub(super) fn check_table(things: usize, questions: usize) -> Result<(), (usize, &'static str)> {
    let within = |size, limit, unit| if size <= limit { Ok(()) } else { Err((limit, unit)) };
    within(things, MAX_THINGS, "things")?;
    within(questions, MAX_QUESTIONS, "questions")?;
    within(things * questions, MAX_TABLE_CELLS, "cells")
}
