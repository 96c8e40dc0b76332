//! Finds the table in what a spreadsheet saved: its separator, its rows and its headings.

use std::cmp::Reverse;

use csv::{ReaderBuilder, StringRecord, Trim};

use super::lines::{Line, after};

/// The heading that an export gives its first column.
pub(super) const THING_HEADING: &str = "thing";
/// How many rows are looked at to find the separator and the headings.
pub(super) const SAMPLE_ROWS: usize = 50;
/// Bounds the memory of one row, with room to spare for any table within the limits.
const MAX_SEPARATORS: usize = 16_000_000;
const SEPARATORS: [u8; 3] = *b",;\t";

// A spreadsheet saves its booleans in the language of its menus.
const YES: [&str; 9] = ["1", "y", "yes", "t", "true", "wahr", "vrai", "verdadero", "vero"];
const NO: [&str; 8] = ["0", "n", "no", "f", "false", "falsch", "faux", "falso"];
const UNKNOWN: [&str; 6] = ["", "?", "-", "na", "n/a", "#n/a"];

/// What a cell below a question says.
#[derive(PartialEq)]
pub(super) enum Cell {
    Answer(bool),
    Unknown,
    Other,
}

impl Cell {
    pub fn of(text: &str) -> Self {
        // A column with gaps is saved as decimals by data frame libraries.
        let text = match text.split_once(['.', ',']) {
            Some((digit @ ("0" | "1"), zeros)) if zeros.bytes().all(|zero| zero == b'0') => digit,
            _ => text,
        };
        let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        if among(&YES) {
            Self::Answer(true)
        } else if among(&NO) {
            Self::Answer(false)
        } else if among(&UNKNOWN) {
            Self::Unknown
        } else {
            Self::Other
        }
    }
}

/// A row of trimmed cells, not all of them empty.
pub(super) struct Row {
    pub line: usize,
    pub cells: StringRecord,
}

impl Row {
    /// The cells that are not empty, each with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    /// How many cells after the first filled one hold a yes or a no.
    fn answers(&self) -> usize {
        self.filled().skip(1).filter(|(_, cell)| matches!(Cell::of(cell), Cell::Answer(_))).count()
    }

    /// Whether this is a thing and mostly answers, which neither a title nor the headings are.
    fn is_data(&self) -> bool {
        2 * self.answers() >= self.filled().count()
    }
}

/// The rows of a sheet, without the empty ones and without Excel's `sep=` line.
pub(super) fn rows(text: &str) -> impl Iterator<Item = Row> {
    let declared = declared_separator(text);
    let separator = declared.unwrap_or_else(|| likeliest_separator(text));
    split(text, separator).skip(declared.iter().len())
}

/// Which of the first rows holds the headings: the widest one above the answers.
pub(super) fn heading_index(sample: &[Row]) -> Option<usize> {
    if &sample.first()?.cells[0] == THING_HEADING {
        return Some(0);
    }
    let above_answers = sample.iter().take_while(|row| !row.is_data()).enumerate();
    let widest =
        above_answers.min_by_key(|(_, row)| Reverse(row.filled().last().map(|cell| cell.0)));
    widest.map(|(index, _)| index)
}

/// Whether the file is meant as a table, sound or not.
pub(super) fn looks_like_one(text: &str, lines: &[Line]) -> bool {
    let on_every_line =
        |&separator: &u8| lines.iter().all(|line| line.text.contains(char::from(separator)));
    (lines.len() > 1 && SEPARATORS.iter().any(on_every_line))
        || has_too_many_cells(text)
        || rows(text)
            .take(SAMPLE_ROWS)
            .enumerate()
            .any(|(index, row)| row.is_data() || (index == 0 && &row.cells[0] == THING_HEADING))
}

/// Whether splitting `text` into rows would take too much memory to try.
pub(super) fn has_too_many_cells(text: &str) -> bool {
    let declared = declared_separator(text);
    let separators =
        text.bytes().filter(|byte| SEPARATORS.contains(byte) || declared == Some(*byte));
    separators.count() > MAX_SEPARATORS
}

fn declared_separator(text: &str) -> Option<u8> {
    let first = text.trim_start().lines().next()?.trim_matches(['"', ' ']);
    after(first, "sep=")?.bytes().next().filter(u8::is_ascii)
}

/// The separator that ends the heading `thing`, or else yields the most answers, or else cells.
fn likeliest_separator(text: &str) -> u8 {
    let evidence = |&separator: &u8| {
        let sample: Vec<_> = split(text, separator).take(SAMPLE_ROWS).collect();
        let ends_heading = sample.first().is_some_and(|row| &row.cells[0] == THING_HEADING);
        let total = |count: fn(&Row) -> usize| sample.iter().map(count).sum::<usize>();
        Reverse((ends_heading, total(Row::answers), total(|row| row.cells.len())))
    };
    SEPARATORS.into_iter().min_by_key(evidence).unwrap_or(b',')
}

fn split(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    // Rows of any length, read from a string at an ASCII separator, cannot fail.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.filter_map(move |cells| {
        // The position lies before any blank lines that the reader skipped.
        let start = cells.position()?;
        let skipped =
            text.as_bytes()[start.byte() as usize..].iter().take_while(|&&byte| byte == b'\n');
        Some(Row { line: start.line() as usize + skipped.count(), cells })
    });
    rows.filter(|row| row.filled().next().is_some())
}
