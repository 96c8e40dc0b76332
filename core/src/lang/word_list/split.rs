//! The ways in which a line of a list parts into cells.

use crate::spreadsheet::{self, Row, most_common};

/// What people type between a word and its meaning.
const DASHES: [&str; 5] = [" - ", " – ", " — ", " = ", ": "];

#[derive(Clone, Copy, PartialEq)]
pub(in crate::lang) enum Split {
    /// At a spreadsheet's delimiter.
    At(u8),
    /// At white space, colons and equals signs.
    Spaces,
    /// In two, at the first dash, or before a closing part in brackets.
    Dash,
}

pub(super) fn is_comment(line: &str) -> bool {
    ["#", "```"].iter().any(|start| line.trim_start().starts_with(start))
}

impl Split {
    /// A row for each line that has one. A quote ends with its line, since lists count quotes too.
    pub fn rows(self, text: &str, first_line: usize) -> impl Iterator<Item = Row> {
        let lines = (first_line..).zip(text.split('\n'));
        let lines = lines.flat_map(|(number, line)| line.split('\r').map(move |it| (number, it)));
        lines
            .filter(|(_, line)| !line.is_empty() && !is_comment(line))
            .map(move |(number, line)| self.row(number, line))
            .filter(|row| row.filled().next().is_some())
    }

    fn row(self, number: usize, line: &str) -> Row {
        match self {
            // Setting up a parser costs far more than a line, so it is kept for quotes that span a delimiter.
            Self::At(delimiter)
                if line.split(char::from(delimiter)).any(|it| it.matches('"').count() % 2 == 1) =>
            {
                let parsed =
                    spreadsheet::rows(line, delimiter).next().filter(|row| row.width() > 1);
                match parsed {
                    Some(row) => Row::new(number, row.cells()),
                    None => Row::new(number, line.split(char::from(delimiter))),
                }
            }
            // Keyboards' dictionaries name each cell: `word=the,f=222`.
            Self::At(b',') | Self::Spaces
                if line.contains(',') && line.split(',').all(|it| it.contains('=')) =>
            {
                Row::new(number, line.split(',').filter_map(|cell| Some(cell.split_once('=')?.1)))
            }
            Self::At(delimiter) => Row::new(
                number,
                line.split(char::from(delimiter)).map(|cell| cell.trim_matches('"')),
            ),
            Self::Spaces => {
                let cells = line.split([' ', '\t', '\u{3000}', ':', '=']);
                Row::new(number, cells.filter(|cell| !cell.is_empty()))
            }
            Self::Dash => {
                let at_dash = DASHES.iter().filter_map(|dash| line.split_once(dash)).min();
                match at_dash.or_else(|| line.trim_end().strip_suffix(')')?.split_once(" (")) {
                    Some((word, meaning)) => Row::new(number, [word, meaning]),
                    None => Row::new(number, [line]),
                }
            }
        }
    }

    /// Joins an entry of several words, such as `ice cream 30`, that spaces have parted.
    pub fn mended(self, row: Row, words: usize, width: usize) -> Row {
        let has_more_words =
            row.width() > width && row.cell(words + 1).contains(char::is_alphabetic);
        if self != Self::Spaces || !has_more_words {
            return row;
        }
        let mut cells = Vec::from_iter(row.cells());
        let end = words + row.width() - width;
        let entry = cells[words..=end].join(" ");
        cells.splice(words..=end, [entry.as_str()]);
        Row::new(row.line, cells)
    }

    /// Whether a count may go on in the next cell, as in `the,5,400` or `the 5 400`.
    pub fn cuts_a_number(self, row: &Row, counts: usize, width: usize) -> bool {
        let is_digits = |cell: &str| !cell.is_empty() && cell.bytes().all(|it| it.is_ascii_digit());
        matches!(self, Self::At(b',') | Self::Spaces)
            && row.width() != width
            && is_digits(row.cell(counts + 1))
    }

    /// Whether nearly every row but a title has several cells.
    pub fn parts_most(self, sample: &[Row]) -> bool {
        let body = below_title(sample);
        let parted = body.iter().filter(|row| row.width() > 1).count();
        parted > 1 && parted > sample.len() - body.len() && is_nearly_all(parted, body.len())
    }

    /// Whether the cells are a table's, and not the clauses of prose or verse.
    pub fn gives_table(self, head: &str, sample: &[Row]) -> bool {
        let body = below_title(sample);
        let is_short = |row: &&Row| (1..=3).contains(&row.cell(0).split_whitespace().count());
        let starts_short = is_nearly_all(body.iter().filter(is_short).count(), body.len());
        let is_even = most_common(body.iter().map(Row::width))
            .is_some_and(|(_, times)| is_nearly_all(times, body.len()));
        let has_table = match self {
            Self::At(b'\t') => true,
            Self::At(delimiter) => {
                // In prose a space follows each mark.
                let marks = head.as_bytes().windows(2).filter(|pair| pair[0] == delimiter);
                let tight = marks.filter(|pair| !pair[1].is_ascii_whitespace()).count();
                let is_tight = is_nearly_all(tight + 1, body.len());
                (is_tight && (is_even || starts_short))
                    || (is_even && starts_short && body.len() > 4)
            }
            Self::Dash | Self::Spaces => starts_short && body.len() > 4,
        };
        has_table && self.parts_most(sample)
    }
}

fn below_title(sample: &[Row]) -> &[Row] {
    &sample[sample.iter().take_while(|row| row.width() < 2).count()..]
}

pub(super) fn is_nearly_all(some: usize, all: usize) -> bool {
    10 * some >= 9 * all
}
