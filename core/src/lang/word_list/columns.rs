//! Tells which column of a list holds the words, and which their counts.

use foldhash::HashSet;

use super::{
    counts::Number,
    error::ListError,
    options::ListOptions,
    split::{Split, is_nearly_all},
};
use crate::spreadsheet::{Clue, Row, find_headings, most_common};

/// A title and the headings may take this many rows before the first entry.
const MAX_ROWS_ABOVE: usize = 12;
/// A list is narrower than this, and the columns of a wider row are not looked at.
const MAX_COLUMNS: usize = 64;

const WORD_HEADINGS: [&str; 22] = [
    "word",
    "words",
    "wordform",
    "form",
    "term",
    "token",
    "ngram",
    "lemma",
    "headword",
    "text",
    "sentence",
    "front",
    "wort",
    "mot",
    "palabra",
    "palavra",
    "parola",
    "woord",
    "ord",
    "słowo",
    "слово",
    "vorto",
];
const MEANING_HEADINGS: [&str; 6] =
    ["translation", "meaning", "definition", "gloss", "english", "back"];
/// A heading names counts if it holds one of these.
const COUNT_STEMS: [&str; 10] =
    ["count", "freq", "fréq", "frec", "frek", "occur", "anzahl", "häufig", "aantal", "частот"];
/// A heading names other numbers if one of its words is among these.
const NOT_COUNTS: [&str; 14] = [
    "rank",
    "rang",
    "id",
    "index",
    "no",
    "nr",
    "level",
    "lesson",
    "chapter",
    "length",
    "year",
    "cumulative",
    "zipf",
    "log",
];

pub(in crate::lang) struct Columns {
    pub words: usize,
    pub counts: Option<usize>,
    /// How many cells an entry has.
    pub width: usize,
    /// How many rows stand above the first entry.
    pub rows_above: usize,
    headings: Option<Row>,
}

pub(super) fn has_letters(cell: &str) -> bool {
    cell.contains(char::is_alphabetic) && Number::parse(cell).is_none()
}

fn is_number(cell: &str) -> bool {
    Number::parse(cell).is_some()
}

/// Some rows of a list, and the headings above them.
struct Sample<'a> {
    headings: Option<&'a Row>,
    entries: Vec<&'a Row>,
    width: usize,
}

impl Columns {
    /// The columns of a list in which most rows are a word and its count.
    pub fn with_counts(
        rows: &[Row],
        split: Split,
        options: &ListOptions,
    ) -> Result<Option<Self>, ListError> {
        let is_entry = |row: &&Row| row.cells().any(has_letters) && row.cells().any(is_number);
        let Some((width, _)) = most_common(rows.iter().filter(is_entry).map(Row::width)) else {
            return Ok(None);
        };
        let entries =
            Vec::from_iter(rows.iter().filter(is_entry).filter(|row| row.width() == width));
        let mut sample = Sample { headings: None, entries, width };
        let numbers = sample.columns_of(is_number);
        let texts = sample.columns_of(has_letters);
        let fits = |row: &Row| {
            numbers.iter().any(|&column| is_number(row.cell(column)))
                && (row.width() == width || split != Split::Spaces)
        };
        // The first count is the likeliest to have a space in it, and must not pass for a title.
        let has_spaced_count =
            |row: &Row| row.width() > width && row.cells().skip(width - 1).all(is_number);
        let is_data = |row: &Row| fits(row) || has_spaced_count(row);
        let Some(rows_above) = rows.iter().position(is_data).filter(|_| !texts.is_empty()) else {
            return Ok(None);
        };
        let fitting = rows.iter().filter(is_entry).filter(|row| fits(row)).count();
        let others = rows[rows_above..]
            .iter()
            .filter(|row| !fits(row) && row.cells().any(has_letters))
            .count();
        // A list with a few bad lines has to be refused, and not read as text.
        let is_list = fitting > others.max(1) && fitting > 4 * others.saturating_sub(5);
        // A sentence with a number in it is no entry.
        let is_wordy = split == Split::Spaces && texts.len() > 2;
        if !options.has_counts && (!is_list || is_wordy || rows_above > MAX_ROWS_ABOVE) {
            return Ok(None);
        }
        sample.entries.retain(|row| fits(row));
        sample.headings = find_headings(rows, |row| is_data(row).then_some(Clue::Data))
            .filter(|row| row.used_width() > 1);
        let Some(counts) = sample.count_column(numbers, options.has_counts)? else {
            return Ok(None);
        };
        let words = match &options.column {
            Some(name) => sample.column_called(name)?,
            None => sample.word_column(&sample.without_labels(texts)),
        };
        if options.column.is_none() && !options.has_counts && !sample.is_short(words) {
            return Ok(None);
        }
        let digits = |column| {
            sample
                .cells(column)
                .map(|cell| cell.bytes().all(|it| it.is_ascii_digit()).then_some(cell.len()))
        };
        if matches!(split, Split::Spaces | Split::At(b','))
            && sample.headings.is_none()
            && digits(counts).all(|length| matches!(length, Some(1..=3)))
            && digits(counts + 1).all(|length| length == Some(3))
        {
            return Err(ListError::CutNumber(sample.entries[0].line));
        }
        // Commas within every count would pass for a column of their own, but for the headings.
        let headings = sample.headings.cloned();
        let width =
            headings.as_ref().filter(|_| split == Split::At(b',')).map_or(width, Row::width);
        Ok(Some(Self { words, counts: Some(counts), width, rows_above, headings }))
    }

