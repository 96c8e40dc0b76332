//! Working through any number of lines on every core, in order and in constant memory.
//!
//! Each thread reads a batch, answers it, and writes the answers when the thread before it hands
//! the output on. A batch is whatever has arrived, so a lone line is answered at once.

use std::{
    io::{self, BufRead, Write},
    mem,
    num::NonZero,
    panic::resume_unwind,
    sync::{
        Mutex,
        mpsc::{self, Receiver},
    },
    thread,
};

use super::identify::Stop;

/// A longer line is judged by this much of it.
const MAX_LINE_BYTES: usize = 1 << 20;

/// Writes what `answer` makes of each batch of whole lines of `input`, which must be UTF-8.
pub(super) fn map_in_order<W: Write + Send>(
    input: impl BufRead + Send,
    output: &mut W,
    answer: impl Fn(&str) -> Vec<u8> + Sync,
) -> Result<(), Stop> {
    let (hand_on, first_turn) = mpsc::sync_channel::<&mut W>(1);
    hand_on.send(output).ok();
    let queue = Mutex::new((Batches::new(input), first_turn));
    let work = || work(&queue, &answer);
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let others = Vec::from_iter((1..cores).map(|_| scope.spawn(work)));
        let join =
            |it: thread::ScopedJoinHandle<_>| it.join().unwrap_or_else(|it| resume_unwind(it));
        let own = work();
        others.into_iter().map(join).fold(own, Result::and)
    })
}

/// A thread that fails never hands the output on, which stops the others in their turn.
fn work<W: Write>(
    queue: &Mutex<(Batches<impl BufRead>, Receiver<W>)>,
    answer: impl Fn(&str) -> Vec<u8>,
) -> Result<(), Stop> {
    let mut batch = Vec::new();
    loop {
        let (hand_on, next_turn) = mpsc::sync_channel(1);
        let Ok(mut queue) = queue.lock() else { return Ok(()) };
        if !queue.0.read(&mut batch).map_err(Stop::Input)? {
            return Ok(());
        }
        let turn = mem::replace(&mut queue.1, next_turn);
        drop(queue);
        let answers = match simdutf8::basic::from_utf8(&batch) {
            Ok(lines) => answer(lines),
            // Cutting a vast line short can split a character.
            Err(_) => answer(&String::from_utf8_lossy(&batch)),
        };
        let Ok(mut output) = turn.recv() else { return Ok(()) };
        output.write_all(&answers).and_then(|()| output.flush()).map_err(Stop::Output)?;
        hand_on.send(output).ok();
    }
}

struct Batches<R> {
    /// Gone after its end or an error.
    input: Option<R>,
    /// The start of a line whose end has not come.
    unfinished: Vec<u8>,
    /// A carriage return ends lines only in a file that starts with no line feed in sight, so that
    /// a stray one in a message does not put the answers out of step.
    line_end: Option<u8>,
}

impl<R: BufRead> Batches<R> {
    fn new(input: R) -> Self {
        Self { input: Some(input), unfinished: Vec::new(), line_end: None }
    }

    /// Replaces `batch` with one line or more, each ended by a line feed. False if none are left.
    fn read(&mut self, batch: &mut Vec<u8>) -> io::Result<bool> {
        let Some(mut input) = self.input.take() else { return Ok(false) };
        batch.clear();
        batch.append(&mut self.unfinished);
        loop {
            let arrived = input.fill_buf()?;
            let (length, before) = (arrived.len(), batch.len());
            let line_end = self.line_end.unwrap_or(b'\n');
            let first_end = memchr::memchr(line_end, arrived);
            let (continued, rest) = arrived.split_at(first_end.unwrap_or(length));
            let is_full = before + continued.len() > MAX_LINE_BYTES;
            if self.line_end.is_none() && first_end.is_none() && (is_full || length == 0) {
                self.line_end = Some(if batch.contains(&b'\r') { b'\r' } else { b'\n' });
                if self.line_end == Some(b'\r') {
                    break;
                }
            }
            batch.extend_from_slice(&continued[..continued.len().min(MAX_LINE_BYTES - before)]);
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
        self.input = Some(input);
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    fn mapped(input: &str, arrival_bytes: usize, answer: fn(&str) -> String) -> String {
        let (input, mut output) =
            (BufReader::with_capacity(arrival_bytes, input.as_bytes()), vec![]);
        let answers = |batch: &str| String::from_iter(batch.lines().map(answer)).into_bytes();
        assert!(map_in_order(input, &mut output, answers).is_ok());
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
