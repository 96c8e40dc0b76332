//! Reading rows, a bounded page at a time.
//!
//! Each row is checked against its hash. Damage can also hide a row altogether, so a stream's rows
//! must have consecutive versions, and a query must reach the newest row that the `tallies` table
//! records for it.

use std::collections::BTreeSet;

use rusqlite::params;

use crate::{Damage, Error, Hash, Log, Row, Seq, Version, tally::Key};

const MOST_PAGE_ROWS: usize = 256;
const MOST_PAGE_BYTES: usize = 1 << 20;
const LAST_ROW_UP_TO: &str = "SELECT seq FROM log WHERE seq <= ?1 ORDER BY seq DESC LIMIT 1";

/// Which rows to read. [`Log::page`] moves it on, so it is also the cursor.
#[derive(Debug, Clone)]
pub struct Query {
    scope: Option<(Key, String)>,
    first: Seq,
    last: Seq,
    newest_first: bool,
    page_rows: usize,
    /// In a stream, the version that the next row must start at, or must end before if reading
    /// backwards. After a row with versions 4 to 6, that is 7 forwards and 4 backwards.
    border: Option<Version>,
}

impl Query {
    /// Every row.
    pub fn all() -> Self {
        let first = Seq(1);
        let last = Seq(u64::MAX);
        Self {
            scope: None,
            first,
            last,
            newest_first: false,
            page_rows: MOST_PAGE_ROWS,
            border: None,
        }
    }

    /// The rows of one stream.
    pub fn stream(name: impl Into<String>) -> Self {
        Self { scope: Some((Key::Stream, name.into())), ..Self::all() }
    }

    /// The rows whose `kind` is `label`, such as `snake.start`.
    pub fn kind(label: impl Into<String>) -> Self {
        Self { scope: Some((Key::Kind, label.into())), ..Self::all() }
    }

    /// Only rows that start after `seq`.
    pub fn after(self, seq: Seq) -> Self {
        Self { first: self.first.max(seq + 1), ..self }
    }

    /// Only `row` and those after it. In a stream, it counts as damage if `row` is not found first.
    pub fn starting_with(self, row: &Row) -> Self {
        Self { border: Some(row.version), ..self.after(row.seq - 1) }
    }

    /// Only rows that start at or before `seq`.
    pub fn through(self, seq: Seq) -> Self {
        Self { last: self.last.min(seq), ..self }
    }

    /// From the end backwards.
    pub fn newest_first(self) -> Self {
        Self { newest_first: true, border: None, ..self }
    }

    /// One row per page, for a reader that expects to stop early.
    pub fn singly(self) -> Self {
        Self { page_rows: 1, ..self }
    }

    /// Whether the last page has been read.
    pub fn is_done(&self) -> bool {
        self.first > self.last
    }

    fn sql(&self) -> &'static str {
        macro_rules! select {
            ($filter:literal) => {
                if self.newest_first { select!($filter, "DESC") } else { select!($filter, "ASC") }
            };
            ($filter:literal, $order:literal) => {
                concat!(
                    "SELECT seq, txn, stream, version, count, time_ms, kind, events, prev, hash ",
                    "FROM log WHERE seq BETWEEN ?1 AND ?2 AND ",
                    $filter,
                    " ORDER BY seq ",
                    $order
                )
            };
        }
        match self.scope {
            None => select!("?3 IS NULL"),
            Some((Key::Stream, _)) => select!("stream = ?3"),
            Some((Key::Kind, _)) => select!("kind = ?3"),
        }
    }

    fn has_yet_to_read(&self, seq: Seq) -> bool {
        (self.first..=self.last).contains(&seq)
    }

    /// Whether the row at `one` is read before the row at `other`.
    fn is_before(&self, one: Seq, other: Seq) -> bool {
        if self.newest_first { one > other } else { one < other }
    }

    /// Moves the cursor past the row at `seq`.
    fn advance_past(&mut self, seq: Seq) {
        if self.newest_first {
            self.last = seq - 1;
        } else {
            self.first = seq + 1;
        }
    }

    /// Checks that no row of the stream is missing between the last row read and `row`.
    fn check_neighbour(&mut self, row: Result<Row, Damage>) -> Result<Row, Damage> {
        let is_from_start = self.first == Seq(1) && !self.newest_first;
        let border = self.border.take().or(is_from_start.then_some(Version(1)));
        let row = row?;
        if !matches!(self.scope, Some((Key::Stream, _))) {
            return Ok(row);
        }
        let start = row.version;
        let end = row.version + u64::from(row.count);
        let (near, far, side) =
            if self.newest_first { (end, start, "after") } else { (start, end, "before") };
        self.border = Some(far);
        match border {
            Some(border) if border != near => {
                Err(row.damage(format_args!("events {side} it in its stream are missing")))
            }
            _ => Ok(row),
        }
    }

    /// Reports a row that should have been found, and moves the cursor past it.
    fn report_missing(&mut self, seq: Seq) -> Damage {
        self.advance_past(seq);
        self.border = None;
        let stream = self.scope.clone().filter(|(key, _)| *key == Key::Stream).map(|it| it.1);
        Damage { seq, stream, cause: "it is missing".into() }
    }
}

