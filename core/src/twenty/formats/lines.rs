//! A file as its lines that are not blank.

use super::error::{Cause, ParseError};

pub(super) const MAX_LINES: usize = 2_000_000;
const TAB_COLUMNS: usize = 4;

/// A trimmed line that is not blank.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Counted from 1, blank lines included.
    pub number: usize,
    pub indent_columns: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn is_not(self, wanted: &'static str) -> ParseError {
        Cause::Expected(wanted, self.text.into()).at(self.number)
    }
}

/// The lines of `text`, of which there is at least one.
pub(super) fn split(text: &str) -> Result<Vec<Line<'_>>, ParseError> {
    let lines: Vec<_> = (1..)
        .zip(text.lines())
        .map(|(number, raw)| Line { number, indent_columns: indent_columns(raw), text: raw.trim() })
        .filter(|line| !line.text.is_empty())
        .take(MAX_LINES + 1)
        .collect();
    match lines.get(MAX_LINES) {
        Some(line) => Err(Cause::TooManyLines.at(line.number)),
        None if lines.is_empty() => Err(Cause::Empty.at(1)),
        None => Ok(lines),
    }
}

fn indent_columns(line: &str) -> usize {
    let indent = line.chars().take_while(|letter| letter.is_whitespace());
    indent.map(|space| if space == '\t' { TAB_COLUMNS } else { 1 }).sum()
}

/// What follows an ASCII `prefix` in any letter case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

pub(super) fn ends_in_question_mark(text: &str) -> bool {
    text.ends_with(['?', '？', '؟'])
}
