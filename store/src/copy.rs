//! Copying a log to a file of its own.

use std::{
    fs::File,
    io,
    path::{self, Path, PathBuf},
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
        // The new name must outlast a power cut too. Not every system can sync a folder.
        folder_of(path).and_then(File::open).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // SQLite would play a stray WAL file into the copy.
    if path.exists() || connect::wal_path(path).exists() {
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, "it already exists"));
    }
    NamedTempFile::new_in(folder_of(path)?).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        // The error itself names the temporary file.
        kind => kind.into(),
    })
}

fn folder_of(path: &Path) -> io::Result<PathBuf> {
    Ok(path::absolute(path)?.with_file_name(""))
}
