//! The first entries of a word list, the headings above them, and whether they make a table at all.

use std::io::{self, BufRead};

use super::{
    counts::{is_digits, is_number},
    options::ListOptions,
    split::Split,
};
use crate::spreadsheet::{Row, commonest_width, find_headings, is_among};

/// The columns are judged by this many rows.
const SAMPLE_ROWS: usize = 2000;
/// A title and the headings may take this many rows before the first entry.
const MAX_ROWS_ABOVE: usize = 12;
/// Further columns are looked at only if the user chooses them.
const MAX_COLUMNS: usize = 64;

/// The likeliest first.
pub const WORD_HEADINGS: &str = "word words wordform form term token ngram lemma headword text sentence \
                                 front wort mot palabra palavra parola woord ord słowo слово vorto";
pub const MEANING_HEADINGS: &str = "translation meaning definition gloss english";

pub struct Entries {
    pub split: Split,
    /// The first rows below the headings.
    pub rows: Vec<Row>,
    /// As many cells as an entry has. They are empty if the list has no headings.
    pub headings: Row,
    /// The columns that mostly hold numbers.
    pub numbers: Vec<usize>,
    rows_above: usize,
}

pub fn has_letters(cell: &str) -> bool {
    cell.contains(char::is_alphabetic) && !is_number(cell)
}

impl Entries {
    /// Splits the start of a file, and sets apart the title and the headings.
    pub fn new(head: &str, split: Split, options: &ListOptions) -> Self {
        let rows = Vec::from_iter(split.rows(head.as_bytes()).flatten().take(SAMPLE_ROWS));
        let width = commonest_width(&rows).map_or(1, |(width, _)| width);
        let headings = Row::new(0, vec![""; width]);
        let mut entries = Self { split, rows, headings, numbers: Vec::new(), rows_above: 0 };
        entries.numbers = entries.columns_of(is_number);

        let chosen = options.column.as_ref().filter(|it| !is_digits(it));
        let is_known = |cell: &str| {
            let cell = cell.to_lowercase();
            [WORD_HEADINGS, MEANING_HEADINGS, "id"].iter().any(|list| is_among(&cell, list))
                || chosen.is_some_and(|name| name.trim().to_lowercase() == cell)
        };
        // The headings are a row with a known one or, above numbers, any row that spans the list.
        let first = entries.rows.iter().position(|row| entries.fits(row)).unwrap_or(0);
        let has_numbers = !entries.numbers.is_empty();
        let above = &entries.rows[..if has_numbers { first } else { entries.rows.len() }];
        let spans = |row: &&Row| match split {
            Split::Spaces => row.width() == width,
            _ => row.used_width() >= width.min(2),
        };
        let widest = find_headings(above, |_| None).filter(spans);
        let mut candidates = above.iter().filter(|_| has_numbers).filter(spans).chain(widest);
        let known = candidates.find(|row| row.cells().any(is_known));
        // Below known headings every row is an entry, so that a bad first entry is not skipped.
        entries.rows_above =
            known.map_or(first, |row| above.partition_point(|it| it.line <= row.line));
        entries.headings =
            known.or(widest.filter(|_| has_numbers)).unwrap_or(&entries.headings).clone();
        entries.rows.drain(..entries.rows_above);
        entries
    }

    /// Whether a row has a number where the others do or, in a list without numbers, several cells.
    fn fits(&self, row: &Row) -> bool {
        // Split at spaces, `Top 100 words` is a title, but `the 5 400` is a word and its count.
        let is_title =
            self.split == Split::Spaces && !row.cells().skip(self.headings.width()).all(is_number);
        match self.numbers[..] {
            [] => row.width() > 1,
            _ => self.numbers.iter().any(|&column| is_number(row.cell(column))) && !is_title,
        }
    }

    /// Whether the cells are a table's, and not the words or the clauses of prose.
    pub fn make_a_table(&self, head: &str) -> bool {
        let all = self.rows.len();
        let count = |test: &dyn Fn(&Row) -> bool| self.rows.iter().filter(|row| test(row)).count();
        let nearly_all = |some: usize| 10 * some >= 9 * all;
        let fitting = count(&|row| self.fits(row));
        let texts = self.columns_of(has_letters).len();
        let starts_short =
            nearly_all(count(&|row| (1..=3).contains(&row.cell(0).split_whitespace().count())));
        let is_even = nearly_all(count(&|row| row.width() == self.headings.width()));
        let is_table = match (self.split, self.numbers.is_empty()) {
            // A list with a few bad lines is still a list, and is refused as one.
            (Split::Spaces, false) => 2 * fitting > all && (1..=2).contains(&texts),
            (Split::At(_), false) => 2 * fitting > all && texts > 0,
            _ if !nearly_all(fitting) || fitting <= self.rows_above.saturating_sub(1) => false,
            (Split::At(b'\t'), true) => true,
            (Split::At(delimiter), true) => {
                // In prose, a space follows each comma or semicolon.
                let is_tight =
                    |pair: &&[u8]| pair[0] == delimiter && !pair[1].is_ascii_whitespace();
                let tight = head.as_bytes().windows(2).filter(is_tight).count();
                nearly_all(tight + 1) && (is_even || starts_short)
                    || is_even && starts_short && all > 4
            }
            (split, _) => split == Split::Dash && starts_short && all > 4,
        };
        is_table && fitting > 1 && self.rows_above <= MAX_ROWS_ABOVE
    }

    /// Every entry of the whole file. Files that were joined repeat their headings, which are left
    /// out. An entry such as `ice cream 30`, which spaces have split, is put together again.
    pub fn all(&self, input: impl BufRead, words: usize) -> impl Iterator<Item = io::Result<Row>> {
        let joined = move |row: Row| {
            let extra = row.width().saturating_sub(self.headings.width());
            if self.split != Split::Spaces || extra == 0 || !has_letters(row.cell(words + 1)) {
                return row;
            }
            let cells = Vec::from_iter(row.cells());
            let phrase = cells[words..=words + extra].join(" ");
            Row::new(row.line, [&cells[..words], &[&phrase], &cells[words + extra + 1..]].concat())
        };
        let rows = self.split.rows(input).skip(self.rows_above).map(move |row| row.map(joined));
        rows.filter(|row| !row.as_ref().is_ok_and(|row| row.cells().eq(self.headings.cells())))
    }

    pub fn has_headings(&self) -> bool {
        self.headings.used_width() > 0
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cell(column))
    }

    /// The columns in which at least half of the cells pass `test`.
    pub fn columns_of(&self, test: fn(&str) -> bool) -> Vec<usize> {
        let passing = |column| self.cells(column).filter(|cell| test(cell)).count();
        (0..self.headings.width().min(MAX_COLUMNS))
            .filter(|&it| 2 * passing(it) >= self.rows.len().max(1))
            .collect()
    }

    /// Whether over a fifth of the cells have more than four words, or end as sentences do.
    pub fn has_sentences(&self, column: usize) -> bool {
        let is_sentence = |cell: &&str| {
            cell.split_whitespace().count() > 4 || cell.ends_with(['.', '!', '?', '。'])
        };
        5 * self.cells(column).filter(is_sentence).count() > self.rows.len()
    }
}
