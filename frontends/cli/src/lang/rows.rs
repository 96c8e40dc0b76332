//! The rows of a CSV file, each as cells and as the very bytes that spelt it.

use std::{
    io::{self, BufRead},
    ops::ControlFlow,
};

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

/// A row longer than this is taken for a quote that was never closed.
const MAX_ROW_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Row {
    /// The row after any blank lines before it, without its line end.
    pub written: Vec<u8>,
    /// The first byte of its line end. Any second one starts the next row.
    pub end: Option<u8>,
    /// How many cells it has. The last row has none, and holds only what follows the others.
    pub width: usize,
    /// The bytes of the cells and where each ends, with room to spare.
    cells: Vec<u8>,
    cell_ends: Vec<usize>,
    filled_bytes: usize,
    /// The line on which the row before it ended.
    line_before: u64,
}

impl Row {
    pub(super) fn cell(&self, index: usize) -> &[u8] {
        let Some(&end) = self.cell_ends[..self.width].get(index) else { return &[] };
        &self.cells[index.checked_sub(1).map_or(0, |before| self.cell_ends[before])..end]
    }

    pub(super) fn fault(&self, cause: &str) -> io::Error {
        let blank = self.written.iter().take_while(|byte| b"\r\n".contains(byte));
        let line = self.line_before + blank.filter(|&&byte| byte == b'\n').count() as u64;
        io::Error::new(io::ErrorKind::InvalidData, format!("the row on line {line} {cause}"))
    }
}

pub(super) struct Rows<R> {
    input: R,
    parser: Reader,
    row: Row,
}

impl<R: BufRead> Rows<R> {
    pub(super) fn new(input: R, delimiter: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        Self { input, parser, row: Row { line_before: 1, ..Row::default() } }
    }

    /// Hands `visit` each row that ends in the input that has arrived, until `visit` breaks off.
    /// The next call goes on from there. Returns false at the end of the input.
    pub(super) fn read(
        &mut self,
        mut visit: impl FnMut(&Row) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<bool> {
        let Self { input, parser, row } = self;
        let arrived = input.fill_buf()?;
        let length = arrived.len();
        let at_end = arrived.is_empty();
        // The parser would end even a quoted cell with the input, but a line feed ends only a row.
        let mut rest = if at_end { b"\n" } else { arrived };
        while !rest.is_empty() {
            let cells = &mut row.cells[row.filled_bytes..];
            let ends = &mut row.cell_ends[row.width..];
            let (result, read, copied, ended) = parser.read_record(rest, cells, ends);
            row.written.extend_from_slice(if at_end { &[] } else { &rest[..read] });
            row.filled_bytes += copied;
            row.width += ended;
            rest = &rest[read..];
            match result {
                _ if row.written.len() > MAX_ROW_BYTES => {
                    return Err(row.fault("runs past 16 MB; is a quote left open?"));
                }
                ReadRecordResult::OutputFull => row.cells.resize(2 * row.cells.len() + 1024, 0),
                ReadRecordResult::OutputEndsFull => row.cell_ends.resize(2 * row.width + 16, 0),
                ReadRecordResult::Record => {
                    row.end = if at_end { None } else { row.written.pop() };
                    let flow = visit(row)?;
                    row.written.clear();
                    row.width = 0;
                    row.filled_bytes = 0;
                    row.end = None;
                    row.line_before = parser.line();
                    if flow.is_break() {
                        break;
                    }
                }
                ReadRecordResult::InputEmpty | ReadRecordResult::End => {}
            }
        }
        let unread = rest.len();
        input.consume(length - unread);
        if at_end && row.filled_bytes > 0 {
            return Err(row.fault("opens a quote that is never closed"));
        }
        if at_end {
            let _ = visit(row)?;
        }
        Ok(!at_end)
    }
}
