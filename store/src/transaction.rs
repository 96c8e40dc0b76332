//! Appending rows, all or none.
//!
//! A sync is by far the slowest step of a write. So a transaction can be divided into parts, one for
//! each caller, which succeed or fail alone and then share one commit.

use std::{mem, ops::Deref};

use rusqlite::{Connection, Params, Statement, params};

use crate::{Draft, Error, Head, Log, Row, Version};

pub(crate) const INSERT: &str = "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";

/// Holds the write lock, so that nobody else can append. Dropping it undoes its appends.
///
/// Several callers can share one commit, and so one sync: see [`Transaction::begin_part`].
pub struct Transaction<'a> {
    log: &'a Log,
    /// The end of the log when `begin_part` was last called, or else when the transaction began.
    base: Head,
    head: Head,
    has_part: bool,
    committed: bool,
}

impl Log {
    /// Takes the write lock, waiting for other processes, and makes the log if need be.
    pub fn begin(&mut self) -> Result<Transaction<'_>, Error> {
        self.make_writable()?;
        let mut transaction = Transaction {
            log: self,
            base: Head::default(),
            head: Head::default(),
            has_part: false,
            committed: false,
        };
        transaction.execute("BEGIN IMMEDIATE", [])?;
        // Checked only now, since the file may have been moved during the wait for the lock.
        self.expect_in_place()?;
        transaction.head = self.catch_up()?;
        transaction.base = transaction.head;
        Ok(transaction)
    }
}

impl<'a> Transaction<'a> {
    /// The newest event, this transaction's included.
    pub fn head(&self) -> Head {
        self.head
    }

    /// Starts a part that can be dropped alone. Its rows get a `txn` of their own, so the log is
    /// the same as if each part had been committed by itself.
    pub fn begin_part(&mut self) -> Result<(), Error> {
        if mem::replace(&mut self.has_part, true) {
            self.execute("RELEASE part", [])?;
        }
        self.base = self.head;
        self.execute("SAVEPOINT part", [])
    }

    /// Rolls back the rows appended since `begin_part`. If that fails, the earlier parts are lost
    /// too.
    pub fn drop_part(&mut self) -> Result<(), Error> {
        self.head = self.base;
        self.execute("ROLLBACK TO part", [])
    }

    /// Adds a row to the end of the log and of its stream.
    pub fn append(&mut self, mut draft: Draft, time_ms: i64) -> Result<Row, Error> {
        let sql = "SELECT version + count FROM log WHERE stream = ?1 ORDER BY seq DESC LIMIT 1";
        let version = self.one(sql, [&draft.stream], |row| row.get(0))?.unwrap_or(Version(1));
        let summary = mem::take(&mut draft.summary);
        let row = Row::seal(draft, self.head, self.base.seq + 1, version, time_ms);
        insert(&mut *self.connection()?.prepare_cached(INSERT)?, &row, &summary)?;
        self.tally(&row)?;
        self.head = row.head();
        Ok(row)
    }

    /// Puts the rows on disk.
    pub fn commit(mut self) -> Result<Head, Error> {
        self.execute("COMMIT", [])?;
        self.committed = true;
        self.log.note_commit(self.head);
        Ok(self.head)
    }

    pub(crate) fn set_head(&mut self, head: Head) {
        self.head = head;
    }

    pub(crate) fn connection(&self) -> Result<&'a Connection, Error> {
        self.log.db()?.ok_or(Error::NoFile)
    }

    pub(crate) fn execute(&self, sql: &str, params: impl Params) -> Result<(), Error> {
        self.connection()?.prepare_cached(sql)?.execute(params)?;
        Ok(())
    }
}

pub(crate) fn insert(statement: &mut Statement, row: &Row, summary: &str) -> Result<(), Error> {
    let Row { seq, txn, stream, version, count, time_ms, kind, events, prev, hash } = row;
    statement.execute(params![
        seq, txn, stream, version, count, time_ms, kind, events, prev.0, hash.0, summary
    ])?;
    Ok(())
}

impl Deref for Transaction<'_> {
    type Target = Log;

    fn deref(&self) -> &Log {
        self.log
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        if !self.committed {
            // This fails only when SQLite has rolled back by itself.
            self.execute("ROLLBACK", []).ok();
        }
    }
}
