//! A temporary file for the rows of an import.
//!
//! An import checks all its rows before it takes the write lock, and they may not fit in memory.
//! Each row is written as two parts, a header and the events, and each part starts with its length.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write},
};

use parlor_store::{Hash, Row, Seq, Version};

use crate::Result;

/// A row's fields other than its events, followed by its summary.
type Header<'a> = (Seq, Seq, &'a str, Version, u32, i64, Option<&'a str>, [[u8; 32]; 2], &'a str);

pub(in crate::history) struct Spool(BufWriter<File>);

impl Spool {
    pub(in crate::history) fn new() -> Result<Self> {
        Ok(Self(BufWriter::new(tempfile::tempfile()?)))
    }

    pub(in crate::history) fn push(&mut self, row: &Row, summary: &str) -> Result<()> {
        let Row { seq, txn, stream, version, count, time_ms, kind, events, prev, hash } = row;
        let header: Header = (
            *seq,
            *txn,
            stream,
            *version,
            *count,
            *time_ms,
            kind.as_deref(),
            [prev.0, hash.0],
            summary,
        );
        for part in [&postcard::to_stdvec(&header).map_err(io::Error::other)?, events] {
            self.0.write_all(&part.len().to_ne_bytes())?;
            self.0.write_all(part)?;
        }
        Ok(())
    }

    pub(in crate::history) fn finish(self) -> Result<File> {
        Ok(self.0.into_inner().map_err(io::Error::from)?)
    }
}

/// Calls `visit` with each row of a finished spool, with its summary.
pub(in crate::history) fn read(
    mut file: &File,
    mut visit: impl FnMut(&Row, &str) -> Result<()>,
) -> Result<()> {
    file.rewind()?;
    let mut source = BufReader::new(file);
    while !source.fill_buf()?.is_empty() {
        let header = read_part(&mut source)?;
        let events = read_part(&mut source)?;
        let (seq, txn, stream, version, count, time_ms, kind, hashes, summary): Header =
            postcard::from_bytes(&header).map_err(io::Error::other)?;
        let stream = stream.into();
        let kind = kind.map(String::from);
        let [prev, hash] = hashes.map(Hash);
        visit(
            &Row { seq, txn, stream, version, count, time_ms, kind, events, prev, hash },
            summary,
        )?;
    }
    Ok(())
}

fn read_part(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; size_of::<usize>()];
    source.read_exact(&mut length)?;
    let mut bytes = vec![0; usize::from_ne_bytes(length)];
    source.read_exact(&mut bytes).map(|()| bytes)
}
