//! Reading rows, a bounded page at a time.

use rusqlite::params;

use crate::{Damage, Error, Hash, Log, Row, Seq};

const PAGE_ROWS: usize = 256;
const PAGE_BYTES: usize = 1 << 20;

/// Which rows to read. [`Log::page`] moves it on, so it is also the cursor.
#[derive(Debug, Clone)]
pub struct Query {
    scope: Scope,
    first: Seq,
    last: Seq,
    newest_first: bool,
    page_rows: usize,
}

#[derive(Debug, Clone)]
enum Scope {
    All,
    Stream(String),
    Kind(String),
}

impl Query {
    /// Every row.
    pub fn all() -> Self {
        let (first, last) = (Seq(1), Seq(u64::MAX));
        Self { scope: Scope::All, first, last, newest_first: false, page_rows: PAGE_ROWS }
    }

    /// The rows of one stream.
    pub fn stream(name: impl Into<String>) -> Self {
        Self { scope: Scope::Stream(name.into()), ..Self::all() }
    }

    /// The rows with one label.
    pub fn kind(label: impl Into<String>) -> Self {
        Self { scope: Scope::Kind(label.into()), ..Self::all() }
    }

    /// Only rows that start after `seq`.
    pub fn after(self, seq: Seq) -> Self {
        Self { first: self.first.max(seq + 1), ..self }
    }

    /// Only rows that start at or before `seq`.
    pub fn through(self, seq: Seq) -> Self {
        Self { last: self.last.min(seq), ..self }
    }

    /// From the end backwards.
    pub fn newest_first(self) -> Self {
        Self { newest_first: true, ..self }
    }

    /// A row to a page, for a reader that expects to stop early.
    pub fn singly(self) -> Self {
        Self { page_rows: 1, ..self }
    }

    /// Whether the last page has been read.
    pub fn is_done(&self) -> bool {
        self.first > self.last
    }

    fn sql(&self) -> (String, Option<&str>) {
        let (filter, name) = match &self.scope {
            Scope::All => ("?3 IS NULL", None),
            Scope::Stream(name) => ("stream = ?3", Some(name.as_str())),
            Scope::Kind(label) => ("kind = ?3", Some(label.as_str())),
        };
        let order = if self.newest_first { "DESC" } else { "ASC" };
        let columns = "seq, txn, stream, version, count, time_ms, kind, events, prev, hash";
        let range = "seq BETWEEN ?1 AND ?2";
        (format!("SELECT {columns} FROM log WHERE {range} AND {filter} ORDER BY seq {order}"), name)
    }

    fn pass(&mut self, seq: Seq) {
        if self.newest_first {
            self.last = seq - 1;
        } else {
            self.first = seq + 1;
        }
    }
}

impl Log {
    /// The next rows of `query`, each checked against its hash.
    pub fn page(&self, query: &mut Query) -> Result<Vec<Result<Row, Damage>>, Error> {
        let (mut page, mut bytes) = (Vec::new(), 0);
        if let Some(db) = self.db()? {
            let (sql, name) = query.sql();
            let mut statement = db.prepare_cached(&sql)?;
            let mut found = statement.query(params![query.first, query.last, name])?;
            while let Some(found) = found.next().transpose() {
                // The rows before a broken part of the file are good. The next page reports it.
                if found.is_err() && !page.is_empty() {
                    return Ok(page);
                }
                let found = found?;
                let seq = found.get(0)?;
                let row = read_row(found).map_err(|_| misshapen(found, seq)).and_then(Row::checked);
                query.pass(seq);
                bytes += row.as_ref().map_or(0, |row| row.events.len());
                page.push(row);
                if page.len() == query.page_rows || bytes >= PAGE_BYTES {
                    return Ok(page);
                }
            }
        }
        query.last = Seq(0);
        Ok(page)
    }

    /// The first row of `query`.
    pub fn first(&self, query: Query) -> Result<Option<Row>, Error> {
        Ok(self.page(&mut query.singly())?.pop().transpose()?)
    }

    /// Whether any row belongs to this stream.
    pub fn has_stream(&self, name: &str) -> Result<bool, Error> {
        Ok(self.one("SELECT 1 FROM log WHERE stream = ?1", [name], |_| Ok(()))?.is_some())
    }

    /// The names of the streams that start with `prefix`, in order.
    pub fn streams(&self, prefix: &str) -> Result<Vec<String>, Error> {
        // One index probe per stream, however long the streams are.
        let sql = "SELECT stream FROM log WHERE stream > ?1 ORDER BY stream LIMIT 1";
        let mut names: Vec<String> = Vec::new();
        loop {
            let after = names.last().map_or(prefix, String::as_str);
            match self.one(sql, [after], |row| row.get::<_, String>(0))? {
                Some(name) if name.starts_with(prefix) && *name > *after => names.push(name),
                _ => return Ok(names),
            }
        }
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

fn misshapen(found: &rusqlite::Row, seq: Seq) -> Damage {
    Damage { seq, stream: found.get(2).ok(), cause: "its row cannot be read".into() }
}
