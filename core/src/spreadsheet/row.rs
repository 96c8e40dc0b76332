//! A text as rows of cells.

use std::{cmp::Reverse, collections::BTreeMap};

use csv::{ReaderBuilder, StringRecord};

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
}

/// Settings for rows of any width, none of which is set apart as a header.
pub(crate) fn parser(delimiter: u8) -> ReaderBuilder {
    let mut parser = ReaderBuilder::new();
    parser.delimiter(delimiter).has_headers(false).flexible(true);
    parser
}

/// The rows of `text` that are not empty.
pub(crate) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    // Rows of any width, read from a string at an ASCII delimiter, cannot fail.
    let records = parser(delimiter).from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.filter_map(move |cells| {
        // The position lies before any line ends that the parser skipped.
        let position = cells.position()?;
        let rest = &text.as_bytes()[position.byte() as usize..];
        let skipped = rest.iter().take_while(|byte| b"\r\n".contains(byte));
        let start = position.byte() as usize + skipped.clone().count();
        let line = position.line() as usize + skipped.filter(|&&byte| byte == b'\n').count();
        Some(Row { line, start, cells })
    });
    rows.filter(|row| row.filled().next().is_some())
}

/// The width that occurs most often, and how often. Of two as common, it is the smaller.
pub(crate) fn most_common(widths: impl IntoIterator<Item = usize>) -> Option<(usize, usize)> {
    let mut times = BTreeMap::new();
    for width in widths {
        *times.entry(width).or_insert(0) += 1;
    }
    times.into_iter().min_by_key(|&(_, times)| Reverse(times))
}