    /// The columns of a glossary or a table of texts. `None` if it can be learned whole.
    pub fn without_counts(rows: &[Row], options: &ListOptions) -> Result<Option<Self>, ListError> {
        let is_known = |cell: &str| {
            let heading = cell.to_lowercase();
            [&WORD_HEADINGS[..], &["translation", "meaning", "definition", "english", "rank", "id"]]
                .concat()
                .contains(&heading.as_str())
                || options.column.as_ref().is_some_and(|name| {
                    name.parse::<usize>().is_err() && name.to_lowercase() == heading
                })
        };
        let Some(top) = find_headings(rows, |_| None) else { return Ok(None) };
        let headings = Some(top).filter(|row| row.cells().any(is_known));
        let first_row = rows.iter().position(|row| match headings {
            Some(headings) => std::ptr::eq(row, headings),
            None => row.used_width() > 1,
        });
        let rows_above = first_row.unwrap_or(0) + usize::from(headings.is_some());
        let width = top.width();
        let sample = Sample { headings, entries: rows[rows_above..].iter().collect(), width };
        let texts = sample.columns_of(has_letters);
        let words = match (&options.column, &sample.without_labels(texts.clone())[..]) {
            (Some(name), _) => sample.column_called(name)?,
            (None, []) => return Ok(None),
            (None, _) if texts.len() == 1 && headings.is_none() => return Ok(None),
            (None, &[only]) => only,
            (None, several) => {
                let words = sample.word_column(several);
                let heading = sample.heading(words);
                let is_clear = WORD_HEADINGS.contains(&heading.as_str())
                    || (sample.is_short(words) && !MEANING_HEADINGS.contains(&heading.as_str()));
                if !is_clear {
                    let named = |&column: &usize| {
                        format!("{} ({:?})", column + 1, format!("{:.20}", top.cell(column)))
                    };
                    return Err(ListError::WhichColumn(
                        Vec::from_iter(several.iter().map(named)).join(", "),
                    ));
                }
                words
            }
        };
        Ok(Some(Self { words, counts: None, width, rows_above, headings: headings.cloned() }))
    }

    /// Whether `row` repeats the headings, as happens in files that were joined.
    pub fn is_heading(&self, row: &Row) -> bool {
        self.headings.as_ref().is_some_and(|headings| headings.cells().eq(row.cells()))
    }
}

