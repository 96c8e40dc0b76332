//! Writing a new file so that it appears whole or not at all, even after a kill or a power cut.
//!
//! The file has no name while it is written. Once it is synced, it is linked into its folder. Where
//! that cannot be done, it is copied to a hidden file, which is then renamed.

use std::{
    fs::File,
    io::{self, Seek},
    path::{self, Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::{guard::refuse_log_file, nameless::Nameless, private};
use crate::Error;

/// A private file that has no name until it is finished, and so vanishes with its process.
pub struct NewFile {
    nameless: Nameless,
    /// The name that it will get, as the user spelled it.
    path: PathBuf,
    folder: PathBuf,
}

impl NewFile {
    /// Starts the file for `path`, which must not exist.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let start = || {
            if path.symlink_metadata().is_ok() {
                return Err(already_exists());
            }
            refuse_log_file(path)?;
            let folder = path::absolute(path)?.with_file_name("");
            let nameless = Nameless::create_in(&folder).map_err(without_temporary_name)?;
            Ok(Self { nameless, path: path.into(), folder })
        };
        start().map_err(Error::file(path))
    }

    /// Where to write.
    pub fn file(&self) -> &File {
        &self.nameless.file
    }

    /// Syncs the file and gives it its name. It never replaces an existing file.
    pub fn finish(self) -> Result<(), Error> {
        let name = |()| self.nameless.link(&self.path).or_else(|_| self.copy());
        self.file().sync_all().and_then(name).map_err(Error::file(&self.path))?;
        // Closed first, since on Windows that too changes the folder.
        drop(self.nameless);
        private::sync_folder(&self.folder);
        Ok(())
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// An empty, hidden file in the same folder, which is removed when it is dropped.
    pub(crate) fn scratch(&self) -> io::Result<NamedTempFile> {
        private::temporary_file_in(&self.folder).map_err(without_temporary_name)
    }

    /// The fallback for linking: copies the contents to a hidden file, and renames that.
    fn copy(&self) -> io::Result<()> {
        let mut source = self.file();
        let mut copy = self.scratch()?;
        source.rewind()?;
        io::copy(&mut source, copy.as_file_mut())?;
        copy.as_file().sync_all()?;
        copy.persist_noclobber(&self.path).map(drop).map_err(|failure| failure.error)
    }
}

pub(crate) fn already_exists() -> io::Error {
    io::Error::new(io::ErrorKind::AlreadyExists, "it already exists")
}

/// Drops the random name that the tempfile crate puts in its errors, which means nothing to a user.
fn without_temporary_name(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        kind => kind.into(),
    }
}
