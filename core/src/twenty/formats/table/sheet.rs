//! The headings and the rows of a table in what a spreadsheet saved.

use super::cell::Cell;
use crate::{
    spreadsheet::{self, Clue, DELIMITERS, Layout, Row, SAMPLE_ROWS, declared_delimiter},
    twenty::formats::{
        error::{Cause, ParseError},
        limits::MAX_TABLE_CELLS,
        nested::heads_nodes,
    },
};

/// The heading that an export gives its first column.
pub const THING_HEADING: &str = "thing";
/// Bounds the memory of one row, with room to spare for any table within the limits.
const MAX_DELIMITERS: usize = 16_000_000;

pub struct Sheet<'a> {
    text: &'a str,
    delimiter: u8,
    pub headings: Row,
}

impl<'a> Sheet<'a> {
    pub fn find(text: &'a str) -> Result<Self, ParseError> {
        if has_too_many_cells(text) {
            return Err(Cause::TableTooLarge(MAX_TABLE_CELLS, "cells").at(1));
        }
        let Layout { delimiter, headings } = spreadsheet::sniff(text, clue);
        let first_line = || spreadsheet::rows(text, delimiter).next().map_or(1, |row| row.line);
        let headings = headings.ok_or_else(|| Cause::NoHeadings.at(first_line()))?;
        Ok(Self { text, delimiter, headings })
    }

    pub fn is_export(&self) -> bool {
        self.headings.cell(0) == THING_HEADING
    }

    /// The rows below the headings.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        // Markdown rules the headings off with dashes.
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
    // Over a row per node, the headings `yes` and `no` are no answers.
    if (row.cell(0) == THING_HEADING && row.line == 1) || heads_nodes(row) {
        return Some(Clue::Headings);
    }
    // A thing with mostly answers after it is neither a title nor the headings.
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
