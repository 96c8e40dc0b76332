//! Word-frequency lists and glossaries, as corpora publish them and spreadsheets save them.
//!
//! The start of a file shows how its lines part into cells and what each column holds. Every line
//! is then held to that.

mod columns;
mod counts;
mod error;
mod json;
mod options;
mod split;

#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Read};

use crate::spreadsheet::{self, Row};
use columns::{Columns, has_letters};
use counts::Number;
pub use error::ListError;
pub use options::ListOptions;
use split::Split;

/// A whole list is one line if only carriage returns part its rows, or if it is JSON.
const MAX_LINE_BYTES: u64 = 64 << 20;
/// The columns are judged by this many rows.
const SAMPLE_ROWS: usize = 2000;

/// What a file to learn from holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Material {
    /// Running text.
    Text,
    /// Words with their counts.
    Frequencies {
        /// The line of the first word. Those above it were taken for a heading.
        first_line: usize,
    },
    /// Columns without counts, such as words beside their translations, of which one was learned.
    Column {
        /// Which one, counted from 1.
        number: usize,
    },
}

/// A file that is not running text.
pub(super) enum List {
    Lines(Split, Columns),
    Json(ListOptions),
}

/// What takes some words and the number of times that they occur.
type Sink<'a> = &'a mut dyn FnMut(&str, u64);

/// The list that starts with `head`, or `None` for running text.
pub(super) fn recognise(head: &str, options: &ListOptions) -> Result<Option<List>, ListError> {
    if json::starts(head) {
        return Ok(Some(List::Json(options.clone())));
    }
    let delimiter = spreadsheet::sniff(head, |_| None).delimiter;
    // In `the 1,234` the comma parts no cells, so spaces are tried before commas.
    let splits = match delimiter {
        b',' => [Split::Spaces, Split::At(delimiter)],
        _ => [Split::At(delimiter), Split::Spaces],
    };
    for split in splits {
        let sample = Vec::from_iter(split.rows(head, 1).take(SAMPLE_ROWS));
        if let Some(columns) = Columns::with_counts(&sample, split, options)? {
            return Ok(Some(List::Lines(split, columns)));
        }
    }
    if options.has_counts {
        return Err(ListError::NoCount(
            Split::Spaces.rows(head, 1).next().map_or(1, |row| row.line),
        ));
    }
    let delimited =
        spreadsheet::rows(head, delimiter).filter(|row| !split::is_comment(row.cell(0)));
    for (split, sample) in [
        (Split::At(delimiter), Vec::from_iter(delimited.take(SAMPLE_ROWS))),
        (Split::Dash, Vec::from_iter(Split::Dash.rows(head, 1).take(SAMPLE_ROWS))),
    ] {
        if split.gives_table(head, &sample) || options.column.is_some() && split.parts_most(&sample)
        {
            let columns = Columns::without_counts(&sample, options)?;
            return Ok(columns.map(|columns| List::Lines(split, columns)));
        }
    }
    match &options.column {
        Some(column) if column != "1" => Err(ListError::NoSuchColumn(column.clone())),
        _ => Ok(None),
    }
}

impl List {
    /// Hands the words of the whole file to `sink`.
    pub fn read(self, input: &mut dyn BufRead, sink: Sink) -> io::Result<Material> {
        match self {
            Self::Json(options) => read_json(input, &options, sink),
            Self::Lines(split, columns) => match (split, columns.counts) {
                (_, Some(counts)) => read_counts(input, split, &columns, counts, sink),
                (Split::At(delimiter), None) => read_cells(input, delimiter, &columns, sink),
                (_, None) => {
                    for_each_row(input, split, columns.rows_above, |row| {
                        sink(row.cell(columns.words), 1);
                        Ok(())
                    })?;
                    Ok(Material::Column { number: columns.words + 1 })
                }
            },
        }
    }
}

fn read_json(input: &mut dyn BufRead, options: &ListOptions, sink: Sink) -> io::Result<Material> {
    let mut text = String::new();
    input.take(MAX_LINE_BYTES).read_to_string(&mut text)?;
    let lines = json::as_lines(&text).ok_or(ListError::Json)?;
    let head = &lines[..lines.floor_char_boundary(64 << 10)];
    let list = recognise(head, options)?.filter(|list| matches!(list, List::Lines(..)));
    let Some(list) = list else {
        sink(&lines, 1);
        return Ok(Material::Text);
    };
    list.read(&mut lines.as_bytes(), sink)
}

/// Reads one column. Unlike a list with counts, it may have cells of several lines.
fn read_cells(
    input: &mut dyn BufRead,
    delimiter: u8,
    columns: &Columns,
    sink: Sink,
) -> io::Result<Material> {
    // Programs that part cells with tabs seldom quote them, so a quote there is part of the text.
    let mut parser = spreadsheet::parser(delimiter).quoting(delimiter != b'\t').from_reader(input);
    let filled = parser.records().filter(|cells| {
        !cells
            .as_ref()
            .is_ok_and(|cells| cells.as_slice().trim().is_empty() || split::is_comment(&cells[0]))
    });
    for cells in filled.skip(columns.rows_above) {
        sink(cells?.get(columns.words).unwrap_or_default(), 1);
    }
    Ok(Material::Column { number: columns.words + 1 })
}

/// Nothing is handed to `sink` unless every line is sound.
fn read_counts(
    input: &mut dyn BufRead,
    split: Split,
    columns: &Columns,
    counts: usize,
    sink: Sink,
) -> io::Result<Material> {
    let mut words = Vec::new();
    let mut numbers = Vec::new();
    for_each_row(input, split, columns.rows_above, |row| {
        let row = split.mended(row, columns.words, columns.width);
        let word = row.cell(columns.words);
        let count = row.cell(counts);
        // Lists count numbers and signs too, which teach nothing.
        let is_sign = !has_letters(word)
            && (!word.is_empty()
                || !row.cells().any(has_letters)
                || Number::parse(count).is_some());
        if is_sign || columns.is_heading(&row) {
            return Ok(());
        }
        if split.cuts_a_number(&row, counts, columns.width) {
            return Err(ListError::CutNumber(row.line));
        }
        let number = Number::parse(count).ok_or(ListError::NoCount(row.line))?;
        words.push(Box::<str>::from(word));
        numbers.push((row.line, number));
        Ok(())
    })?;
    let last_word = words.last().map_or("", |word| word);
    for (word, times) in words.iter().zip(counts::settle(&numbers, last_word)?) {
        if times > 0 {
            sink(word, times);
        }
    }
    Ok(Material::Frequencies { first_line: numbers.first().map_or(0, |&(line, _)| line) })
}

fn for_each_row(
    input: &mut dyn BufRead,
    split: Split,
    mut rows_to_skip: usize,
    mut take: impl FnMut(Row) -> Result<(), ListError>,
) -> io::Result<()> {
    let mut line = String::new();
    for number in 1.. {
        line.clear();
        match input.take(MAX_LINE_BYTES).read_line(&mut line)? as u64 {
            0 => break,
            MAX_LINE_BYTES => return Err(ListError::NoCount(number).into()),
            _ => {}
        }
        for row in split.rows(&line, number) {
            match rows_to_skip {
                0 => take(row)?,
                _ => rows_to_skip -= 1,
            }
        }
    }
    Ok(())
}
