//! Decoding rows from the bytes of a page.
//!
//! SQLite stores a row as a cell: its size, its key, a header with a type code for each column, and
//! then the values. What does not fit in the page goes to a chain of overflow pages.

use std::collections::HashSet;

use crate::{Hash, Row, Seq, Version, file::connect::PAGE_BYTES};

const COLUMNS: usize = 11;
/// SQLite's type code for a null.
const NULL: u64 = 0;
/// SQLite's type code for a blob of 32 bytes.
const HASH: u64 = 12 + 2 * 32;

/// The most bytes between the start of a cell and the type codes of its two hashes.
const HEADER_REACH: usize = 48;

/// The rows that start in `page` and match their hashes. `fetch` reads an overflow page by number.
pub(super) fn intact_rows(page: &[u8], fetch: impl Fn(u64) -> Option<Vec<u8>>) -> Vec<Row> {
    cells(page).filter_map(|cell| cell.row(&fetch)?.checked().ok()).collect()
}

/// The lowest `seq` among the cells of `page`.
pub(super) fn first_seq(page: &[u8]) -> Option<Seq> {
    cells(page).map(|cell| cell.seq).min()
}

/// Everything in `page` that looks like a row. The page's own list of its cells may be damaged, so
/// this searches for the type codes of `prev` and `hash`, side by side, and parses a cell around
/// them.
fn cells(page: &[u8]) -> impl Iterator<Item = Cell<'_>> {
    let is_pair = |at: &usize| page.get(at + 1) == Some(&(HASH as u8));
    memchr::memchr_iter(HASH as u8, page).filter(is_pair).filter_map(|at| {
        let mut starts = (at.saturating_sub(HEADER_REACH)..at.saturating_sub(COLUMNS - 1)).rev();
        starts.find_map(|start| Cell::parse(&page[start..]))
    })
}

struct Cell<'a> {
    seq: Seq,
    types: [u64; COLUMNS],
    header_bytes: usize,
    payload_bytes: usize,
    /// From the start of the payload to the end of the page.
    rest: &'a [u8],
}

impl<'a> Cell<'a> {
    fn parse(mut bytes: &'a [u8]) -> Option<Self> {
        let payload_bytes: usize = varint(&mut bytes)?.try_into().ok()?;
        let seq = Seq(varint(&mut bytes)?);
        let rest = bytes;
        let header_bytes = varint(&mut bytes).filter(|&size| size > COLUMNS as u64)? as usize;
        // The first column is the key, which is stored before the payload and not in it.
        let mut types = [varint(&mut bytes).filter(|&code| code == NULL)?; COLUMNS];
        for code in &mut types[1..] {
            *code = varint(&mut bytes)?;
        }
        let cell = Self { seq, types, header_bytes, payload_bytes, rest };
        let values =
            types.iter().try_fold(0, |sum: u64, &code| sum.checked_add(value_bytes(code)))?;
        let adds_up = values.checked_add(header_bytes as u64) == Some(payload_bytes as u64);
        (adds_up && matches!(types, [.., HASH, HASH, _])).then_some(cell)
    }

    fn row(&self, fetch: impl Fn(u64) -> Option<Vec<u8>>) -> Option<Row> {
        let payload = self.payload(fetch)?;
        let mut rest = payload.get(self.header_bytes..)?;
        let [_, txn, stream, version, count, time_ms, kind, events, prev, hash, _] =
            self.types.map(|code| Value::take(code, &mut rest));
        Some(Row {
            seq: self.seq,
            txn: Seq(txn?.integer().try_into().ok()?),
            stream: stream?.text()?,
            version: Version(version?.integer().try_into().ok()?),
            count: count?.integer().try_into().ok()?,
            time_ms: time_ms?.integer(),
            kind: kind?.text().filter(|label| !label.is_empty()),
            events: events?.bytes.to_vec(),
            prev: Hash(prev?.bytes.try_into().ok()?),
            hash: Hash(hash?.bytes.try_into().ok()?),
        })
    }

    /// As much of the payload as can be found.
    fn payload(&self, fetch: impl Fn(u64) -> Option<Vec<u8>>) -> Option<Vec<u8>> {
        let (local, after) = self.rest.split_at_checked(local_bytes(self.payload_bytes))?;
        let mut payload = local.to_vec();
        let mut visited = HashSet::new();
        let mut next = after.get(..4).map(big_endian);
        while payload.len() < self.payload_bytes
            && let Some(page) = next.filter(|&number| visited.insert(number)).and_then(&fetch)
        {
            next = Some(big_endian(&page[..4]));
            payload.extend(&page[4..]);
        }
        Some(payload)
    }
}

/// How much of a payload SQLite keeps in the cell itself.
fn local_bytes(payload_bytes: usize) -> usize {
    let least = (PAGE_BYTES - 12) * 32 / 255 - 23;
    let most = PAGE_BYTES - 35;
    if payload_bytes <= most {
        return payload_bytes;
    }
    let fills_whole_pages = least + (payload_bytes - least) % (PAGE_BYTES - 4);
    if fills_whole_pages <= most { fills_whole_pages } else { least }
}

fn value_bytes(code: u64) -> u64 {
    match code {
        ..=4 => code,
        5 => 6,
        6 | 7 => 8,
        8..12 => 0,
        12.. => (code - 12) / 2,
    }
}

struct Value<'a> {
    code: u64,
    bytes: &'a [u8],
}

impl<'a> Value<'a> {
    fn take(code: u64, rest: &mut &'a [u8]) -> Option<Self> {
        Some(Self { code, bytes: rest.split_off(..usize::try_from(value_bytes(code)).ok()?)? })
    }

    fn integer(&self) -> i64 {
        match self.bytes.split_first() {
            Some((first, others)) => {
                let start = i64::from(first.cast_signed());
                others.iter().fold(start, |number, &byte| number << 8 | i64::from(byte))
            }
            None => (self.code == 9).into(),
        }
    }

    fn text(&self) -> Option<String> {
        String::from_utf8(self.bytes.to_vec()).ok()
    }
}

/// Takes one of SQLite's variable-length integers. No number in a log needs their ninth byte.
fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let last = bytes.iter().take(8).position(|byte| byte & 0x80 == 0)?;
    let digits = bytes.split_off(..=last)?;
    Some(digits.iter().fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)))
}

pub(super) fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
