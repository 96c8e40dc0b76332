//! Cuts input into batches of whole lines, for the threads of `parallel` to answer.

use std::{
    borrow::Cow,
    fmt::Display,
    io::{self, BufRead},
};

use super::parallel::Source;

/// What becomes of a very long line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overlong {
    /// It is judged by its first megabyte.
    Cut,
    /// It must be copied whole, and stops the run if it is over 64 MB.
    Refuse,
}

impl Overlong {
    fn limit_bytes(self) -> usize {
        if self == Self::Cut { 1 << 20 } else { 64 << 20 }
    }
}

/// One line or more, each ended by a line feed.
#[derive(Default)]
pub(super) struct LineBatch {
    bytes: Vec<u8>,
    lines_before: usize,
}

impl LineBatch {
    pub(super) fn text(&self) -> Cow<'_, str> {
        as_text(&self.bytes)
    }

    /// An error about one of its lines.
    pub(super) fn fault(&self, index: usize, cause: impl Display) -> io::Error {
        let number = self.lines_before + index + 1;
        io::Error::new(io::ErrorKind::InvalidData, format!("line {number} {cause}"))
    }
}

/// For bytes that are nearly always UTF-8, but may have been cut inside a character.
pub(super) fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    simdutf8::basic::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
}

pub(super) struct Lines<R> {
    overlong: Overlong,
    lines_read: usize,
    /// `None` after its end or an error.
    input: Option<R>,
    /// The start of a line whose end has not come.
    unfinished: Vec<u8>,
    /// The byte that ends lines, once it is known. It is a carriage return only if the start of the
    /// file has no line feed, so that a stray one in a message does not put the answers out of step.
    line_end: Option<u8>,
}

impl<R> Lines<R> {
    pub(super) fn new(input: R, overlong: Overlong) -> Self {
        Self { overlong, lines_read: 0, input: Some(input), unfinished: Vec::new(), line_end: None }
    }
}

impl<R: BufRead + Send> Source for Lines<R> {
    type Batch = LineBatch;

    fn read(&mut self, lines: &mut LineBatch) -> io::Result<bool> {
        lines.lines_before = self.lines_read;
        let batch = &mut lines.bytes;
        let limit = self.overlong.limit_bytes();
        let Some(mut input) = self.input.take() else { return Ok(false) };
        batch.clear();
        batch.append(&mut self.unfinished);
        loop {
            let arrived = input.fill_buf()?;
            let length = arrived.len();
            let before = batch.len();
            let line_end = self.line_end.unwrap_or(b'\n');
            let first_end = memchr::memchr(line_end, arrived);
            let (continued, rest) = arrived.split_at(first_end.unwrap_or(length));
            let is_full = before + continued.len() > limit;
            if self.line_end.is_none() && first_end.is_none() && (is_full || length == 0) {
                self.line_end = Some(if batch.contains(&b'\r') { b'\r' } else { b'\n' });
                if self.line_end == Some(b'\r') {
                    break;
                }
            }
            if is_full && self.overlong == Overlong::Refuse {
                return Err(lines.fault(0, format!("is longer than {} MB", limit >> 20)));
            }
            batch.extend_from_slice(&continued[..continued.len().min(limit - before)]);
            batch.extend_from_slice(rest);
            input.consume(length);
            if length == 0 {
                batch.extend((before > 0).then_some(b'\n'));
                return Ok(before > 0);
            }
            if first_end.is_some() {
                self.line_end = Some(line_end);
                break;
            }
        }
        if self.line_end == Some(b'\r') {
            batch.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        }
        let whole = memchr::memrchr(b'\n', batch).map_or(0, |end| end + 1);
        self.unfinished.extend(batch.drain(whole..));
        self.lines_read += memchr::memchr_iter(b'\n', batch).count();
        self.input = Some(input);
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::{super::parallel::map_in_order, *};

    const MAX_LINE_BYTES: usize = 1 << 20;

    fn mapped(input: &str, arrival_bytes: usize, answer: fn(&str) -> String) -> String {
        let input = BufReader::with_capacity(arrival_bytes, input.as_bytes());
        let mut output = vec![];
        let answers = |batch: &LineBatch, printed: &mut Vec<u8>| {
            printed.extend(String::from_iter(batch.text().lines().map(answer)).bytes());
            Ok(())
        };
        assert!(map_in_order(Lines::new(input, Overlong::Cut), &mut output, answers).is_ok());
        String::from_utf8(output).unwrap()
    }

    #[test]
    fn every_line_is_answered_in_order_however_it_arrives() {
        let input = String::from_iter((0..2_000).map(|number| format!("é{number}\n\n")));
        for arrival_bytes in [1, 7, 4096] {
            assert_eq!(mapped(&input, arrival_bytes, |line| format!("{line}\n")), input);
        }
    }

    #[test]
    fn any_kind_of_line_end_will_do() {
        let bracketed = |input| mapped(input, 2, |line| format!("[{}]", line.trim()));
        for input in ["a\n\nb", "a\n\nb\n", "a\r\n\r\nb\r\n", "a\r\rb", "a\r\rb\r"] {
            assert_eq!(bracketed(input), "[a][][b]", "{input:?}");
        }
        assert_eq!(bracketed("a\rb\nc\rd"), "[a\rb][c\rd]");
        assert_eq!(bracketed(""), "");
        let long = "abcdefg\r".repeat(MAX_LINE_BYTES / 4);
        assert_eq!(mapped(&long, 5000, |line| format!("{line}\r")), long);
    }

    #[test]
    fn a_vast_line_is_cut_short() {
        let input = format!("a\n{}\nb", "x".repeat(3 * MAX_LINE_BYTES));
        let lengths = mapped(&input, 5000, |line| format!("{} ", line.len()));
        assert_eq!(lengths, format!("1 {MAX_LINE_BYTES} 1 "));
    }
}
