//! The log itself: where it is kept, where it ends, and whether it is still the same history.
//!
//! Reading rows is in `query`, and appending them in `transaction`.

use std::{cell::Cell, path::Path};

use rusqlite::{Connection, OptionalExtension, Params};

use crate::{
    Error, Hash, Head,
    file::{connect, log_file::LogFile},
};

/// An append-only log. Reading never makes or changes its file; the first write makes it.
pub struct Log {
    storage: Storage,
    /// The newest committed event that this `Log` has seen.
    known_head: Cell<Head>,
    generation: Cell<Generation>,
}

enum Storage {
    Nowhere,
    Memory(Connection),
    File(Box<LogFile>),
}

/// Counts the times that a [`Log`] has found its history rewritten, as [`Log::rewrite`] does.
///
/// Events keep their numbers through a rewrite. So whatever is cached under an event's number is
/// good only within one generation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Generation(u64);

impl Log {
    /// The log in the file at `path`, which is not touched until it is needed.
    pub fn at(path: &Path) -> Result<Self, Error> {
        Ok(Self::new(Storage::File(LogFile::at(path)?.into())))
    }

    /// A log that is empty and refuses writes, for a user who has no place to keep one.
    pub fn without_file() -> Self {
        Self::new(Storage::Nowhere)
    }

    /// A new log that lives in memory.
    pub fn in_memory() -> Result<Self, Error> {
        let db = Connection::open_in_memory()?;
        connect::create_schema(&db)?;
        Ok(Self::new(Storage::Memory(db)))
    }

    fn new(storage: Storage) -> Self {
        Self { storage, known_head: Cell::default(), generation: Cell::default() }
    }

    /// The log's file, if it is kept in one.
    pub fn path(&self) -> Option<&Path> {
        self.file().map(LogFile::path)
    }

    /// Whether anything has made the log yet.
    pub fn exists(&self) -> Result<bool, Error> {
        Ok(self.db()?.is_some())
    }

    /// The newest event.
    pub fn head(&self) -> Result<Head, Error> {
        // The third column is true if damage has lowered the last row's number. Both the row before
        // and the stream's entry in `tallies` must say so, since either could be damaged itself.
        let sql = "SELECT seq + max(count, 1) - 1, hash,
                       seq < (SELECT seq + count FROM log ORDER BY seq DESC LIMIT 1 OFFSET 1)
                       AND seq < (SELECT newest FROM tallies WHERE key = 'stream' AND name = stream)
                   FROM log ORDER BY seq DESC LIMIT 1";
        let last = self.one(sql, [], |row| {
            // A damaged count or hash is no error here. Only whoever reads the row itself gets one.
            let head = Head { seq: row.get(0)?, hash: Hash(row.get(1).unwrap_or_default()) };
            Ok((head, row.get::<_, Option<bool>>(2)?))
        })?;
        match last.unwrap_or_default() {
            // A head that is too low would hide later rows, and new ones would be written among
            // them.
            (_, Some(true)) => Err(Error::Corrupt("its last event is out of order".into())),
            (head, _) => Ok(head),
        }
    }

    /// [`Log::head`], which also brings [`Log::generation`] up to date.
    pub fn catch_up(&self) -> Result<Head, Error> {
        let head = self.head()?;
        let known = self.known_head.get();
        if let Some(path) = self.path().filter(|_| head.seq < known.seq) {
            // Nothing that parlor does makes a log shorter, so another was copied over it.
            return Err(Error::Replaced(path.into()));
        }
        if head != known && !self.includes(known)? {
            self.generation.set(Generation(self.generation.get().0 + 1));
        }
        self.known_head.set(head);
        Ok(head)
    }

    /// The generation, as of the last [`Log::catch_up`] or [`Log::begin`].
    pub fn generation(&self) -> Generation {
        self.generation.get()
    }

    /// Whether the log starts with the history that ended at `head`.
    fn includes(&self, head: Head) -> Result<bool, Error> {
        let sql = "SELECT hash FROM log WHERE seq <= ?1 ORDER BY seq DESC LIMIT 1";
        let hash = self.one(sql, [head.seq], |row| Ok(Hash(row.get(0).unwrap_or_default())))?;
        Ok(hash.unwrap_or_default() == head.hash)
    }

    /// Notices what was done to the file from outside. Call it before each piece of work.
    ///
    /// If the file was moved, the commits still in its WAL file are written into it now, and all
    /// further use fails.
    pub fn refresh(&mut self) {
        if let Storage::File(file) = &mut self.storage {
            file.refresh();
        }
    }

    /// Whether the log has its file open.
    pub fn is_open(&self) -> bool {
        self.file().is_some_and(LogFile::is_open)
    }

    /// Closes the file until it is next needed. A log that nobody has open is a single file with
    /// every commit in it, which can be moved, copied or replaced without harm.
    pub fn release(&mut self) {
        if let Storage::File(file) = &mut self.storage {
            file.close();
        }
    }

    /// False if it is certain that no other process has written since the last call.
    /// It does not open a released file.
    pub fn may_have_changed(&mut self) -> bool {
        match &mut self.storage {
            Storage::File(file) => file.may_have_changed(),
            Storage::Nowhere | Storage::Memory(_) => false,
        }
    }

    /// Moves the commits from the WAL file into the log's own file, unless another connection
    /// blocks it.
    pub fn checkpoint(&mut self) {
        if let Storage::File(file) = &mut self.storage {
            file.reader().ok();
            file.checkpoint().ok();
        }
    }

    fn file(&self) -> Option<&LogFile> {
        match &self.storage {
            Storage::File(file) => Some(file),
            Storage::Nowhere | Storage::Memory(_) => None,
        }
    }

    pub(crate) fn db(&self) -> Result<Option<&Connection>, Error> {
        match &self.storage {
            Storage::Nowhere => Ok(None),
            Storage::Memory(db) => Ok(Some(db)),
            Storage::File(file) => file.reader(),
        }
    }

    pub(crate) fn make_writable(&mut self) -> Result<(), Error> {
        match &mut self.storage {
            Storage::Nowhere => Err(Error::NoFile),
            Storage::Memory(_) => Ok(()),
            Storage::File(file) => file.writer().map(drop),
        }
    }

    pub(crate) fn expect_in_place(&self) -> Result<(), Error> {
        self.file().map_or(Ok(()), LogFile::expect_in_place)
    }

    pub(crate) fn note_commit(&self, head: Head) {
        self.known_head.set(head);
    }

    /// The first result of a query, if the log exists and the query has one.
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
