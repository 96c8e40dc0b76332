//! `parlor lang identify --csv`: a file copied through byte for byte, with two cells added to each row.

use std::io::{self, BufRead, Read, Write};

use parlor_core::{
    csv_cell,
    spreadsheet::{self, Clue, Layout},
};

use super::{
    answers::{Answers, Reader},
    identify::Stop,
    rows::{Row, Rows},
};
use crate::console::Console;

/// The header is looked for this far down, since a title may stand above it.
const HEAD_BYTES: u64 = 256 << 10;

/// Where the messages are.
struct Header {
    delimiter: u8,
    /// The offset of its first byte.
    start: usize,
    column: usize,
    width: usize,
}

pub(super) fn label(
    mut input: impl BufRead,
    column: &str,
    answers: &Answers,
    console: &mut Console,
) -> Result<(), Stop> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(Stop::Input)?;
    let header = Header::find(&String::from_utf8_lossy(&head), column).map_err(Stop::Input)?;
    let mut rows = Rows::new(head.chain(input), header.delimiter);
    let mut offset = 0;
    loop {
        let row = rows.read().map_err(Stop::Input)?;
        let bytes = offset..offset + row.written.len() + row.end.as_slice().len();
        offset = bytes.end;
        let is_message = bytes.start > header.start && !is_blank(&row);
        if is_message {
            header.check(&row).map_err(Stop::Input)?;
        }
        let text = row.cell(header.column);
        let printed = match answers.reader {
            Reader::Json if is_message => answers.to(&text),
            Reader::Json => Vec::new(),
            _ if is_message => {
                let verdict = answers.identifier.identify(&text);
                header.extended(&row, [verdict.code(), &format!("{:.3}", verdict.confidence)])
            }
            _ if bytes.contains(&header.start) => header.extended(&row, ["language", "confidence"]),
            _ => [&row.written, row.end.as_slice()].concat(),
        };
        let printed = if answers.reader == Reader::Person { harmless(&printed) } else { printed };
        console.write_all(&printed).map_err(Stop::Output)?;
        if row.cells.is_empty() {
            return Ok(());
        }
    }
}

impl Header {
    /// The row that has a cell called `name`.
    fn find(head: &str, name: &str) -> io::Result<Self> {
        let clue = |row: &spreadsheet::Row| position(row, name).map(|_| Clue::Headings);
        let Layout { delimiter, headings } = spreadsheet::sniff(head, clue);
        let Some(row) = headings else {
            return Err(io::Error::other(format!("it has no header with a column “{name}”")));
        };
        let column = position(&row, name).ok_or_else(|| {
            let names = Vec::from_iter(row.cells()).join(", ");
            io::Error::other(format!("it has no column “{name}”; its header is {names:.200}"))
        })?;
        Ok(Self { delimiter, start: row.start, column, width: row.width() })
    }

    /// A row wider than the header has no place for the new cells, and its own may have shifted.
    fn check(&self, row: &Row) -> io::Result<()> {
        let (cells, width) = (row.cells.len(), self.width);
        if row.cells.iter().skip(width).all(Vec::is_empty) {
            return Ok(());
        }
        let delimiter = char::from(self.delimiter);
        Err(row.fault(&format!(
            "has {cells} cells and the header has {width}; put quotes around a cell that holds {delimiter:?}"
        )))
    }

    /// `row` as it was written, brought to the header's width, and then `added`.
    fn extended(&self, row: &Row, added: [&str; 2]) -> Vec<u8> {
        let mut line = row.written.clone();
        for _ in self.width..row.cells.len() {
            line.truncate(line.iter().rposition(|&byte| byte == self.delimiter).unwrap_or(0));
        }
        line.extend((row.cells.len()..self.width).map(|_| self.delimiter));
        for cell in added {
            line.push(self.delimiter);
            line.extend(csv_cell(cell).bytes());
        }
        line.push(row.end.unwrap_or(b'\n'));
        line
    }
}

/// A line of spaces is no row, though `""` is one with an empty cell.
fn is_blank(row: &Row) -> bool {
    row.cells.is_empty() || String::from_utf8_lossy(&row.written).trim().is_empty()
}

/// The cell that is `name`, or else the one that differs from it only in case and padding.
fn position(row: &spreadsheet::Row, name: &str) -> Option<usize> {
    let loose = |text: &str| text.trim().trim_matches('"').to_lowercase();
    let exact = row.cells().position(|cell| cell == name);
    exact.or_else(|| row.cells().position(|cell| loose(cell) == loose(name)))
}

/// Without the control characters by which a cell could steer a terminal.
fn harmless(row: &[u8]) -> Vec<u8> {
    let steers = |c: char| c.is_control() && !matches!(c, '\t' | '\r' | '\n');
    String::from_utf8_lossy(row).replace(steers, "\u{FFFD}").into_bytes()
}
