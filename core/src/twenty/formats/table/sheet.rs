//! Finds the headings and the rows of a table in CSV text, and tells such text from a tree's.

use super::cell::Cell;
use crate::{
    FileError,
    spreadsheet::{self, Clue, DELIMITERS, Row, SAMPLE_ROWS, declared_delimiter, find_headings},
    twenty::formats::{
        limits::{MAX_TABLE_CELLS, past},
        nested::heads_nodes,
    },
};

/// The heading that an export gives its first column.
pub const THING_HEADING: &str = "thing";
pub const NO_HEADINGS: &str =
    "a table starts with a row of questions, separated by commas, semicolons or tabs";
/// Bounds the memory of one row, with room to spare for any table within the limits.
const MAX_DELIMITERS: usize = 16_000_000;

pub struct Sheet<'a> {
    text: &'a str,
    delimiter: u8,
    pub headings: Row,
}

impl<'a> Sheet<'a> {
    /// Finds the delimiter too, unless it is known.
    pub fn find(text: &'a str, delimiter: Option<u8>) -> Result<Self, FileError> {
        if has_too_many_cells(text) {
            return Err(past(MAX_TABLE_CELLS, "cells", 1));
        }
        let delimiter = delimiter.unwrap_or_else(|| spreadsheet::sniff(text, clue).delimiter);
        let rows = spreadsheet::rows(text, delimiter).skip(declared_delimiter(text).iter().count());
        let sample = Vec::from_iter(rows.take(SAMPLE_ROWS));
        let missing = || FileError::at(sample.first().map_or(1, |row| row.line), NO_HEADINGS);
        Ok(Self {
            text,
            delimiter,
            headings: find_headings(&sample, clue).ok_or_else(missing)?.clone(),
        })
    }

    pub fn is_export(&self) -> bool {
        self.headings.cell(0) == THING_HEADING
    }

    /// The rows below the headings.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        // In Markdown, a row of dashes follows the headings.
        let is_rule =
            |row: &Row| row.filled().all(|(_, cell)| cell.trim_matches([':', '-']).is_empty());
        spreadsheet::rows(self.text, self.delimiter).filter(move |row| {
            row.start > self.headings.start && !(self.delimiter == b'|' && is_rule(row))
        })
    }
}

pub fn starts_like_export(text: &str) -> bool {
    text.strip_prefix(THING_HEADING).is_some_and(|rest| rest.starts_with([',', '\n']))
}

/// Whether the file is meant as a table, sound or not.
pub fn looks_like_one(text: &str) -> bool {
    if has_too_many_cells(text) {
        return true;
    }
    let delimiter = spreadsheet::sniff(text, clue).delimiter;
    let sample = Vec::from_iter(spreadsheet::rows(text, delimiter).take(SAMPLE_ROWS));
    let parted = sample.iter().filter(|row| row.filled().count() > 1).count();
    (parted > 1 && 4 * parted >= 3 * sample.len()) || sample.iter().any(|row| clue(row).is_some())
}

fn clue(row: &Row) -> Option<Clue> {
    // In `id,text,yes,no`, the last two cells are headings and not answers.
    if (row.cell(0) == THING_HEADING && row.line == 1) || heads_nodes(row) {
        return Some(Clue::Headings);
    }
    // A row that is mostly answers is data, and neither a title nor the headings.
    let cells = row.filled().skip(1).take(200).map(|(_, cell)| Cell::of(cell));
    let (answers, all) =
        cells.fold((0, 0), |(answers, all), cell| (answers + usize::from(cell.answers()), all + 1));
    (2 * answers > all).then_some(Clue::Data)
}

/// Whether splitting `text` into rows would take too much memory to try.
fn has_too_many_cells(text: &str) -> bool {
    let declared = declared_delimiter(text);
    let is_delimiter = |byte: &u8| DELIMITERS.contains(byte) || declared == Some(*byte);
    text.len() > MAX_DELIMITERS && text.bytes().filter(is_delimiter).count() > MAX_DELIMITERS
}