impl Log {
    /// The next rows of `query`, each checked against its hash and its neighbour in a stream.
    pub fn page(&self, query: &mut Query) -> Result<Vec<Result<Row, Damage>>, Error> {
        let Some(db) = self.db()?.filter(|_| !query.is_done()) else {
            query.last = Seq(0);
            return Ok(Vec::new());
        };
        // The newest row that the query must reach. It is looked up before the rows are read, so a
        // commit in between cannot make it look missing.
        let newest = match &query.scope {
            Some((key, name)) => self.newest(*key, name)?,
            // A damaged row number can end a scan early. A direct look-up of the last row takes
            // another way through the table, and so shows what the scan should have reached.
            None => self.one(LAST_ROW_UP_TO, [query.last], |row| row.get(0))?,
        };
        let name = query.scope.as_ref().map(|(_, name)| name);
        let mut statement = db.prepare_cached(query.sql())?;
        let mut rows = statement.query(params![query.first, query.last, name])?;
        let mut page = Vec::new();
        let mut bytes = 0;
        while page.len() < query.page_rows && bytes < MOST_PAGE_BYTES {
            let found = match rows.next() {
                // The rows before a broken part of the file are good. The next page reports it.
                Err(_) if !page.is_empty() => break,
                found => found?,
            };
            let seq = found.map(|found| found.get(0)).transpose()?;
            let is_skipped = |newest: &Seq| seq.is_none_or(|seq| query.is_before(*newest, seq));
            if let Some(newest) =
                newest.filter(|&newest| query.has_yet_to_read(newest)).filter(is_skipped)
            {
                page.push(Err(query.report_missing(newest)));
                break;
            }
            let Some((found, seq)) = found.zip(seq) else {
                query.last = Seq(0);
                break;
            };
            if !query.has_yet_to_read(seq) {
                return Err(Error::Corrupt(format!("event {seq} is out of order")));
            }
            let row = read_row(found).map_err(|_| unreadable(found, seq)).and_then(Row::checked);
            let row = query.check_neighbour(row);
            query.advance_past(seq);
            bytes += row.as_ref().map_or(0, |row| row.events.len());
            page.push(row);
        }
        Ok(page)
    }

    /// The first row of `query`.
    pub fn first(&self, query: Query) -> Result<Option<Row>, Error> {
        Ok(self.page(&mut query.singly())?.pop().transpose()?)
    }

    /// Whether any row was written to this stream.
    pub fn has_stream(&self, name: &str) -> Result<bool, Error> {
        let indexed = self.one("SELECT 1 FROM log WHERE stream = ?1", [name], |_| Ok(()))?;
        Ok(indexed.is_some() || self.newest(Key::Stream, name)?.is_some())
    }

    /// Whether these bytes stand anywhere in an event or in the name of a stream.
    pub fn holds(&self, text: &str) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM log WHERE instr(events, CAST(?1 AS BLOB)) OR instr(stream, ?1)";
        Ok(self.one(sql, [text], |_| Ok(()))?.is_some())
    }

    /// The names of the streams that start with `prefix`, in order.
    pub fn streams(&self, prefix: &str) -> Result<Vec<String>, Error> {
        let mut names = BTreeSet::new();
        // One probe per stream, however long the streams are.
        for sql in [
            "SELECT stream FROM log WHERE stream > ?1 ORDER BY stream LIMIT 1",
            "SELECT name FROM tallies WHERE key = 'stream' AND name > ?1 ORDER BY name LIMIT 1",
        ] {
            let mut after = prefix.to_owned();
            while let Some(name) = self.one(sql, [&after], |row| row.get::<_, String>(0))?
                && name.starts_with(prefix)
                && name > after
            {
                after.clone_from(&name);
                names.insert(name);
            }
        }
        Ok(Vec::from_iter(names))
    }
}

fn read_row(found: &rusqlite::Row) -> rusqlite::Result<Row> {
    Ok(Row {
        seq: found.get(0)?,
        txn: found.get(1)?,
        stream: found.get(2)?,
        version: found.get(3)?,
        count: found.get(4)?,
        time_ms: found.get(5)?,
        kind: found.get(6)?,
        events: found.get(7)?,
        prev: Hash(found.get(8)?),
        hash: Hash(found.get(9)?),
    })
}

fn unreadable(found: &rusqlite::Row, seq: Seq) -> Damage {
    Damage { seq, stream: found.get(2).ok(), cause: "its row cannot be read".into() }
}
