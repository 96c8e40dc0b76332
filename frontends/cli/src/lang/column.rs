//! `parlor lang identify --csv`: a file copied through byte for byte, with cells added to each row.

use std::{
    io::{self, BufRead, Read, Write},
    mem,
    ops::{ControlFlow, Range},
};

use parlor_core::{
    csv_cell,
    spreadsheet::{self, Clue, Layout},
};

use super::{
    answers::{Answers, Reader, compact, write_thousandths},
    lines::as_text,
    parallel::{self, Source, Stop},
    rows::{Row, Rows},
};
use crate::console::Console;

/// The header is looked for this far down, since a title may stand above it.
const HEAD_BYTES: u64 = 256 << 10;
/// A batch ends at this size. Short rows are padded to the header's width, so under a very wide
/// header a little input can make a great deal of output.
const BATCH_BYTES: usize = 1 << 20;

/// Where the messages are.
struct Header {
    delimiter: u8,
    /// The offset of its first byte.
    start: usize,
    column: usize,
    width: usize,
    /// The headings of the columns that are added.
    added: &'static [&'static str],
}

/// Some rows, ready for their new cells.
#[derive(Default)]
struct Batch {
    copied: Vec<u8>,
    /// The messages, one after another.
    texts: Vec<u8>,
    /// For each message, where it ends in `texts` and where its cells go in `copied`.
    messages: Vec<(usize, usize)>,
}

struct Table<R> {
    header: Header,
    /// `None` after the end or an error.
    rows: Option<Rows<R>>,
    /// Where the next row starts.
    offset: usize,
    /// An error that is reported once the rows before it have been answered.
    fault: Option<io::Error>,
}

pub(super) fn label(
    mut input: impl BufRead + Send,
    column: &str,
    answers: &Answers,
    console: &mut Console,
) -> Result<(), Stop> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(Stop::Input)?;
    let added = &["language", "confidence", "spans"][..2 + usize::from(answers.has_spans)];
    let header =
        Header::find(&String::from_utf8_lossy(&head), column, added).map_err(Stop::Input)?;
    let delimiter = header.delimiter;
    let rows = Rows::new(head.chain(input), header.delimiter);
    let table = Table { header, rows: Some(rows), offset: 0, fault: None };
    parallel::map_in_order(table, console, |batch, printed| {
        batch.print(answers, delimiter, printed)
    })
}

impl<R: BufRead + Send> Source for Table<R> {
    type Batch = Batch;

