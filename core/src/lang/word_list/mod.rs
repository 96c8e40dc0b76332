//! Reads word-frequency lists and glossaries, so that only their words are learned.
//!
//! The start of a file decides how its lines are split into cells, and which columns hold the words
//! and their counts. Every line is then read in that way. A file without columns is running text.

mod columns;
mod counts;
mod entries;
mod json;
mod options;
mod split;

#[cfg(test)]
mod tests;

use std::io::BufRead;

use crate::{FileError, file_error::quoted, spreadsheet};
use counts::{Number, is_digits};
use entries::{Entries, has_letters};
pub(super) use json::{json_as_csv, starts_like_json};
use options::or_all_text;
pub use options::{ListFormat, ListOptions};
use split::Split;

/// A file that is not running text.
pub(super) struct List {
    entries: Entries,
    words: usize,
    counts: Option<usize>,
}

/// Takes some words and the number of times that they occur.
type Sink<'a> = &'a mut dyn FnMut(&str, u64);

impl List {
    /// The list that starts with `head`, or `None` for running text. A file that `is_csv` was made
    /// from a workbook or from JSON, so it is known to have commas between its cells.
    pub fn find(
        head: &str,
        is_csv: bool,
        options: &ListOptions,
    ) -> Result<Option<Self>, FileError> {
        let delimiter = if is_csv { b',' } else { spreadsheet::sniff(head, |_| None).delimiter };
        let mut splits = [Split::At(delimiter), Split::Spaces, Split::Dash];
        // In `the 1,234` the comma separates no cells.
        let is_in_number = |it: &&[u8]| matches!(it, [b'0'..=b'9', b',', b'0'..=b'9']);
        let in_numbers = head.as_bytes().windows(3).filter(is_in_number).count();
        if !is_csv && delimiter == b',' && 2 * in_numbers > head.matches(',').count() {
            splits.swap(0, 1);
        }
        let mut tried = splits.into_iter().map(|split| Entries::new(head, split, options));
        // If the user has chosen a column, the file is a table however little it looks like one.
        let entries = match tried.find(|it| is_csv || it.make_a_table(head)) {
            Some(entries) => entries,
            None if options.column.is_some() => Entries::new(head, Split::At(delimiter), options),
            None if options.must_have_counts() => Entries::new(head, Split::Spaces, options),
            None => return Ok(None),
        };
        match columns::choose(&entries, options)? {
            Some((_, None)) | None if options.must_have_counts() => Err(no_count(1)),
            chosen => Ok(chosen.map(|(words, counts)| Self { entries, words, counts })),
        }
    }

    /// Hands the words of the whole file to `sink`, and says how it was read.
    pub fn read(self, input: impl BufRead, sink: Sink) -> Result<String, FileError> {
        let name = |column| format!("column {}", quoted(&self.entries.headings.name_of(column)));
        let line = self.entries.rows.first().map_or(1, |row| row.line);
        match self.counts {
            Some(counts) => self.read_counts(input, counts, sink)?,
            None => self.read_column(input, sink)?,
        }
        let words = name(self.words);
        let counts = self.counts.map_or("no column".into(), name);
        Ok(format!("a list from line {line}, with its words in {words} and its counts in {counts}"))
    }

    fn read_column(&self, input: impl BufRead, sink: Sink) -> Result<(), FileError> {
        let has_sentences = self.entries.has_sentences(self.words);
        for row in self.entries.all(input, self.words) {
            let row = row?;
            // A sentence with an unquoted comma in it would be learned only up to that comma.
            if has_sentences && row.used_width() > self.entries.headings.width() {
                let cause = "the row has more cells than the others; put quotes around its text";
                return Err(or_all_text(FileError::at(row.line, cause)));
            }
            sink(row.cell(self.words), 1);
        }
        Ok(())
    }

    fn read_counts(&self, input: impl BufRead, counts: usize, sink: Sink) -> Result<(), FileError> {
        let Entries { split, headings, .. } = &self.entries;
        // Commas and spaces also separate thousands, so `the,5,400` may have its count cut in two.
        // The sign is a row that is too wide or, without headings, three more digits in every row.
        let may_cut = matches!(split, Split::At(b',') | Split::Spaces);
        let is_cut =
            |row: &spreadsheet::Row| row.cell(counts).len() <= 3 && row.cell(counts + 1).len() == 3;
        let are_all_cut = !self.entries.has_headings() && self.entries.rows.iter().all(is_cut);
        let mut words = Vec::new();
        let mut numbers = Vec::new();
        for row in self.entries.all(input, self.words) {
            let row = row?;
            let word = row.cell(self.words);
            // Lists count numbers and punctuation too, which teach nothing.
            if !row.cells().any(has_letters) || !word.is_empty() && !has_letters(word) {
                continue;
            }
            if may_cut
                && (are_all_cut || row.width() > headings.width())
                && is_digits(row.cell(counts + 1))
            {
                let cause = "the count may go on in the next cell; write it without a separator";
                return Err(FileError::at(row.line, cause));
            }
            // A word of several lines has begun with a stray quote, and has swallowed other rows.
            let count = Number::parse(row.cell(counts)).filter(|_| !word.contains('\n'));
            numbers.push((row.line, count.ok_or_else(|| no_count(row.line))?));
            words.push(Box::<str>::from(word));
        }
        let times = counts::settle(&numbers, words.last().map_or("", |word| word))?;
        words.iter().zip(times).filter(|it| it.1 > 0).for_each(|(word, times)| sink(word, times));
        Ok(())
    }
}

fn no_count(line: usize) -> FileError {
    or_all_text(FileError::new(format!("line {line} is not a word and its count")))
}
