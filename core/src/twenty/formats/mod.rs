//! Tree files and tables, read in the forms that people have them and written in a few.
//!
//! A form is chosen first and only then read. There is no second try, so a damaged file cannot
//! pass as a sound one in another form.

mod csv;
mod error;
mod format;
mod guess;
mod json;
mod lines;
mod marked;
mod nodes;
mod recognise;
mod sheet;
mod unmarked;

#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use self::csv::{MAX_TABLE_CELLS, write_table};
use super::{Outline, Table};
use error::Cause;
pub use error::{ParseError, WriteError};
pub use format::{Format, UnknownFormat};
use guess::Guesses;

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: u64 = 32 << 20;

/// What a file holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Contents {
    /// One whole tree.
    Tree(Outline),
    /// One person's answers.
    Table(Table),
}

/// Reads a tree or a table. Without a `format`, the content alone decides.
pub fn read(text: &str, format: Option<Format>) -> Result<Contents, ParseError> {
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(Cause::TooLarge.at(1));
    }
    let text = &with_plain_line_ends(text.trim_start_matches('\u{FEFF}'));
    let lines = &lines::split(text)?;
    let format = format.map_or_else(|| recognise::format(text, lines), Ok)?;
    let nodes = match format {
        Format::Csv => return csv::read(text).map(Contents::Table),
        Format::Json => json::read(text),
        Format::Qa => marked::read_qa(lines),
        Format::QaLine => marked::read_qa_line(lines),
        Format::HashQ => marked::read_hash_q(lines),
        Format::Plain => unmarked::read_plain(lines),
        Format::NullMarkers => unmarked::read_null_markers(lines),
        Format::Indented => unmarked::read_indented(lines),
    }?;
    let guesses =
        if Format::WRITABLE.contains(&format) { Guesses::AllOrNone } else { Guesses::Any };
    nodes::assemble(&nodes, guesses).map(Contents::Tree)
}

/// As [`read`], where only a tree will do.
pub fn read_tree(text: &str, format: Option<Format>) -> Result<Outline, ParseError> {
    match read(text, format)? {
        Contents::Tree(outline) => Ok(outline),
        Contents::Table(_) => Err(Cause::TableForTree.at(1)),
    }
}

/// As [`read`], where only a table will do.
pub fn read_table(text: &str) -> Result<Table, ParseError> {
    match read(text, Some(Format::Csv))? {
        Contents::Table(table) => Ok(table),
        Contents::Tree(_) => Err(Cause::NoHeadings.at(1)),
    }
}

/// Writes a tree as `qa`, `qa-line` or `json`, so that [`read`] gives the same tree back.
pub fn write_tree(outline: &Outline, format: Format) -> Result<String, WriteError> {
    let nodes = nodes::take_apart(outline);
    match format {
        Format::Qa => Ok(marked::write(nodes, "\n")),
        Format::QaLine => Ok(marked::write(nodes, "")),
        Format::Json => json::write(nodes),
        other => Err(WriteError::NotForTrees(other)),
    }
}

fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}
