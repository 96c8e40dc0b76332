//! Finds a CSV file's delimiter and its row of headings, from its first rows.
//!
//! The headings are not always the first row, since people put a title above them.

use std::cmp::Reverse;

use super::row::{Row, commonest_width, rows};

/// The possible delimiters. A tie goes to the later one, which is rarer in ordinary text.
pub(crate) const DELIMITERS: [u8; 4] = *b",|;\t";
/// How many rows are looked at.
const SAMPLE_ROWS: usize = 50;

/// What the caller can tell of a row from its cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clue {
    /// It holds a heading that the caller expects.
    Headings,
    /// It holds values, so the headings stand above it or nowhere.
    Data,
}

/// How a file holds its table.
#[derive(Debug, Clone)]
pub struct Layout {
    /// The byte between two cells: a comma, unless the file shows another.
    pub delimiter: u8,
    /// The row that names the columns, unless the data starts without one.
    pub headings: Option<Row>,
    /// The first rows.
    pub sample: Vec<Row>,
}

impl Layout {
    pub(crate) fn with_delimiter(
        text: &str,
        byte: u8,
        clue: impl Fn(&Row) -> Option<Clue>,
    ) -> Self {
        let rows = rows(text, byte).skip(declared_delimiter(text).iter().count());
        let sample = Vec::from_iter(rows.take(SAMPLE_ROWS));
        Self { delimiter: byte, headings: find_headings(&sample, clue).cloned(), sample }
    }
}

/// Finds the layout from the first rows of `text`.
///
/// The delimiter is the one that Excel's `sep=` line names. Without that line it is the one that
/// splits off a heading that the caller expects, or else gives the most rows of one width.
pub fn sniff(text: &str, clue: impl Fn(&Row) -> Option<Clue>) -> Layout {
    if let Some(delimiter) = declared_delimiter(text) {
        return Layout::with_delimiter(text, delimiter, clue);
    }
    let tried = DELIMITERS.into_iter().filter_map(|delimiter| {
        let layout = Layout::with_delimiter(text, delimiter, &clue);
        let expected = layout.headings.as_ref().filter(|row| clue(row) == Some(Clue::Headings));
        let even_percent =
            commonest_width(&layout.sample).map_or(0, |it| 100 * it.1 / layout.sample.len());
        let splits_rows = expected.map_or(even_percent > 0, |row| row.width() > 1);
        let fit = (expected.map(|row| (splits_rows, Reverse(row.line), row.width())), even_percent);
        (splits_rows || delimiter == b',').then_some((fit, layout))
    });
    tried.max_by_key(|(fit, _)| *fit).expect("a comma is always possible").1
}

/// The row with an expected heading, or else the first row above the data that is as wide as the
/// table. Titles are narrower.
pub(crate) fn find_headings(sample: &[Row], clue: impl Fn(&Row) -> Option<Clue>) -> Option<&Row> {
    let data_start = sample.iter().position(|row| clue(row) == Some(Clue::Data));
    let above_data = &sample[..data_start.unwrap_or(sample.len())];
    // Data can hold an expected heading by chance. The sign is an equally full row above it.
    let is_below_titles = |row: &&Row| {
        let mut above = sample.iter().take_while(|above| !std::ptr::eq(*above, *row));
        above.all(|above| above.filled().count() < row.filled().count().max(2))
    };
    let expected = above_data.iter().filter(|row| clue(row) == Some(Clue::Headings));
    if let Some(row) = expected.filter(is_below_titles).min_by_key(|row| row.width() == 1) {
        return Some(row);
    }
    let mut widths = Vec::from_iter(sample.iter().map(Row::used_width));
    widths.sort_unstable();
    // Rows of data may end in empty cells, and a few may have a remark beyond the table.
    let table_width = *widths.get(widths.len() * 3 / 4)?;
    above_data.iter().min_by_key(|row| Reverse(row.used_width().min(table_width)))
}

/// What Excel's `sep=` line names, if `text` starts with one.
pub(crate) fn declared_delimiter(text: &str) -> Option<u8> {
    let start = text.trim_start().trim_start_matches('"').as_bytes();
    let (word, rest) = start.split_at_checked("sep=".len())?;
    let is_delimiter = |byte: &u8| byte.is_ascii() && !b"\r\n\"".contains(byte);
    rest.first().copied().filter(is_delimiter).filter(|_| word.eq_ignore_ascii_case(b"sep="))
}
