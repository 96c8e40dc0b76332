//! The files that lie beside a log while it is open, and after a crash.
//!
//! SQLite keeps the newest commits in a write-ahead log (WAL), `log.db-wal`, and an index of it in
//! `log.db-shm`. It finds both by name alone. If someone puts another log in the place of `log.db`,
//! SQLite lays the old commits over it, which damages it or brings back a redacted text.
//!
//! So parlor notes in a third file, `log.db-owner`, which WAL file belongs to which log, and moves
//! the WAL file out of the way if it meets it beside another log.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, Read, Write},
    path::{self, Path, PathBuf},
};

use super::identity::{FileId, Status};

/// A longer chain of symbolic links is taken to be a loop.
const MOST_LINKS: usize = 40;

/// The names of one log's side files, whether or not they exist.
pub(crate) struct SideFiles {
    log: PathBuf,
    pub wal: PathBuf,
    shm: PathBuf,
    owner: PathBuf,
}

impl SideFiles {
    /// If `path` is a link, the side files lie beside the file that it leads to.
    pub(crate) fn of(path: &Path) -> Self {
        let log = resolved(path);
        let wal = with_suffix(&log, "-wal");
        let shm = with_suffix(&log, "-shm");
        let owner = with_suffix(&log, "-owner");
        Self { log, wal, shm, owner }
    }

    /// The log and every name beside it that SQLite or parlor may use.
    pub(super) fn into_names(self) -> [PathBuf; 5] {
        [with_suffix(&self.log, "-journal"), self.log, self.wal, self.shm, self.owner]
    }

    /// The status of the WAL file, unless it is missing or empty.
    pub(super) fn used_wal(&self) -> Option<Status> {
        Status::of(&self.wal).filter(|wal| wal.bytes > 0)
    }

    /// Notes that the present WAL file, if there is one, belongs to the present log.
    pub(super) fn note_owner(&self) -> io::Result<()> {
        let note = format!("{}{}", id_line(&self.wal), id_line(&self.log));
        if !self.wal.exists() || fs::read_to_string(&self.owner).is_ok_and(|old| old == note) {
            return Ok(());
        }
        // On Unix, SQLite itself gives its side files the log's permissions.
        #[cfg(windows)]
        for side_file in [&self.wal, &self.shm] {
            super::access_list::copy(&self.log, side_file);
        }
        // In a shared folder the old note may be another user's, which can only be removed.
        fs::remove_file(&self.owner).ok();
        let mut file = File::create_new(&self.owner)?;
        // On Windows this would copy only the read-only mark, which forbids removing the file.
        #[cfg(unix)]
        file.set_permissions(self.log.metadata()?.permissions())?;
        file.write_all(note.as_bytes())
    }

    /// Removes the `-owner` file once SQLite has removed the WAL file.
    pub(super) fn forget_owner(&self) {
        if !self.wal.exists() {
            fs::remove_file(&self.owner).ok();
        }
    }

    /// Clears away the side files if they belong to a log that is no longer here.
    ///
    /// That is so only if the `-owner` file names this very WAL file and another log. If a log was
    /// copied together with its WAL file, neither is the file named, so its commits are kept.
    pub(super) fn clear_strays(&self) -> io::Result<()> {
        let Ok(mut file) = File::open(&self.owner) else { return Ok(()) };
        // Without the lock, a second process could clear away the first one's new side files.
        file.lock().ok();
        let mut note = String::new();
        file.read_to_string(&mut note).ok();
        let owner = note.strip_prefix(&id_line(&self.wal)).filter(|line| line.ends_with('\n'));
        if owner.is_none_or(|owner| owner == id_line(&self.log)) {
            return Ok(());
        }
        fs::remove_file(&self.shm).ok();
        match self.used_wal() {
            // The WAL file may hold the only copy of the other log's last commits.
            Some(_) => fs::rename(&self.wal, self.free_name_for_stray())?,
            None => fs::remove_file(&self.wal)?,
        }
        self.forget_owner();
        Ok(())
    }

    fn free_name_for_stray(&self) -> PathBuf {
        let mut names = (1..).map(|number| with_suffix(&self.log, &format!("-stray{number}-wal")));
        names.find(|name| !name.exists()).expect("the numbers do not end")
    }
}

/// A line that identifies the file at `path`. It is only ever compared, never parsed.
fn id_line(path: &Path) -> String {
    format!("{:?}\n", FileId::of(path))
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    OsString::from_iter([path.as_os_str(), suffix.as_ref()]).into()
}

/// The one spelling of `path`, without links or `..`. The file itself need not exist.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let mut path = path::absolute(path).unwrap_or_else(|_| path.into());
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = path.with_file_name("").join(target);
    }
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    match (folder, path.file_name()) {
        (Some(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}
