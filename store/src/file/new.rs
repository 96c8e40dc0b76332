//! Writing a new file so that it appears whole or not at all, even after a kill or a power cut.
//!
//! The file has no name while it is written. Once it is synced, Linux can link it into its folder.
//! Elsewhere it is copied to a hidden file, which is then renamed.

use std::{
    fs::File,
    io::{self, Seek},
    path::{self, Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::guard::refuse_log_file;
use crate::Error;

/// A private file that has no name until it is finished, and so vanishes with its process.
pub struct NewFile {
    file: File,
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
            let file = nameless_in(&folder).map_err(without_temporary_name)?;
            Ok(Self { file, path: path.into(), folder })
        };
        start().map_err(Error::file(path))
    }

    /// Where to write.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Syncs the file and gives it its name. It never replaces an existing file.
    pub fn finish(self) -> Result<(), Error> {
        let named = self.file.sync_all().and_then(|()| self.link().or_else(|_| self.copy()));
        named.map_err(Error::file(&self.path))?;
        sync_folder(&self.folder);
        Ok(())
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// An empty, hidden file in the same folder, which is removed when it is dropped.
    pub(crate) fn scratch(&self) -> io::Result<NamedTempFile> {
        NamedTempFile::new_in(&self.folder).map_err(without_temporary_name)
    }

    #[cfg(target_os = "linux")]
    fn link(&self) -> io::Result<()> {
        use rustix::fs::{AtFlags, CWD, linkat};
        let source = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&self.file));
        Ok(linkat(CWD, source, CWD, &self.path, AtFlags::SYMLINK_FOLLOW)?)
    }

    #[cfg(not(target_os = "linux"))]
    fn link(&self) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// The fallback for `link`: copies the contents to a hidden file, and renames that.
    fn copy(&self) -> io::Result<()> {
        let mut source = &self.file;
        let mut copy = self.scratch()?;
        source.rewind()?;
        io::copy(&mut source, copy.as_file_mut())?;
        copy.as_file().sync_all()?;
        copy.persist_noclobber(&self.path).map(drop).map_err(|failure| failure.error)
    }
}

#[cfg(target_os = "linux")]
fn nameless_in(folder: &Path) -> io::Result<File> {
    use rustix::fs::{Mode, OFlags, open};
    // The tempfile crate adds `O_EXCL`, which forbids linking the file, so it is only the fallback.
    let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
    open(folder, flags, Mode::RUSR | Mode::WUSR)
        .map(File::from)
        .or_else(|_| tempfile::tempfile_in(folder))
}

#[cfg(not(target_os = "linux"))]
fn nameless_in(folder: &Path) -> io::Result<File> {
    tempfile::tempfile_in(folder)
}

/// Makes a folder's new names outlast a power cut. Not every system can sync a folder.
pub(crate) fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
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
