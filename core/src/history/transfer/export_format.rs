//! The export file: a header, a line per row, and a trailer, all in JSON.
//!
//! A line holds events and not their stored bytes. The reader encodes them again and checks the hash,
//! so reformatting a line does no harm and changing its meaning is noticed.

use std::{
    fmt::Display,
    io::{self, BufRead, Read, Write},
};

use parlor_store::{FORMAT, Hash, Head, Row, Seq, Version};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use crate::{
    Error, Result, Stream, by_stream,
    engine::{State, decode, draft, stream_of},
};

const MAGIC: &str = "export";
const NO_HEADER: &str =
    r#"this is not a parlor export, which starts with {"parlor":"export",…} on a line of its own"#;
/// Room for the largest tree file that can be imported, written as JSON.
const MAX_LINE_BYTES: u64 = 256 << 20;

/// What an export holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Scope {
    Log,
    Game,
}

#[derive(Serialize, Deserialize)]
struct Header {
    parlor: String,
    format: i32,
    scope: Option<Scope>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line<E> {
    seq: Seq,
    txn: Seq,
    stream: Stream,
    version: Version,
    time: i64,
    events: E,
    hash: Hash,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Trailer {
    count: Seq,
    head: Hash,
}

pub(in crate::history) struct ExportWriter<W> {
    out: W,
    head: Head,
}

impl<W: Write> ExportWriter<W> {
    pub(in crate::history) fn new(out: W, scope: Scope) -> Result<Self> {
        let mut writer = Self { out, head: Head::default() };
        writer.line(&Header { parlor: MAGIC.into(), format: FORMAT, scope: Some(scope) })?;
        Ok(writer)
    }

    pub(in crate::history) fn row(&mut self, row: &Row) -> Result<()> {
        if row.prev != self.head.hash {
            return Err(row.damage("it does not follow from the event before").into());
        }
        let Row { seq, txn, version, time_ms: time, hash, .. } = *row;
        let stream = stream_of(row)?;
        self.head = row.head();
        by_stream!(&stream, S => {
            let events = decode::<<S as State>::Event>(row)?;
            self.line(&Line { seq, txn, stream, version, time, events, hash })
        })
    }

    pub(in crate::history) fn finish(mut self) -> Result<Head> {
        self.line(&Trailer { count: self.head.seq, head: self.head.hash })?;
        self.out.flush()?;
        Ok(self.head)
    }

    fn line(&mut self, value: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.out, value).map_err(io::Error::from)?;
        Ok(self.out.write_all(b"\n")?)
    }
}

/// Reads an export a row at a time. Its errors name the line, and the caller names the file.
pub(crate) struct ExportReader<R> {
    source: R,
    line: String,
    pub line_number: usize,
    head: Head,
    pub scope: Scope,
    pub bytes_read: u64,
}

impl<R: BufRead> ExportReader<R> {
    pub(crate) fn new(source: R) -> Result<Self> {
        let line = String::new();
        let head = Head::default();
        let scope = Scope::Log;
        let mut reader = Self { source, line, line_number: 0, head, scope, bytes_read: 0 };
        if reader.source.fill_buf()?.starts_with(b"SQLite format") {
            return Err(Error::Invalid("this is a log, not an export".into()));
        }
        reader.next_line()?;
        match serde_json::from_str(&reader.line).ok().filter(|it: &Header| it.parlor == MAGIC) {
            Some(Header { format: FORMAT, scope: Some(scope), .. }) => Ok(Self { scope, ..reader }),
            Some(Header { format, .. }) if format > FORMAT => {
                Err(reader.fault(format_args!("format {format} needs a newer parlor")))
            }
            _ => Err(reader.fault(NO_HEADER)),
        }
    }

    /// The next row, checked against its hash. `None` after a sound trailer.
    pub(crate) fn next_row(&mut self) -> Result<Option<Row>> {
        if !self.next_line()? {
            return Err(self.fault("the export is cut short: its last line is missing"));
        }
        let line: Line<&RawValue> = match serde_json::from_str(&self.line) {
            Ok(line) => line,
            Err(cause) => {
                let trailer =
                    serde_json::from_str(&self.line).map_err(|_| self.unparsable(&cause))?;
                return self.end_with(&trailer).map(|()| None);
            }
        };
        let draft = by_stream!(&line.stream, S => {
            draft(&line.stream, &self.parse::<Vec<<S as State>::Event>>(line.events.get())?)
        });
        let draft = draft.ok_or_else(|| self.fault("its events cannot share a row"))?;
        let row = Row::seal(draft, self.head, line.txn, line.version, line.time);
        let row = Row { seq: line.seq, hash: line.hash, ..row }
            .checked()
            .map_err(|damage| self.fault(damage))?;
        self.head = row.head();
        Ok(Some(row))
    }

    fn end_with(&mut self, trailer: &Trailer) -> Result<()> {
        if *trailer != (Trailer { count: self.head.seq, head: self.head.hash }) {
            return Err(self.fault("the count and the hash do not match the events"));
        }
        if self.next_line()? { Err(self.fault("it follows the export's end")) } else { Ok(()) }
    }

    /// An error that names the present line.
    fn fault(&self, cause: impl Display) -> Error {
        fault_at(self.line_number.max(1), cause)
    }

    fn parse<T: DeserializeOwned>(&self, json: &str) -> Result<T> {
        serde_json::from_str(json).map_err(|cause| self.unparsable(&cause))
    }

    /// Explains JSON that does not parse, briefly and without characters that could steer a terminal.
    fn unparsable(&self, cause: &serde_json::Error) -> Error {
        if cause.is_eof() && !self.line.ends_with('\n') {
            return self.fault("the export is cut short");
        }
        if cause.is_eof() || cause.line() > 1 {
            return self
                .fault("it breaks off; if a mail wrapped it, send the file as an attachment");
        }
        let cause = cause.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        self.fault(
            cause.chars().take(200).collect::<String>().replace(char::is_control, "\u{FFFD}"),
        )
    }

    /// Moves to the next line that is not blank, if there is one.
    fn next_line(&mut self) -> Result<bool> {
        loop {
            self.line.clear();
            let bytes = self.source.by_ref().take(MAX_LINE_BYTES).read_line(&mut self.line)? as u64;
            self.bytes_read += bytes;
            self.line_number += usize::from(bytes > 0);
            if bytes == MAX_LINE_BYTES {
                return Err(
                    self.fault(format_args!("it is longer than {} MB", MAX_LINE_BYTES >> 20))
                );
            }
            if bytes == 0 || !self.line.trim().is_empty() {
                return Ok(bytes > 0);
            }
        }
    }
}

pub(super) fn fault_at(line_number: usize, cause: impl Display) -> Error {
    Error::Invalid(format!("line {line_number}: {cause}"))
}
