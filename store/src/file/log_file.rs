//! A log's file, and the connection to it, which is opened when it is needed.
//!
//! SQLite goes on writing to a file that has been moved or deleted, and such commits are lost. So
//! this remembers which file it first opened, and refuses to go on once the path leads elsewhere.

use std::{
    cell::{Cell, OnceCell},
    path::{self, Path},
};

use rusqlite::Connection;

use super::{
    connect::{self, Access},
    guard::GuardedPath,
    identity::{FileId, Status},
    side_files::SideFiles,
};
use crate::Error;

pub(crate) struct LogFile {
    path: GuardedPath,
    /// The file that the path led to when it was first opened.
    id: Cell<Option<FileId>>,
    open: OnceCell<Open>,
    /// The file and its WAL file, as [`LogFile::may_have_changed`] last saw them.
    polled: [Option<Status>; 2],
}

struct Open {
    db: Connection,
    access: Access,
    side_files: SideFiles,
    /// The file, as it was when [`LogFile::refresh`] last looked.
    status: Option<Status>,
    /// The WAL file, as it was just before the connection was made.
    wal_status: Option<Status>,
}

impl LogFile {
    pub(crate) fn at(path: &Path) -> Result<Self, Error> {
        // SQLite gives meanings of its own to relative names such as `:memory:`.
        let path = GuardedPath::new(path::absolute(path).map_err(Error::file(path))?);
        Ok(Self { path, id: Cell::new(None), open: OnceCell::new(), polled: [None; 2] })
    }

    pub(crate) fn path(&self) -> &Path {
        self.path.get()
    }

    pub(crate) fn is_open(&self) -> bool {
        self.open.get().is_some()
    }

    /// A connection for reading, unless nothing has made the log yet.
    pub(crate) fn reader(&self) -> Result<Option<&Connection>, Error> {
        if let Some(open) = self.open.get() {
            return Ok(Some(&open.db));
        }
        let open = self.connect(connect::existing)?;
        Ok(open.map(|open| &self.open.get_or_init(|| open).db))
    }

    /// A connection for writing. This makes the log if need be.
    pub(crate) fn writer(&mut self) -> Result<&mut Connection, Error> {
        // Close the unlocked connection first. Closing it later would drop the new one's locks.
        if self.access() == Some(Access::Unlocked) {
            self.close();
        }
        if self.access() != Some(Access::Write) {
            let open = self.connect(|path| Ok(Some((connect::writable(path)?, Access::Write))))?;
            self.open = open.map(OnceCell::from).unwrap_or_default();
        }
        self.open.get_mut().map(|open| &mut open.db).ok_or(Error::NoFile)
    }

    fn connect(
        &self,
        connect: impl FnOnce(&Path) -> Result<Option<(Connection, Access)>, Error>,
    ) -> Result<Option<Open>, Error> {
        self.expect_in_place()?;
        let side_files = SideFiles::of(self.path());
        let status = Status::of(self.path());
        let wal_status = side_files.used_wal();
        let Some((db, access)) = connect(self.path())? else { return Ok(None) };
        self.id.set(self.id.get().or_else(|| FileId::of(self.path())));
        if access != Access::Unlocked {
            // The `-owner` file is only a safeguard, and a log on a full disk must open without it.
            side_files.note_owner().ok();
        }
        Ok(Some(Open { db, access, side_files, status, wal_status }))
    }

    fn access(&self) -> Option<Access> {
        self.open.get().map(|open| open.access)
    }

    /// Fails if the path no longer leads to the file that was first opened.
    pub(crate) fn expect_in_place(&self) -> Result<(), Error> {
        let Some(own) = self.id.get() else { return Ok(()) };
        match FileId::of(self.path()) {
            Some(found) if found == own => Ok(()),
            Some(_) => Err(Error::Replaced(self.path().into())),
            None => Err(Error::Gone(self.path().into())),
        }
    }

    /// Closes the connection if what SQLite has cached of the file may be out of date.
    pub(crate) fn refresh(&mut self) {
        let Some(open) = self.open.get_mut() else { return };
        let status = Status::of(self.path.get());
        let has_changed = std::mem::replace(&mut open.status, status) != status;
        let is_stale = match open.access {
            _ if status.map(|file| file.id) != self.id.get() => true,
            // Without locks, SQLite does not notice other writers at all.
            Access::Unlocked => has_changed || open.side_files.used_wal() != open.wal_status,
            // With locks, it notices writes through the WAL file, but not `cp other.db log.db`.
            Access::Read | Access::Write => has_changed && open.side_files.used_wal().is_none(),
        };
        if is_stale {
            self.close();
        }
    }

    /// False if it is certain that nobody has written since the last call. It opens nothing.
    pub(crate) fn may_have_changed(&mut self) -> bool {
        if self.is_open() {
            return true;
        }
        let now = [Status::of(self.path()), SideFiles::of(self.path()).used_wal()];
        std::mem::replace(&mut self.polled, now) != now
    }

    /// Moves the commits from the WAL file into the log's own file, if the connection is open.
    pub(crate) fn checkpoint(&mut self) -> Result<(), Error> {
        self.open.get_mut().map_or(Ok(()), |open| connect::empty_wal(&mut open.db))
    }

    /// Closes the connection. If it is the last one, SQLite moves the commits from the WAL file
    /// into the log's own file, and removes the side files.
    pub(crate) fn close(&mut self) {
        let Some(Open { mut db, access, side_files, .. }) = self.open.take() else { return };
        if access == Access::Unlocked {
            return;
        }
        // If the log was moved, SQLite leaves the commits in the WAL file when it closes. But the
        // connection still reaches the moved file, so they are checkpointed into it here.
        let has_moved = self.expect_in_place().is_err();
        let is_moved_file_whole = has_moved && connect::empty_wal(&mut db).is_ok();
        drop(db);
        if is_moved_file_whole {
            side_files.clear_strays().ok();
        }
        side_files.forget_owner();
    }
}

impl Drop for LogFile {
    fn drop(&mut self) {
        self.close();
    }
}
