//! Keeping commands away from the files of the logs that this process uses.
//!
//! On Unix, a process that closes a file loses every lock that it holds on that file, even those
//! taken through another descriptor. So merely reading `log.db` as if it were an export would drop
//! SQLite's locks, and another process could then delete the WAL file with commits still in it.
//! The locks belong to the whole process, and so does the list of logs here.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{
    identity::FileId,
    side_files::{SideFiles, resolved},
};

static LOGS_IN_USE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Opens a file that a user has named, for reading. Use it in the place of [`File::open`].
pub fn open_user_file(path: &Path) -> io::Result<File> {
    refuse_log_file(path)?;
    File::open(path)
}

/// Fails if `path` leads to a log in use or to one of its side files, by any link or spelling.
///
/// Call it before writing to a path that a user has named.
pub fn refuse_log_file(path: &Path) -> io::Result<()> {
    let id = FileId::of(path);
    let name = resolved(path);
    let is_same = |own: PathBuf| own == name || (id.is_some() && FileId::of(&own) == id);
    if logs_in_use().iter().flat_map(|log| SideFiles::of(log).into_names()).any(is_same) {
        let cause = "it is the log that is in use, or one of that log's side files";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    Ok(())
}

/// The path of a log, which counts as in use for as long as this exists.
pub(super) struct GuardedPath(PathBuf);

impl GuardedPath {
    pub(super) fn new(path: PathBuf) -> Self {
        logs_in_use().push(path.clone());
        Self(path)
    }

    pub(super) fn get(&self) -> &Path {
        &self.0
    }
}

impl Drop for GuardedPath {
    fn drop(&mut self) {
        let mut logs = logs_in_use();
        if let Some(index) = logs.iter().position(|path| *path == self.0) {
            logs.swap_remove(index);
        }
    }
}

fn logs_in_use() -> MutexGuard<'static, Vec<PathBuf>> {
    LOGS_IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}