impl Sample<'_> {
    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.entries.iter().map(move |row| row.cell(column))
    }

    fn heading(&self, column: usize) -> String {
        self.headings.map(|row| row.cell(column).to_lowercase()).unwrap_or_default()
    }

    /// The columns in which most cells pass `test`.
    fn columns_of(&self, test: fn(&str) -> bool) -> Vec<usize> {
        let passes = |&column: &usize| {
            2 * self.cells(column).filter(|cell| test(cell)).count() > self.entries.len()
        };
        (0..self.width.min(MAX_COLUMNS)).filter(passes).collect()
    }

    fn column_called(&self, name: &str) -> Result<usize, ListError> {
        let by_heading =
            (0..self.width).find(|&column| self.heading(column) == name.to_lowercase());
        let by_number = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < self.width);
        by_heading.or_else(by_number).ok_or_else(|| ListError::NoSuchColumn(name.into()))
    }

    /// Drops the columns that repeat a few labels, such as parts of speech.
    fn without_labels(&self, mut columns: Vec<usize>) -> Vec<usize> {
        let variety = |column| {
            let letters = |cell: &str| cell.replace(|letter: char| !letter.is_alphabetic(), "");
            HashSet::from_iter(self.cells(column).map(letters)).len()
        };
        let greatest = columns.iter().copied().map(variety).max().unwrap_or(0);
        columns.retain(|&column| 4 * variety(column) >= greatest);
        columns
    }

    /// The one of `columns` that is headed like words, or else the first.
    fn word_column(&self, columns: &[usize]) -> usize {
        let headed =
            |heading: &&str| columns.iter().copied().find(|&it| self.heading(it) == *heading);
        WORD_HEADINGS.iter().find_map(headed).unwrap_or(columns[0])
    }

    /// Whether the column holds words and short phrases, and not sentences.
    fn is_short(&self, column: usize) -> bool {
        let is_short =
            |cell: &&str| cell.split_whitespace().count() <= 4 && !cell.ends_with(['.', '!', '?']);
        5 * self.cells(column).filter(is_short).count() >= 4 * self.entries.len()
    }

    /// Which of the columns of numbers holds the counts, if any does.
    fn count_column(
        &self,
        mut columns: Vec<usize>,
        has_counts: bool,
    ) -> Result<Option<usize>, ListError> {
        let values = |column| {
            Vec::from_iter(self.cells(column).filter_map(Number::parse).map(|it| it.value))
        };
        let is_named = |column| COUNT_STEMS.iter().any(|stem| self.heading(column).contains(stem));
        let is_alone = columns.len() == 1;
        let numbers_the_rows = |column| {
            let values = values(column);
            let steps = values.windows(2).filter(|pair| pair[1] == pair[0] + 1.0).count();
            let rises = values.windows(2).filter(|pair| pair[1] > pair[0]).count();
            // A few counts may rise by chance, and counts in rising order repeat themselves.
            match values.len() {
                0..5 => !is_alone && steps > 0 && steps + 1 == values.len(),
                rows => is_nearly_all(rises + 1, rows) && (2 * steps > rows || rows > 50),
            }
        };
        columns.retain(|&column| {
            let heading = self.heading(column);
            let is_other =
                heading.split(|it: char| !it.is_alphabetic()).any(|it| NOT_COUNTS.contains(&it));
            (has_counts && is_alone) || !is_other && (is_named(column) || !numbers_the_rows(column))
        });
        let is_whole = |column| {
            self.cells(column).all(|cell| !cell.contains('%'))
                && values(column).iter().all(|it| it.fract() == 0.0)
        };
        let falls = |column| values(column).is_sorted_by(|above, below| above >= below);
        let varies = |column| values(column).windows(2).any(|pair| pair[0] != pair[1]);
        // Each sign narrows the choice, unless no column shows it.
        for sign in [&is_named as &dyn Fn(usize) -> bool, &varies, &is_whole, &falls] {
            if columns.iter().any(|&column| sign(column)) {
                columns.retain(|&column| sign(column));
            }
        }
        match columns[..] {
            [first, _, ..] if !is_named(first) && !falls(first) => {
                Err(ListError::WhichNumber(self.entries[0].line))
            }
            _ => Ok(columns.first().copied()),
        }
    }
}
