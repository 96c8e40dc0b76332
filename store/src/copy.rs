//! Writing a whole log at once: to a new file, or over an existing log.
//!
//! The rows first go into a draft, which is one of SQLite's temporary databases and vanishes with
//! its process. SQLite's backup then copies the finished draft, page by page, to where it belongs.

use std::{
    fs::OpenOptions,
    io::{self, Seek, SeekFrom, Write},
    path::Path,
    time::Instant,
};

use rusqlite::{
    Connection, MAIN_DB,
    backup::{Backup, StepResult},
};

use crate::{
    Error, Loader, Log, NewFile,
    file::{connect, log_file::LogFile, new::already_exists, side_files::SideFiles},
    loader,
};

/// Where a database's header says whether it uses a WAL file.
const WAL_FLAGS_OFFSET: u64 = 18;
const WITHOUT_WAL: [u8; 2] = [1, 1];
const ALL_PAGES: i32 = -1;
/// SQLite keeps a database of up to 1 GiB in one block. The rest is room for a log that is growing.
const MOST_BYTES_IN_MEMORY: i64 = 1_000_000_000;

impl Log {
    /// Writes the log as it stands to a [`NewFile`], while others go on writing to it.
    pub fn copy_to(&self, path: &Path) -> Result<(), Error> {
        match self.db()? {
            Some(db) => save(db, new_log_file(path)?),
            None => Self::create(path, |_| Ok(())),
        }
    }

    /// Writes a [`NewFile`] with the log that `fill` loads.
    pub fn create<T, E: From<Error>>(
        path: &Path,
        fill: impl FnOnce(&mut Loader) -> Result<T, E>,
    ) -> Result<T, E> {
        let target = new_log_file(path)?;
        let draft = empty_draft()?;
        let value = fill_draft(&draft, fill)?;
        save(&draft, target)?;
        Ok(value)
    }

    /// Replaces all that the log at `path` holds with what `fill` loads, in one commit.
    ///
    /// Other writers wait meanwhile, so `fill` can read the old rows and miss none. Every page is
    /// written anew and the WAL file is emptied, so nothing old is left in any file of the log.
    pub fn rewrite<T, E: From<Error>>(
        path: &Path,
        fill: impl FnOnce(&mut Loader) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut file = LogFile::at(path)?;
        let draft = empty_draft()?;
        let backup = Backup::new(&draft, file.writer()?).map_err(Error::from)?;
        // A step of no pages only takes the write lock, which the backup keeps until it is done.
        copy_pages(&backup, 0)?;
        let value = fill_draft(&draft, fill)?;
        copy_pages(&backup, ALL_PAGES)?;
        drop(backup);
        erase_old_pages(&mut file)?;
        Ok(value)
    }
}

fn new_log_file(path: &Path) -> Result<NewFile, Error> {
    // SQLite would apply a leftover WAL file's commits to the new log.
    if SideFiles::of(path).wal.exists() {
        return Err(Error::file(path)(already_exists()));
    }
    NewFile::create(path)
}

fn empty_draft() -> Result<Connection, Error> {
    let draft = Connection::open("")?;
    draft.execute_batch("PRAGMA journal_mode = OFF")?;
    connect::create_schema(&draft)?;
    Ok(draft)
}

fn fill_draft<T, E: From<Error>>(
    draft: &Connection,
    fill: impl FnOnce(&mut Loader) -> Result<T, E>,
) -> Result<T, E> {
    draft.execute_batch("BEGIN").map_err(Error::from)?;
    let (value, _) = loader::load(draft, fill)?;
    draft.execute_batch("COMMIT").map_err(Error::from)?;
    Ok(value)
}

fn copy_pages(backup: &Backup, pages: i32) -> Result<(), Error> {
    match backup.step(pages)? {
        StepResult::Done | StepResult::More => Ok(()),
        _ => Err(Error::Busy),
    }
}

/// Copies `source` into `target`, which SQLite cannot write to itself, as it opens files by name.
fn save(source: &Connection, target: NewFile) -> Result<(), Error> {
    if cfg!(windows) && size_in_bytes(source)? <= MOST_BYTES_IN_MEMORY {
        copy_through_memory(source, &target)?;
    } else {
        copy_through_scratch_file(source, &target)?;
    }
    let mut file = target.file();
    // The copy is marked as having no WAL file, so that reading it puts no side files beside it.
    file.seek(SeekFrom::Start(WAL_FLAGS_OFFSET))
        .and_then(|_| file.write_all(&WITHOUT_WAL))
        .map_err(Error::file(target.path()))?;
    target.finish()
}

fn size_in_bytes(db: &Connection) -> rusqlite::Result<i64> {
    let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    db.query_one(sql, [], |row| row.get(0))
}

/// Windows cannot remove a file that SQLite holds open, so Ctrl-C would leave a scratch file behind.
fn copy_through_memory(source: &Connection, target: &NewFile) -> Result<(), Error> {
    // This kind of database is one block of memory, which `serialize` lends without a second copy.
    let mut db = Connection::open("file:copy?vfs=memdb")?;
    copy_database(source, &mut db)?;
    target.file().write_all(&db.serialize(MAIN_DB)?).map_err(Error::file(target.path()))
}

fn copy_through_scratch_file(source: &Connection, target: &NewFile) -> Result<(), Error> {
    let mut scratch = target.scratch().map_err(Error::file(target.path()))?;
    // Declared after `scratch`, so that the connection is closed before the file is removed.
    let mut db = Connection::open(scratch.path())?;
    // On Unix an open file can be unlinked, and then not even a kill can leave it behind.
    #[cfg(unix)]
    std::fs::remove_file(scratch.path()).ok();
    copy_database(source, &mut db)?;
    drop(db);
    let copied = io::copy(scratch.as_file_mut(), &mut target.file());
    copied.map(drop).map_err(Error::file(target.path()))
}

fn copy_database(source: &Connection, copy: &mut Connection) -> Result<(), Error> {
    copy.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
    copy_pages(&Backup::new(source, copy)?, ALL_PAGES)
}

/// After a rewrite's commit, the old pages are still in the log's file and in its WAL file.
/// A checkpoint overwrites them, but must wait for everyone who is reading them.
fn erase_old_pages(file: &mut LogFile) -> Result<(), Error> {
    file.expect_in_place()?;
    let started = Instant::now();
    while let Err(cause) = file.checkpoint() {
        if !matches!(cause, Error::Busy) || started.elapsed() > connect::LOCK_WAIT {
            return Err(Error::NotErased(cause.into()));
        }
        connect::pause();
    }
    // SQLite does not sync the emptied file, so a power cut could bring its contents back.
    // It keeps no locks on that file, which may therefore be opened here.
    let wal = SideFiles::of(file.path()).wal;
    let synced = OpenOptions::new().write(true).open(&wal).and_then(|wal| wal.sync_all());
    synced.map_err(|cause| Error::NotErased(Error::file(wal)(cause).into()))
}
