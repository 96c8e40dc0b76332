//! Making a connection to a log's file.
//!
//! This tells a log from other files, which it leaves untouched, and makes a new log. It copes with
//! other processes doing the same at the same time, with shared folders, and with read-only media.

use std::{fs, io, path::Path, thread, time::Duration};

use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, config::DbConfig, ffi};

use super::{private, side_files::SideFiles};
use crate::Error;

/// The version of the log format that this release writes.
pub const FORMAT: i32 = 1;

/// The page size is fixed, so that salvage can find the pages of a file that has lost its header.
pub(crate) const PAGE_BYTES: usize = 4096;

pub(crate) const SNAPSHOTS_SCHEMA: &str = include_str!("../snapshots.sql");
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"prlr");
/// How long to wait for a lock that another process holds.
pub(crate) const LOCK_WAIT: Duration = Duration::from_secs(120);
const SIDE_FILES_WAIT: Duration = Duration::from_secs(2);
/// Short, because a checkpoint that waits for readers keeps all writers waiting too.
const CHECKPOINT_WAIT: Duration = Duration::from_millis(100);
const PAUSE: Duration = Duration::from_millis(1);

/// What a connection is fit for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    /// Reading without locks or side files, as on read-only media. Other processes' writes go
    /// unnoticed.
    Unlocked,
    Read,
    Write,
}

/// Opens the log at `path` for reading. A missing or blank file is no log yet.
pub(crate) fn existing(path: &Path) -> Result<Option<(Connection, Access)>, Error> {
    match fs::metadata(path) {
        Err(error) if is_missing(&error) => return Ok(None),
        Err(error) => return Err(Error::file(path)(error)),
        Ok(metadata) if !metadata.is_file() => return Err(Error::Foreign(path.into())),
        Ok(_) => {}
    }
    let db = open(path)?;
    if !can_keep_side_files(&db, path)? {
        drop(db);
        let db = open_unlocked(path)?;
        return Ok(is_log(&db, path)?.then_some((db, Access::Unlocked)));
    }
    is_log(&db, path)?.then(|| Ok((configure(db)?, Access::Read))).transpose()
}

/// Opens the log at `path` for writing, and makes it if no other process has.
pub(crate) fn writable(path: &Path) -> Result<Connection, Error> {
    private::create_file(path).map_err(Error::file(path))?;
    let db = open(path)?;
    if db.is_readonly(MAIN_DB)? {
        return Err(Error::ReadOnly);
    }
    let is_new = !is_log(&db, path)?;
    let db = configure(db)?;
    db.pragma_update(None, "page_size", PAGE_BYTES as u32)?;
    enter_wal_mode(&db)?;
    if !is_new {
        return Ok(db);
    }
    // In WAL mode the file needs side files, so it is opened again by `open`, which waits for them.
    drop(db);
    let db = configure(open(path)?)?;
    db.execute_batch("BEGIN IMMEDIATE")?;
    if !is_log(&db, path)? {
        create_schema(&db)?;
    }
    db.execute_batch("COMMIT")?;
    Ok(db)
}

pub(crate) fn create_schema(db: &Connection) -> rusqlite::Result<()> {
    db.pragma_update(None, "page_size", PAGE_BYTES as u32)?;
    db.execute_batch(include_str!("../schema.sql"))?;
    db.execute_batch(SNAPSHOTS_SCHEMA)?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", FORMAT)
}

/// Moves every commit from the WAL file into the log's own file, and cuts the WAL file to nothing.
pub(crate) fn empty_wal(db: &mut Connection) -> Result<(), Error> {
    db.busy_handler(Some(|pauses| pause_within(CHECKPOINT_WAIT, pauses)))?;
    let is_blocked = db.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0));
    db.busy_handler(Some(wait_for_lock))?;
    if is_blocked? { Err(Error::Busy) } else { Ok(()) }
}

fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// Opens the file, and waits for side files that another user is still making.
///
/// SQLite makes a side file under its maker's umask, and only then gives it the log's permissions.
/// A connection that is made in between would stay read-only, so it has to be made again.
fn open(path: &Path) -> Result<Connection, Error> {
    SideFiles::of(path).clear_strays().map_err(Error::file(path))?;
    for pauses in 0.. {
        let db = open_once(path)?;
        if db.is_readonly(MAIN_DB)? || !is_shut_out_of_side_files(&db) {
            return Ok(db);
        }
        drop(db);
        tracing::debug!("waiting for the side files");
        if !pause_within(SIDE_FILES_WAIT, pauses) {
            break;
        }
    }
    open_once(path)
}

