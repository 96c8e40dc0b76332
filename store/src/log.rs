//! The log itself: where it lives, and where it ends.

use std::{
    cell::{Cell, OnceCell},
    path::{self, Path, PathBuf},
};

use rusqlite::{Connection, OptionalExtension, Params};

use crate::{Error, Hash, Head, connect};

/// An append-only log. Reading never makes or changes its file; the first write makes it.
pub struct Log {
    path: Option<PathBuf>,
    db: OnceCell<Connection>,
    /// For a connection without locks, how the file looked when it was opened. Such a connection
    /// does not hear of other writers, so it is dropped once the file looks different.
    unlocked_since: Cell<Option<connect::Appearance>>,
    writable: bool,
}

impl Log {
    /// The log in the file at `path`, which is not touched until it is needed.
    pub fn at(path: &Path) -> Result<Self, Error> {
        // SQLite gives meanings of its own to relative names such as `:memory:`.
        let path = path::absolute(path).map_err(Error::file(path))?;
        Ok(Self { path: Some(path), ..Self::without_file() })
    }

    /// A log that is empty and refuses writes, for a user who has no place to keep one.
    pub fn without_file() -> Self {
        Self { path: None, db: OnceCell::new(), unlocked_since: Cell::new(None), writable: false }
    }

    /// A new log that lives in memory.
    pub fn in_memory() -> Result<Self, Error> {
        Self::private(Connection::open_in_memory()?)
    }

    pub(crate) fn private(db: Connection) -> Result<Self, Error> {
        connect::create_schema(&db)?;
        Ok(Self { db: db.into(), writable: true, ..Self::without_file() })
    }

    /// The log's file, unless it is private to this process.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether anything has made the log yet.
    pub fn exists(&self) -> Result<bool, Error> {
        Ok(self.db()?.is_some())
    }

    /// The newest event.
    pub fn head(&self) -> Result<Head, Error> {
        // It takes two witnesses to say that the row's number has shrunk, as either may be damaged.
        let sql = "SELECT seq + max(count, 1) - 1, hash,
                       seq < (SELECT seq + count FROM log ORDER BY seq DESC LIMIT 1 OFFSET 1)
                       AND seq < (SELECT newest FROM tallies WHERE key = 'stream' AND name = stream)
                   FROM log ORDER BY seq DESC LIMIT 1";
        let last = self.one(sql, [], |row| {
            // A wrong count or hash is for the row's readers to report; the log can go on.
            let head = Head { seq: row.get(0)?, hash: Hash(row.get(1).unwrap_or_default()) };
            Ok((head, row.get::<_, Option<bool>>(2)?))
        })?;
        match last.unwrap_or_default() {
            // Such a head would hide the rows beyond it, and new ones would be written among them.
            (_, Some(true)) => Err(Error::Corrupt("its last event is out of order".into())),
            (head, _) => Ok(head),
        }
    }

    /// Lets someone who may only read the log see what others have written since they opened it.
    pub fn refresh(&mut self) {
        if let (Some(seen), Some(path)) = (self.unlocked_since.get(), &self.path)
            && seen != connect::appearance(path)
        {
            self.unlocked_since.take();
            self.db.take();
        }
    }

    pub(crate) fn db(&self) -> Result<Option<&Connection>, Error> {
        if let (None, Some(path)) = (self.db.get(), &self.path) {
            return Ok(connect::existing(path)?.map(|(db, appearance)| {
                self.unlocked_since.set(appearance);
                self.db.get_or_init(|| db)
            }));
        }
        Ok(self.db.get())
    }

    pub(crate) fn make_writable(&mut self) -> Result<(), Error> {
        if !self.writable {
            // Closing it later would drop the locks that the new connection holds.
            if self.unlocked_since.take().is_some() {
                self.db.take();
            }
            self.db = connect::writable(self.path.as_ref().ok_or(Error::NoFile)?)?.into();
            self.writable = true;
        }
        Ok(())
    }

    /// The first result of a query, if the log exists and has one.
    pub(crate) fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>, Error> {
        let Some(db) = self.db()? else { return Ok(None) };
        Ok(db.prepare_cached(sql)?.query_row(params, read).optional()?)
    }
}
