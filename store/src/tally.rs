//! Counts of rows, by which a damaged index is noticed.
//!
//! A hash shows that a row has changed, but not that an index has stopped leading to it. So each
//! append also counts its row under its stream and its kind, and readers compare the two.

use std::ops::RangeInclusive;

use rusqlite::{Connection, params};

use crate::{Error, Log, Row, Seq, Transaction};

/// Works out from the rows what the tallies should be.
const COUNTED: &str = "
    SELECT 'kind', kind, count(*), max(seq) FROM log WHERE kind IS NOT NULL GROUP BY kind
    UNION ALL SELECT 'stream', stream, count(*), max(seq) FROM log GROUP BY stream";

/// The column by which rows are counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    Stream,
    Kind,
}

impl Key {
    fn column(self) -> &'static str {
        match self {
            Self::Stream => "stream",
            Self::Kind => "kind",
        }
    }
}

impl Log {
    /// Checks that the log was given no more than `found` rows of this `kind` within `range`. If it
    /// was, a damaged index has hidden some.
    pub fn inspect_kind(
        &self,
        kind: &str,
        range: RangeInclusive<Seq>,
        found: usize,
    ) -> Result<(), Error> {
        // The tally covers the whole log, so the rows outside the range are counted and added. Each
        // is looked up in the table too, since a damaged index may list a row that is not there.
        let sql = "SELECT 1 FROM tallies WHERE key = 'kind' AND name = ?1 AND rows > ?4 + (
                       SELECT count(*) FROM log AS entry
                       WHERE kind = ?1 AND seq NOT BETWEEN ?2 AND ?3
                       AND (SELECT kind FROM log WHERE seq = entry.seq) = ?1)";
        match self.one(sql, params![kind, range.start(), range.end(), found as i64], |_| Ok(()))? {
            Some(()) => Err(Error::Corrupt(format!("rows of the kind {kind} are missing"))),
            None => Ok(()),
        }
    }

    /// Checks the file's pages, and that the indexes and the tallies agree with the rows.
    pub fn inspect(&self) -> Result<(), Error> {
        let checks = [
            "SELECT * FROM pragma_integrity_check('log') WHERE integrity_check != 'ok'",
            "SELECT * FROM pragma_integrity_check('tallies') WHERE integrity_check != 'ok'",
            &format!(
                "SELECT 'the rows of ' || name || ' are not those that were written' FROM (
                     SELECT key, name, rows, newest FROM tallies EXCEPT SELECT * FROM ({COUNTED}))"
            ),
        ];
        for sql in checks {
            if let Some(finding) = self.one(sql, [], |row| row.get::<_, String>(0))? {
                return Err(Error::Corrupt(finding.replace(char::is_control, " ")));
            }
        }
        Ok(())
    }

    /// The newest row that was written with this stream or kind.
    pub(crate) fn newest(&self, key: Key, name: &str) -> Result<Option<Seq>, Error> {
        let sql = "SELECT newest FROM tallies WHERE key = ?1 AND name = ?2";
        self.one(sql, [key.column(), name], |row| row.get(0))
    }
}

/// Fills the `tallies` table, which counts rows by stream and by kind, for a freshly loaded log.
pub(crate) fn count_all(db: &Connection) -> Result<(), Error> {
    Ok(db.execute_batch(&format!("REPLACE INTO tallies {COUNTED}"))?)
}

impl Transaction<'_> {
    pub(crate) fn tally(&self, row: &Row) -> Result<(), Error> {
        let sql = "INSERT INTO tallies VALUES (?1, ?2, 1, ?3)
                   ON CONFLICT DO UPDATE SET rows = rows + 1, newest = ?3";
        let count = |key: Key, name| self.execute(sql, params![key.column(), name, row.seq]);
        count(Key::Stream, &row.stream)?;
        row.kind.as_ref().map_or(Ok(()), |kind| count(Key::Kind, kind))
    }
}