fn is_shut_out_of_side_files(db: &Connection) -> bool {
    // This takes no lock and writes nothing, but is refused as a write would be.
    let failure = db.query_one("PRAGMA wal_checkpoint(NOOP)", [], |_| Ok(())).err();
    failure.as_ref().and_then(rusqlite::Error::sqlite_error).is_some_and(|error| {
        matches!(error.code, ErrorCode::CannotOpen | ErrorCode::ReadOnly)
            && error.extended_code.get() != ffi::SQLITE_READONLY_DIRECTORY
    })
}

fn open_once(path: &Path) -> Result<Connection, Error> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut db = Connection::open_with_flags(path, flags)
        .map_err(|error| Error::file(path)(io::Error::other(error)))?;
    db.busy_handler(Some(wait_for_lock))?;
    // The file may be another program's, so closing it must not checkpoint that program's WAL file.
    let has_wal = SideFiles::of(path).wal.exists();
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_wal)?;
    Ok(db)
}

/// Whether SQLite can keep its side files, which needs a writable folder with room in it.
fn can_keep_side_files(db: &Connection, path: &Path) -> Result<bool, Error> {
    // Side files made by someone who may only read would be theirs, and shut the log's owner out.
    if db.is_readonly(MAIN_DB)? && !SideFiles::of(path).wal.exists() {
        return Ok(false);
    }
    let failure = db.query_one("PRAGMA user_version", [], |_| Ok(())).err();
    use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
    let code = failure.and_then(|error| error.sqlite_error_code());
    Ok(!matches!(code, Some(CannotOpen | ReadOnly | DiskFull | SystemIoFailure)))
}

/// Opens a log that nobody is writing to, without locks or side files.
fn open_unlocked(path: &Path) -> Result<Connection, Error> {
    let has_wal = SideFiles::of(path).used_wal().is_some();
    let unlocked = if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" };
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let name: String = bytes.map(|byte| format!("%{byte:02x}")).collect();
    let uri = format!("file:{name}?{}", if has_wal { unlocked } else { "immutable=1" });
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags(uri, flags)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // In this mode SQLite keeps its index of the WAL file in memory, and needs no `-shm` file.
    db.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    Ok(db)
}

/// SQLite's busy handler. The default one sleeps for up to 100 ms at a time, and so would seldom
/// catch a busy log at a free moment.
fn wait_for_lock(pauses: i32) -> bool {
    pause_within(LOCK_WAIT, pauses)
}

/// Pauses, and says whether to try again. That is false once the `pauses` made so far add up to
/// `limit`.
fn pause_within(limit: Duration, pauses: i32) -> bool {
    pause();
    PAUSE * pauses.unsigned_abs() < limit
}

pub(crate) fn pause() {
    thread::sleep(PAUSE);
}

/// True for a log, false for a blank database, and an error for anything else.
fn is_log(db: &Connection, path: &Path) -> Result<bool, Error> {
    let identity = db.query_one(
        "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    );
    match identity {
        // SQLite takes a file of one byte for an empty one.
        Ok((0, 0, false)) if fs::metadata(path).is_ok_and(|file| file.len() != 1) => Ok(false),
        Ok((APPLICATION_ID, FORMAT, true)) => Ok(true),
        Ok((APPLICATION_ID, format, _)) if format > FORMAT => {
            Err(Error::Newer { path: path.into(), format })
        }
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            Err(error.into())
        }
        _ => Err(Error::Foreign(path.into())),
    }
}

/// Sets up a connection whose file has proved to be a log, or blank.
fn configure(db: Connection) -> Result<Connection, Error> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    db.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
    Ok(db)
}

/// Switches `db` to WAL mode. When two processes switch a new file at once, SQLite fails one
/// without calling its busy handler, so this function does the waiting itself.
fn enter_wal_mode(db: &Connection) -> Result<(), Error> {
    let mut pauses = 0;
    loop {
        match db.pragma_update(None, "journal_mode", "WAL").map_err(Error::from) {
            Err(Error::Busy) if wait_for_lock(pauses) => pauses += 1,
            outcome => return outcome,
        }
    }
}
