//! Copying a log to a file of its own.

use std::{
    io,
    path::{self, Path},
};

use rusqlite::types::ValueRef;
use tempfile::NamedTempFile;

use crate::{Error, Log, connect};

impl Log {
    /// Writes the log as it stands to a new, private file, while others go on writing to it.
    ///
    /// The file appears whole or not at all, and never replaces another.
    pub fn copy_to(&self, path: &Path) -> Result<(), Error> {
        let Some(db) = self.db()? else { return Self::in_memory()?.copy_to(path) };
        let draft = draft_beside(path).map_err(Error::file(path))?;
        let name = ValueRef::Text(draft.path().as_os_str().as_encoded_bytes());
        db.execute("VACUUM INTO ?", [name])?;
        draft.as_file().sync_all().map_err(Error::file(path))?;
        draft.persist_noclobber(path).map_err(|failure| Error::file(path)(failure.error))?;
        Ok(())
    }
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // SQLite would play a stray WAL file into the copy.
    if path.exists() || connect::wal_path(path).exists() {
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, "it already exists"));
    }
    let path = path::absolute(path)?;
    NamedTempFile::new_in(path.parent().unwrap_or(&path)).map_err(|error| error.kind().into())
}
