//! Opening a log file, telling it from other files, and making a new one.

use std::{
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, config::DbConfig, ffi};

use crate::{Error, new_file::sync_folder};

/// The version of the log format that this release writes.
pub const FORMAT: i32 = 1;

/// Part of the format: salvage has to find pages even when the file's header is lost.
pub(crate) const PAGE_BYTES: usize = 4096;

pub(crate) const SNAPSHOTS_SCHEMA: &str = include_str!("snapshots.sql");
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"prlr");
const LOCK_WAIT_MS: i32 = 120_000;
const SIDE_FILES_WAIT_MS: i32 = 2_000;

/// The sizes and times of a log's file and its WAL file.
pub(crate) type Appearance = [Option<(u64, SystemTime)>; 2];

pub(crate) fn appearance(path: &Path) -> Appearance {
    let of = |file: fs::Metadata| Some((file.len(), file.modified().ok()?));
    [path, &wal_path(path)].map(|path| fs::metadata(path).ok().and_then(of))
}

/// Opens the log at `path`. A missing or blank file is no log yet.
///
/// A connection that cannot hear of other writers comes with how the log looked when it was made.
pub(crate) fn existing(path: &Path) -> Result<Option<(Connection, Option<Appearance>)>, Error> {
    match fs::metadata(path) {
        Err(error) if is_missing(&error) => return Ok(None),
        Err(error) => return Err(Error::file(path)(error)),
        Ok(metadata) if !metadata.is_file() => return Err(Error::Foreign(path.into())),
        Ok(_) => {}
    }
    let db = open(path)?;
    if !has_side_files(&db, path)? {
        drop(db);
        let seen = appearance(path);
        let db = open_unlocked(path)?;
        return Ok(is_log(&db, path)?.then_some((db, Some(seen))));
    }
    is_log(&db, path)?.then(|| Ok((adopt(db)?, None))).transpose()
}

/// Opens the log at `path` for writing, and makes it if no other process has.
pub(crate) fn writable(path: &Path) -> Result<Connection, Error> {
    create_private(path).map_err(Error::file(path))?;
    let db = open(path)?;
    if db.is_readonly(MAIN_DB)? {
        return Err(Error::ReadOnly);
    }
    let is_new = !is_log(&db, path)?;
    let db = adopt(db)?;
    db.pragma_update(None, "page_size", PAGE_BYTES as u32)?;
    enter_wal_mode(&db)?;
    if !is_new {
        return Ok(db);
    }
    // Only now does the file need side files, and `open` is what waits for them.
    drop(db);
    let db = adopt(open(path)?)?;
    db.execute_batch("BEGIN IMMEDIATE")?;
    if !is_log(&db, path)? {
        create_schema(&db)?;
    }
    db.execute_batch("COMMIT")?;
    Ok(db)
}

pub(crate) fn create_schema(db: &Connection) -> rusqlite::Result<()> {
    db.pragma_update(None, "page_size", PAGE_BYTES as u32)?;
    db.execute_batch(include_str!("schema.sql"))?;
    db.execute_batch(SNAPSHOTS_SCHEMA)?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", FORMAT)
}

/// The file in which SQLite keeps the newest commits, beside the log and not beside a link to it.
pub(crate) fn wal_path(path: &Path) -> PathBuf {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    OsString::from_iter([path.as_os_str(), "-wal".as_ref()]).into()
}

fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

fn create_private(path: &Path) -> io::Result<()> {
    create_private_folder(path.parent().unwrap_or(path))?;
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // Never open a file that exists: closing it would drop the locks that SQLite holds on it.
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

fn create_private_folder(folder: &Path) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|folder| !folder.exists()).count();
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    folder.ancestors().skip(1).take(missing).for_each(sync_folder);
    Ok(())
}

/// SQLite makes a side file under the user's umask, and then gives it the log's permissions.
/// Another user who opens it in between would keep it read-only, and so has to open it again.
fn open(path: &Path) -> Result<Connection, Error> {
    for _ in 0..SIDE_FILES_WAIT_MS {
        let db = open_once(path)?;
        if db.is_readonly(MAIN_DB)? || !is_shut_out_of_side_files(&db) {
            return Ok(db);
        }
        drop(db);
        thread::sleep(Duration::from_millis(1));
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
    // Until the file proves to be ours, closing it must not move commits into it.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, wal_path(path).exists())?;
    Ok(db)
}

/// Whether SQLite can keep its side files, which takes a folder with room that may be written to.
fn has_side_files(db: &Connection, path: &Path) -> Result<bool, Error> {
    // Side files that a mere reader made would shut the log's owner out.
    if db.is_readonly(MAIN_DB)? && !wal_path(path).exists() {
        return Ok(false);
    }
    let failure = db.query_one("PRAGMA user_version", [], |_| Ok(())).err();
    use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
    let code = failure.and_then(|error| error.sqlite_error_code());
    Ok(!matches!(code, Some(CannotOpen | ReadOnly | DiskFull | SystemIoFailure)))
}

/// Opens a log that nobody is writing to, without locks or side files.
fn open_unlocked(path: &Path) -> Result<Connection, Error> {
    let has_wal = fs::metadata(wal_path(path)).is_ok_and(|wal| wal.len() > 0);
    let unlocked = if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" };
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let name: String = bytes.map(|byte| format!("%{byte:02x}")).collect();
    let uri = format!("file:{name}?{}", if has_wal { unlocked } else { "immutable=1" });
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags(uri, flags)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // This keeps the index of the WAL file in memory.
    db.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    Ok(db)
}

/// SQLite's own back-off sleeps for up to 100 ms, which starves a player who waits on a busy log.
fn wait_for_lock(waited_ms: i32) -> bool {
    thread::sleep(Duration::from_millis(1));
    waited_ms < LOCK_WAIT_MS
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

fn adopt(db: Connection) -> Result<Connection, Error> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    db.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
    Ok(db)
}

/// Processes that race to switch a new file are refused without the busy handler being asked.
fn enter_wal_mode(db: &Connection) -> Result<(), Error> {
    let mut waited_ms = 0;
    loop {
        match db.pragma_update(None, "journal_mode", "WAL").map_err(Error::from) {
            Err(Error::Busy) if wait_for_lock(waited_ms) => waited_ms += 1,
            outcome => return outcome,
        }
    }
}