    fn read(&mut self, batch: &mut Batch) -> io::Result<bool> {
        let Some(rows) = &mut self.rows else { return self.fault.take().map_or(Ok(false), Err) };
        batch.clear();
        let has_more = rows.read(|row| {
            let start = self.offset;
            self.offset += row.written.len() + row.end.as_slice().len();
            batch.push(row, start..self.offset, &self.header)?;
            let is_full = batch.copied.len() >= BATCH_BYTES;
            Ok(if is_full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        if !matches!(has_more, Ok(true)) {
            (self.rows, self.fault) = (None, has_more.err());
        }
        Ok(true)
    }
}

impl Batch {
    fn clear(&mut self) {
        self.copied.clear();
        self.texts.clear();
        self.messages.clear();
    }

    fn push(&mut self, row: &Row, bytes: Range<usize>, header: &Header) -> io::Result<()> {
        if bytes.contains(&header.start) {
            header.copy(row, &mut self.copied);
            let delimiter = char::from(header.delimiter);
            header.added.iter().try_for_each(|name| write!(self.copied, "{delimiter}{name}"))?;
        } else if bytes.start > header.start && !is_blank(row) {
            header.check(row)?;
            header.copy(row, &mut self.copied);
            self.texts.extend_from_slice(row.cell(header.column));
            self.messages.push((self.texts.len(), self.copied.len()));
        } else {
            self.copied.extend(row.written.iter().chain(&row.end));
            return Ok(());
        }
        self.copied.push(row.end.unwrap_or(b'\n'));
        Ok(())
    }

    fn print(&self, answers: &Answers, delimiter: u8, printed: &mut Vec<u8>) -> io::Result<()> {
        let all = as_text(&self.texts);
        let ends = self.messages.iter().map(|&(end, _)| end);
        let mut texts = ends.scan(0, |start, end| Some(&all[mem::replace(start, end)..end]));
        if answers.reader == Reader::Json {
            return texts.try_for_each(|text| answers.print(text, printed));
        }
        let mut rows = self.messages.iter().map(|&(_, place)| place).zip(texts.clone());
        let mut copied = 0;
        answers.identifier.for_each(texts, |guess| {
            let (place, text) = rows.next().expect("each text gets one answer");
            printed.extend_from_slice(&self.copied[mem::replace(&mut copied, place)..place]);
            printed.push(delimiter);
            match guess.code() {
                code if code.bytes().all(|it| it.is_ascii_alphabetic()) => {
                    printed.extend(code.bytes())
                }
                name => printed.extend(csv_cell(name).bytes()),
            }
            printed.push(delimiter);
            write_thousandths(guess.confidence, printed);
            if answers.has_spans {
                printed.push(delimiter);
                printed.extend(csv_cell(&compact(&answers.identifier.spans(text))).bytes());
            }
        });
        printed.extend_from_slice(&self.copied[copied..]);
        if answers.reader == Reader::Person {
            *printed = harmless(printed);
        }
        Ok(())
    }
}

impl Header {
    /// The row that has a cell called `name`.
    fn find(head: &str, name: &str, added: &'static [&'static str]) -> io::Result<Self> {
        let clue = |row: &spreadsheet::Row| position(row, name).map(|_| Clue::Headings);
        let Layout { delimiter, headings, .. } = spreadsheet::sniff(head, clue);
        let Some(row) = headings else {
            return Err(io::Error::other(format!("it has no header with a column “{name}”")));
        };
        let column = position(&row, name).ok_or_else(|| {
            let names = Vec::from_iter(row.cells()).join(", ");
            io::Error::other(format!("it has no column “{name}”; its header is {names:.200}"))
        })?;
        Ok(Self { delimiter, start: row.start, column, width: row.width(), added })
    }

    /// A row wider than the header has no place for the new cells, and its own may have shifted.
    fn check(&self, row: &Row) -> io::Result<()> {
        let cells = row.width;
        let width = self.width;
        if (width..cells).all(|index| row.cell(index).is_empty()) {
            return Ok(());
        }
        let delimiter = char::from(self.delimiter);
        Err(row.fault(&format!(
            "has {cells} cells and the header has {width}; put quotes around a cell that holds {delimiter:?}"
        )))
    }

    /// Adds `row` as it was written, brought to the header's width.
    fn copy(&self, row: &Row, copied: &mut Vec<u8>) {
        let mut line = &row.written[..];
        for _ in self.width..row.width {
            line = &line[..line.iter().rposition(|&byte| byte == self.delimiter).unwrap_or(0)];
        }
        copied.extend_from_slice(line);
        copied.resize(copied.len() + self.width.saturating_sub(row.width), self.delimiter);
    }
}

/// A line of spaces is no row, though `""` is one with an empty cell.
fn is_blank(row: &Row) -> bool {
    row.width == 0 || row.written.trim_ascii().is_empty()
}

/// The cell that is `name`, or else the one that differs from it only in case and padding.
fn position(row: &spreadsheet::Row, name: &str) -> Option<usize> {
    let loose = |text: &str| text.trim().trim_matches('"').to_lowercase();
    let exact = row.cells().position(|cell| cell == name);
    exact.or_else(|| row.cells().position(|cell| loose(cell) == loose(name)))
}

/// `row` without the control characters that a terminal would obey.
fn harmless(row: &[u8]) -> Vec<u8> {
    let steers = |c: char| c.is_control() && !matches!(c, '\t' | '\r' | '\n');
    String::from_utf8_lossy(row).replace(steers, "\u{FFFD}").into_bytes()
}
