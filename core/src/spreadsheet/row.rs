//! Splits CSV text into rows of cells, each of which knows its line for messages.

use std::cmp::Reverse;

use csv::{ReaderBuilder, StringRecord};
use itertools::Itertools;

use crate::{FileError, file_error::quoted};

/// A row of cells, which are given without the white space around them.
#[derive(Debug, Clone)]
pub struct Row {
    /// The line that it starts on, counted from 1.
    pub line: usize,
    /// The offset of its first byte.
    pub start: usize,
    cells: StringRecord,
}

impl Row {
    /// A row that was not cut from a text, and so has no offset.
    pub(crate) fn new<T: AsRef<str>>(line: usize, cells: impl IntoIterator<Item = T>) -> Self {
        Self { line, start: 0, cells: cells.into_iter().collect() }
    }

    /// The cell in `column`, counted from 0. It is empty if the row ends before it.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    /// Every cell, from the left.
    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(str::trim)
    }

    /// The number of cells, empty ones included.
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// The cells that are not empty, each with its column.
    pub(crate) fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells().enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    /// The width without the empty cells at the end.
    pub(crate) fn used_width(&self) -> usize {
        self.filled().last().map_or(0, |(column, _)| column + 1)
    }

    /// The column that a user means by a heading in this row, or else by a number from 1.
    pub(crate) fn column_called(&self, name: &str) -> Result<usize, FileError> {
        let wanted = name.trim().to_lowercase();
        let by_heading = self.cells().position(|heading| heading.to_lowercase() == wanted);
        let by_number =
            || name.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < self.width());
        let missing = || FileError::new(format!("it has no column {}", quoted(name)));
        by_heading.or_else(by_number).ok_or_else(missing)
    }

    /// What a user can call a column: its heading, or its number if the heading would not do.
    pub(crate) fn name_of(&self, column: usize) -> String {
        let heading = self.cell(column);
        let is_plain = |it: char| it.is_alphanumeric() || " _-.?".contains(it);
        let will_do = (1..=40).contains(&heading.len())
            && !heading.starts_with('-')
            && heading.chars().all(is_plain)
            && self.column_called(heading) == Ok(column);
        if will_do { heading.into() } else { (column + 1).to_string() }
    }

    /// Adds columns to a refusal, as choices for `option`. Each comes with one of its cells.
    pub(crate) fn offer<'a>(
        &self,
        error: FileError,
        option: &'static str,
        columns: impl Iterator<Item = (usize, &'a str)>,
    ) -> FileError {
        let contents = if option == "column" { "words" } else { option };
        columns.fold(error, |error, (column, example)| {
            let label = format!("Use {contents} such as {}", quoted(example));
            error.or(option, self.name_of(column), &label)
        })
    }
}

/// Settings for rows of any width, none of which is set apart as a header.
pub(crate) fn parser(delimiter: u8) -> ReaderBuilder {
    let mut parser = ReaderBuilder::new();
    parser.delimiter(delimiter).has_headers(false).flexible(true);
    parser
}

/// The rows of `text` that are not empty.
pub(crate) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    // No record can be an error: the text is valid UTF-8, and rows may have any width.
    let records = parser(delimiter).from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.filter_map(move |cells| {
        // The parser gives the position of any blank lines before the row, and not of the row.
        let position = cells.position()?;
        let rest = &text.as_bytes()[position.byte() as usize..];
        let skipped = rest.iter().take_while(|byte| b"\r\n".contains(byte));
        let start = position.byte() as usize + skipped.clone().count();
        let line = position.line() as usize + skipped.filter(|&&byte| byte == b'\n').count();
        Some(Row { line, start, cells })
    });
    rows.filter(|row| row.filled().next().is_some())
}

/// The commonest width above one, and how many rows have it. A tie goes to the smaller width.
pub(crate) fn commonest_width(rows: &[Row]) -> Option<(usize, usize)> {
    let widths = rows.iter().map(Row::width).filter(|&width| width > 1).counts();
    widths.into_iter().max_by_key(|&(width, times)| (times, Reverse(width)))
}

/// Whether `word` is one of the words in `list`, which has spaces between them.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    // The first test is only for speed: it rules most words out without splitting the list.
    list.contains(word) && list.split(' ').any(|it| it == word)
}
