//! The rows of a CSV file, each as cells and as the very bytes that spelt it.

use std::{
    borrow::Cow,
    io::{self, BufRead},
};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// A row longer than this is taken for a quote that was never closed.
const MAX_ROW_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Row {
    /// The row after any blank lines before it, without its line end.
    pub written: Vec<u8>,
    /// The first byte of its line end. Any second one starts the next row.
    pub end: Option<u8>,
    /// None in the last row, which holds only what follows the others.
    pub cells: Vec<Vec<u8>>,
    /// The line that it starts on.
    pub line: u64,
}

impl Row {
    pub(super) fn cell(&self, index: usize) -> Cow<'_, str> {
        self.cells.get(index).map(|cell| String::from_utf8_lossy(cell)).unwrap_or_default()
    }

    pub(super) fn fault(&self, cause: &str) -> io::Error {
        io::Error::new(io::ErrorKind::InvalidData, format!("the row on line {} {cause}", self.line))
    }
}

pub(super) struct Rows<R> {
    input: R,
    parser: Reader,
}

impl<R: BufRead> Rows<R> {
    pub(super) fn new(input: R, delimiter: u8) -> Self {
        Self { input, parser: ReaderBuilder::new().delimiter(delimiter).build() }
    }

    pub(super) fn read(&mut self) -> io::Result<Row> {
        let (mut row, mut cell, mut piece) = (Row::default(), Vec::new(), [0; 1024]);
        let line = self.parser.line();
        loop {
            let arrived = self.input.fill_buf()?;
            let at_end = arrived.is_empty();
            // The parser would end even a quoted cell with the input, but a line feed ends only a row.
            let (result, read, copied) =
                self.parser.read_field(if at_end { b"\n" } else { arrived }, &mut piece);
            cell.extend_from_slice(&piece[..copied]);
            if !at_end {
                row.written.extend_from_slice(&arrived[..read]);
                self.input.consume(read);
            }
            let blank = row.written.iter().take_while(|byte| b"\r\n".contains(byte));
            row.line = line + blank.filter(|&&byte| byte == b'\n').count() as u64;
            match result {
                ReadFieldResult::Field { record_end } => {
                    row.cells.push(std::mem::take(&mut cell));
                    if record_end {
                        row.end = if at_end { None } else { row.written.pop() };
                        return Ok(row);
                    }
                }
                _ if at_end && cell.is_empty() => return Ok(row),
                _ if at_end => return Err(row.fault("opens a quote that is never closed")),
                _ => {}
            }
            if row.written.len() > MAX_ROW_BYTES {
                return Err(row.fault("runs past 16 MB; is a quote left open?"));
            }
        }
    }
}
