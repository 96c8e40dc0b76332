//! `parlor lang identify --csv`: a file copied through byte for byte, with two cells added to each row.

use std::{
    cmp::Reverse,
    io::{self, BufRead, Read, Write},
};

use parlor_core::csv_cell;

use super::{
    answers::{Answers, Reader},
    identify::Stop,
    rows::{Row, Rows},
};
use crate::console::Console;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The header is looked for this far down, since a title may stand above it.
const HEAD_ROWS: usize = 10;
const HEAD_BYTES: u64 = 256 << 10;

/// Where the messages are.
struct Header {
    delimiter: u8,
    rows_above: usize,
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
    let header = Header::find(&head, column).map_err(Stop::Input)?;
    let mut rows = Rows::new(head.chain(input), header.delimiter);
    for index in 0.. {
        let row = rows.read().map_err(Stop::Input)?;
        let is_message = index > header.rows_above && !row.cells.is_empty();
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
            _ if index == header.rows_above => header.extended(&row, ["language", "confidence"]),
            _ => [&row.written, row.end.as_slice()].concat(),
        };
        let printed = if answers.reader == Reader::Person { harmless(&printed) } else { printed };
        console.write_all(&printed).map_err(Stop::Output)?;
        if row.cells.is_empty() {
            break;
        }
    }
    Ok(())
}

impl Header {
    /// The row that has a cell called `name`. The delimiter is the one that parts it most often.
    fn find(head: &[u8], name: &str) -> io::Result<Self> {
        let candidates = Vec::from_iter(DELIMITERS.into_iter().flat_map(|delimiter| {
            let mut rows = Rows::new(head, delimiter);
            (0..HEAD_ROWS).map_while(move |above| Some((delimiter, above, rows.read().ok()?)))
        }));
        let headers = candidates.iter().filter_map(|&(delimiter, rows_above, ref row)| {
            let column = position(row, name)?;
            // Only a title stands above a header. A row as wide makes this one a row of data.
            let mut above = candidates.iter().filter(|it| it.0 == delimiter && it.1 < rows_above);
            if above.any(|(.., above)| filled(above) > 1 && filled(above) >= filled(row)) {
                return None;
            }
            Some(Self { delimiter, rows_above, column, width: row.cells.len() })
        });
        let has_one_column = |header: &Self| header.width == 1;
        let rank = |it: &Self| (has_one_column(it), it.rows_above, Reverse(it.width));
        headers.min_by_key(rank).ok_or_else(|| {
            let firsts = candidates.iter().filter(|(_, above, _)| *above == 0).map(|it| &it.2);
            let widest = firsts.min_by_key(|row| Reverse(row.cells.len()));
            let names = widest.iter().flat_map(|row| (0..row.cells.len()).map(|at| row.cell(at)));
            io::Error::other(match Vec::from_iter(names).join(", ") {
                names if names.is_empty() => format!("it has no header with a column “{name}”"),
                names => format!("it has no column “{name}”; its first row is {names:.200}"),
            })
        })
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

fn filled(row: &Row) -> usize {
    row.cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// The cell that is `name`, or else the one that differs from it only in case and padding.
fn position(row: &Row, name: &str) -> Option<usize> {
    let loose = |text: &str| text.trim().trim_matches('"').to_lowercase();
    let mut columns = 0..row.cells.len();
    let exact = columns.clone().find(|&at| row.cell(at) == name);
    exact.or_else(|| columns.find(|&at| loose(&row.cell(at)) == loose(name)))
}

/// Without the control characters by which a cell could steer a terminal.
fn harmless(row: &[u8]) -> Vec<u8> {
    let steers = |c: char| c.is_control() && !matches!(c, '\t' | '\r' | '\n');
    String::from_utf8_lossy(row).replace(steers, "\u{FFFD}").into_bytes()
}
