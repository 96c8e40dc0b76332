//! A file as its lines that are not blank.

use crate::twenty::formats::{
    error::{Cause, ParseError},
    limits::MAX_LINES,
    numbers::{lettered, numbered},
};

const TAB_COLUMNS: usize = 4;

/// A trimmed line that is not blank.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1, blank lines included.
    pub number: usize,
    pub indent_columns: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn unexpected(self, wanted: &'static str) -> ParseError {
        Cause::Expected(wanted, self.text.into()).at(self.number)
    }
}

/// The lines of `text`, of which there is at least one.
pub fn split(text: &str) -> Result<Vec<Line<'_>>, ParseError> {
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

/// Takes the numbers off a file that has one on every line, and gives them.
pub fn take_numbers(lines: &mut [Line]) -> Vec<u64> {
    // After a marker, a number belongs to the text. A line of `NULL` stands for no node.
    let is_marked = lines[0].text.starts_with(['Q', 'A']) && lines[0].text[1..].starts_with(':');
    let is_null = |line: &Line| line.text.eq_ignore_ascii_case("null");
    let has_number = |line: &Line| {
        is_null(line) || numbered(line.text).is_some() || lettered(line.text).is_some()
    };
    if is_marked || lines.len() < 3 || !lines.iter().all(has_number) {
        return Vec::new();
    }
    let take = |line: &mut Line| {
        let (number, text) = numbered(line.text).or_else(|| Some((0, lettered(line.text)?)))?;
        line.text = text;
        Some(number)
    };
    lines.iter_mut().filter_map(take).collect()
}

/// Whether the numbers are places in a heap, where the branches of node n are 2n and 2n + 1, and the
/// lines follow them level by level. Such numbers rise from the start, with gaps.
pub fn may_be_listed_by_level(numbers: &[u64]) -> bool {
    let has_gap = numbers.windows(2).any(|pair| pair[1].abs_diff(pair[0]) > 1);
    matches!(numbers, [0, 1, 2, ..] | [1, 2, 3, ..]) && numbers.is_sorted() && has_gap
}
