//! Splits the lines of a word list into cells, as they stream by.

use std::{
    io::{self, BufRead},
    iter,
};

use csv::{ErrorKind, StringRecord, Terminator};

use crate::spreadsheet::{self, Row};

/// What people type between a word and its meaning.
const DASHES: [&str; 5] = [" - ", " – ", " — ", " = ", ": "];

#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    /// At a delimiter, as in any CSV file.
    At(u8),
    /// At white space, colons and equals signs.
    Spaces,
    /// In two, as in `hundo - dog` or `hundo (dog)`.
    Dash,
}

impl Split {
    /// The rows that are not empty, after any `#` comments at the top.
    pub fn rows(self, mut input: impl BufRead) -> impl Iterator<Item = io::Result<Row>> {
        let has_line_feeds = input.fill_buf().is_ok_and(|start| start.contains(&b'\n'));
        let end = if has_line_feeds { b"\n" } else { b"\r" };
        // No text holds a NUL, so with that delimiter the parser gives whole lines.
        let delimiter = if let Self::At(delimiter) = self { delimiter } else { 0 };
        let mut parser = spreadsheet::parser(delimiter);
        // Programs that separate cells with tabs seldom quote them, so a quote there is text.
        parser.quoting(![0, b'\t'].contains(&delimiter)).terminator(Terminator::Any(end[0]));
        let mut parser = parser.from_reader(input.chain(&end[..]));
        let mut cells = StringRecord::new();
        let rows = iter::from_fn(move || {
            match parser.read_record(&mut cells).map_err(csv::Error::into_kind) {
                Ok(false) => None,
                Ok(true) => {
                    Some(Ok(self.row(parser.position().line().max(2) as usize - 1, &cells)))
                }
                Err(ErrorKind::Io(cause)) => Some(Err(cause)),
                Err(_) => Some(Err(io::ErrorKind::InvalidData.into())),
            }
        });
        let is_blank = |row: &Row| row.used_width() == 0 || row.cell(0).starts_with("```");
        rows.filter(move |row| !row.as_ref().is_ok_and(is_blank)).skip_while(|row| {
            row.as_ref().is_ok_and(|row| row.cell(0).starts_with('#') && row.cell(0) != "#")
        })
    }

    fn row(self, number: usize, cells: &StringRecord) -> Row {
        let line = cells.as_slice().trim();
        let at_dash = || DASHES.iter().filter_map(|dash| line.split_once(dash)).min();
        match self {
            // The dictionaries of phones' keyboards name each cell: `word=the,f=222`.
            Self::At(b',') if cells.len() > 1 && cells.iter().all(|it| it.contains('=')) => {
                Row::new(number, cells.iter().filter_map(|it| it.rsplit('=').next()))
            }
            Self::At(_) => Row::new(number, cells.iter().map(|it| it.trim().trim_matches('"'))),
            Self::Spaces => {
                let cells = line.split([' ', '\t', '\u{3000}', ':', '=']);
                Row::new(number, cells.filter(|cell| !cell.is_empty()))
            }
            Self::Dash => match at_dash().or_else(|| line.strip_suffix(')')?.split_once(" (")) {
                Some((word, meaning)) => Row::new(number, [word, meaning]),
                None => Row::new(number, [line]),
            },
        }
    }
}
