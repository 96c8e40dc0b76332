//! Telling one file from another, and noticing that a file has changed, without opening it.

use std::{fs::Metadata, path::Path, time::SystemTime};

/// What stays the same when a file is renamed or linked, and differs for a copy of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct FileId {
    number: Number,
    /// Unix reuses a deleted file's number, and the time of creation tells the two files apart.
    /// Windows does not need it, and lets any program change it.
    created: Option<SystemTime>,
}

/// A file as seen from outside. If two of these are equal, nobody wrote to it in between.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Status {
    pub id: FileId,
    pub bytes: u64,
    modified: Option<SystemTime>,
}

impl FileId {
    /// The id of the file at `path`, if there is one. Links are followed.
    pub(super) fn of(path: &Path) -> Option<Self> {
        Status::of(path).map(|status| status.id)
    }
}

impl Status {
    /// The status of the file at `path`, if there is one. Links are followed.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let created = metadata.created().ok().filter(|_| cfg!(unix));
        let id = FileId { number: number(path, &metadata)?, created };
        Some(Self { id, bytes: metadata.len(), modified: metadata.modified().ok() })
    }
}

/// The device and the inode.
#[cfg(unix)]
type Number = (u64, u64);

#[cfg(unix)]
fn number(_: &Path, metadata: &Metadata) -> Option<Number> {
    use std::os::unix::fs::MetadataExt;
    Some((metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
type Number = file_id::FileId;

#[cfg(not(unix))]
fn number(path: &Path, _: &Metadata) -> Option<Number> {
    file_id::get_file_id(path).ok()
}
