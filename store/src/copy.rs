//! Making a log in a file of its own: a copy, or one that is written row by row.

use std::{
    fs::File,
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use rusqlite::{
    Connection,
    backup::{Backup, StepResult},
};
use tempfile::TempPath;

use crate::{Error, Loader, Log, NewFile, connect, new_file::already_exists};

/// Where a database's header says whether it has a write-ahead log, and the bytes for no.
const WITHOUT_WAL: (u64, [u8; 2]) = (18, [1, 1]);

impl Log {
    /// Writes the log as it stands to a [`NewFile`], while others go on writing to it.
    pub fn copy_to(&self, path: &Path) -> Result<(), Error> {
        let Some(db) = self.db()? else { return Self::create(path, |_| Ok::<_, Error>(())) };
        let (draft, mut copy) = DraftLog::beside(path)?;
        let backup = Backup::new(db, &mut copy)?;
        while backup.step(-1)? != StepResult::Done {
            thread::sleep(Duration::from_millis(1));
        }
        drop(backup);
        drop(copy);
        draft.finish()
    }

    /// Writes a [`NewFile`] with the log that `fill` loads.
    pub fn create<T, E: From<Error>>(
        path: &Path,
        fill: impl FnOnce(&mut Loader) -> Result<T, E>,
    ) -> Result<T, E> {
        let (draft, db) = DraftLog::beside(path)?;
        let mut log = Self::private(db)?;
        let mut transaction = log.begin()?;
        let value = transaction.load(fill)?;
        transaction.commit()?;
        drop(log);
        draft.finish()?;
        Ok(value)
    }
}

/// The file that SQLite writes to, and the one that it will be copied into.
struct DraftLog {
    scratch: File,
    /// Matters only on a system that cannot remove the name of an open file.
    _name: TempPath,
    target: NewFile,
    path: PathBuf,
}

impl DraftLog {
    fn beside(path: &Path) -> Result<(Self, Connection), Error> {
        // SQLite would play a stray WAL file into the new log.
        if connect::wal_path(path).exists() {
            return Err(Error::file(path)(already_exists()));
        }
        let target = NewFile::create(path)?;
        let (scratch, name) = target.scratch().map_err(Error::file(path))?.into_parts();
        let db = Connection::open(&name)?;
        // It loses its name while it is still empty. Without a journal, SQLite needs it no more.
        std::fs::remove_file(&name).ok();
        db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
        Ok((Self { scratch, _name: name, target, path: path.into() }, db))
    }

    fn finish(mut self) -> Result<(), Error> {
        let mut file = self.target.file();
        let (offset, bytes) = WITHOUT_WAL;
        // So that reading a backup puts no side files beside it.
        io::copy(&mut self.scratch, &mut file)
            .and_then(|_| file.seek(SeekFrom::Start(offset)))
            .and_then(|_| file.write_all(&bytes))
            .map_err(Error::file(&self.path))?;
        self.target.finish()
    }
}
