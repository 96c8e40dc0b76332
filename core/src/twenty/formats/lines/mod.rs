//! Trees with a node on each line: a question, then its whole yes branch, then its no branch.
//!
//! The forms differ in how they tell a question from a thing: by a marker such as `Q:`, a question
//! mark, indentation, or `NULL` lines after each thing.

mod labels;
mod marked;
mod numbers;
mod unmarked;

use super::{format::Format, limits::MAX_LINES, nodes::Node};
use crate::{FileError, file_error::check_limit};
pub(super) use marked::Marker;
pub(super) use numbers::{Order, numbered, take_numbers};
pub(super) use unmarked::{by_signs, null_marker};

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
    pub fn refuse(self, cause: &str) -> FileError {
        FileError::at(self.number, cause)
    }
}

/// The lines of `text`, of which there is at least one.
pub fn split(text: &str) -> Result<Vec<Line<'_>>, FileError> {
    let lines: Vec<Line> = (1..)
        .zip(text.lines())
        .map(|(number, raw)| Line { number, indent_columns: indent_columns(raw), text: raw.trim() })
        .filter(|line| !line.text.is_empty())
        .take(MAX_LINES + 1)
        .collect();
    let last = lines.last().ok_or_else(|| FileError::at(1, "the file is empty"))?;
    check_limit(lines.len(), MAX_LINES, "lines", last.number)?;
    Ok(lines)
}

fn indent_columns(line: &str) -> usize {
    let indent = line.chars().take_while(|letter| letter.is_whitespace());
    indent.map(|space| if space == '\t' { TAB_COLUMNS } else { 1 }).sum()
}

/// The nodes of a file in one of the forms that are made of lines.
pub fn read<'a>(lines: &[Line<'a>], format: Format) -> Result<Vec<Node<'a>>, FileError> {
    match format {
        Format::Plain => unmarked::read_plain(lines),
        Format::Indented => unmarked::read_indented(lines),
        Format::NullMarkers => unmarked::read_null_markers(lines),
        _ => marked::read(lines, format),
    }
}
