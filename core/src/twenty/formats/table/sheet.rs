//! Finds the headings and the rows of a table in CSV text, and tells such text from a tree's.

use super::cell::Cell;
use crate::{
    FileError,
    file_error::check_limit,
    spreadsheet::{self, Clue, Layout, Row},
    twenty::formats::nested::heads_nodes,
};

/// The heading that an export gives its first column.
pub const THING_HEADING: &str = "thing";
pub const NO_HEADINGS: &str =
    "a table starts with a row of questions, separated by commas, semicolons or tabs";
/// Bounds the memory of one row, with room to spare for any table within the limits.
const MAX_DELIMITERS: usize = 16_000_000;

pub struct Sheet<'a> {
    text: &'a str,
    layout: Layout,
}

impl<'a> Sheet<'a> {
    /// Finds the delimiter too, unless it is known.
    pub fn find(text: &'a str, delimiter: Option<u8>) -> Result<Self, FileError> {
        let declared = spreadsheet::declared_delimiter(text);
        let could_separate =
            |it: &u8| spreadsheet::DELIMITERS.contains(it) || declared == Some(*it);
        if text.len() > MAX_DELIMITERS {
            let delimiters = text.bytes().filter(could_separate).count();
            check_limit(delimiters, MAX_DELIMITERS, "separators", 1)?;
        }
        let known = delimiter.map(|it| Layout::with_delimiter(text, it, clue));
        Ok(Self { text, layout: known.unwrap_or_else(|| spreadsheet::sniff(text, clue)) })
    }

    pub fn headings(&self) -> Result<&Row, FileError> {
        let line = self.layout.sample.first().map_or(1, |row| row.line);
        self.layout.headings.as_ref().ok_or_else(|| FileError::at(line, NO_HEADINGS))
    }

    /// The rows below the headings.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        // In Markdown, a row of dashes follows the headings.
        let is_rule =
            |row: &Row| row.filled().all(|(_, cell)| cell.trim_matches([':', '-']).is_empty());
        let start = self.headings().map_or(0, |row| row.start);
        let delimiter = self.layout.delimiter;
        let rows =
            spreadsheet::rows(self.text, delimiter).skip_while(move |row| row.start <= start);
        rows.filter(move |row| !(delimiter == b'|' && is_rule(row)))
    }
}

pub fn starts_like_export(text: &str) -> bool {
    text.strip_prefix(THING_HEADING).is_some_and(|rest| rest.starts_with([',', '\n']))
}

/// Whether the file is meant as a table, sound or not.
pub fn looks_like_one(text: &str) -> bool {
    let Ok(Sheet { layout: Layout { sample, .. }, .. }) = Sheet::find(text, None) else {
        return true;
    };
    let parted = sample.iter().filter(|row| row.filled().count() > 1).count();
    (parted > 1 && 4 * parted >= 3 * sample.len()) || sample.iter().any(|row| clue(row).is_some())
}

fn clue(row: &Row) -> Option<Clue> {
    // In `id,text,yes,no`, the last two cells are headings and not answers.
    if (row.cell(0) == THING_HEADING && row.line == 1) || heads_nodes(row) {
        return Some(Clue::Headings);
    }
    // A row that is mostly answers is data, and neither a title nor the headings.
    let cells = || row.filled().skip(1).take(200).map(|(_, cell)| Cell::of(cell));
    (2 * cells().filter(|it| it.answers()).count() > cells().count()).then_some(Clue::Data)
}
