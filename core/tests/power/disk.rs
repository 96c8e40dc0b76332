//! A folder on a disk that loses power. What was not synced may be there or not, sector by sector
//! and name by name, which is what dropping and reordering writes comes to.
//!
//! This program has its own `fsync`, which SQLite and the standard library therefore call.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    ffi::{OsString, c_int},
    fs,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::SystemTime,
};

use crate::dice::Dice;

const SECTOR_BYTES: usize = 512;

static DISK: Mutex<Option<Disk>> = Mutex::new(None);

/// An inode's number and birth, since the numbers are used again.
type FileId = (u64, Option<SystemTime>);
type Bytes = Arc<[u8]>;

/// The syncs that the disk only pretends to make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Skipped {
    None,
    Files,
    Folder,
}

/// What was on the disk at one moment, and what was only in memory.
#[derive(Clone, Default)]
pub struct Moment {
    /// How many of the test's steps had been acknowledged.
    pub steps_done: usize,
    synced: Files,
    written: Files,
}

#[derive(Clone, Default)]
struct Files {
    names: BTreeMap<OsString, FileId>,
    contents: HashMap<FileId, Bytes>,
}

struct Disk {
    folder: PathBuf,
    skipped: Skipped,
    now: Moment,
    moments: Vec<Moment>,
}

/// Runs `work`, and gives each moment at which a cut could do most harm: just before each sync, and
/// just after each step that it says is done.
pub fn record(folder: &Path, skipped: Skipped, work: impl FnOnce()) -> Vec<Moment> {
    let disk = Disk { folder: folder.into(), skipped, now: Moment::default(), moments: Vec::new() };
    *DISK.lock().unwrap() = Some(disk);
    work();
    DISK.lock().unwrap().take().unwrap().moments
}

pub fn step_done() {
    let mut disk = DISK.lock().unwrap();
    let disk = disk.as_mut().unwrap();
    disk.now.steps_done += 1;
    disk.note_moment();
}

#[expect(unsafe_code, reason = "it takes the place of the C library's")]
#[unsafe(no_mangle)]
extern "C" fn fsync(descriptor: c_int) -> c_int {
    if let Some(disk) = DISK.lock().unwrap().as_mut() {
        disk.sync(Path::new(&format!("/proc/self/fd/{descriptor}")));
    }
    0
}

#[expect(unsafe_code, reason = "it takes the place of the C library's")]
#[unsafe(no_mangle)]
extern "C" fn fdatasync(descriptor: c_int) -> c_int {
    fsync(descriptor)
}

impl Disk {
    fn sync(&mut self, path: &Path) {
        self.note_moment();
        match (path.is_dir(), self.skipped) {
            (true, Skipped::Folder) | (false, Skipped::Files) => {}
            (true, _) if id(path) != id(&self.folder) => {}
            (true, _) => self.now.synced.names = self.now.written.names.clone(),
            (false, _) => drop(self.now.synced.contents.insert(id(path), contents(path))),
        }
    }

    fn note_moment(&mut self) {
        let written = &mut self.now.written;
        written.names.clear();
        for path in fs::read_dir(&self.folder).unwrap().map(|entry| entry.unwrap().path()) {
            written.names.insert(path.file_name().unwrap().into(), id(&path));
            written.contents.insert(id(&path), contents(&path));
        }
        self.moments.push(self.now.clone());
    }
}

impl Moment {
    /// Writes to `folder` one of the things that a cut at this moment could leave.
    pub fn cut(&self, folder: &Path, dice: &mut Dice) {
        // Some cuts keep nearly all that was written, and some nearly nothing.
        let percent_kept = [0, 10, 50, 90, 98, 100][dice.below(6)];
        let mut keeps = || dice.below(100) < percent_kept;
        for name in BTreeSet::from_iter(self.synced.names.keys().chain(self.written.names.keys())) {
            let names = if keeps() { &self.written.names } else { &self.synced.names };
            let Some(file) = names.get(name) else { continue };
            let [old, new] = [&self.synced, &self.written]
                .map(|files| files.contents.get(file).map_or(&[][..], |bytes| bytes));
            let mut bytes = old.to_vec();
            bytes.resize(if keeps() { new.len() } else { old.len() }, 0);
            for (sector, new) in bytes.chunks_mut(SECTOR_BYTES).zip(new.chunks(SECTOR_BYTES)) {
                let length = sector.len().min(new.len());
                if keeps() {
                    sector[..length].copy_from_slice(&new[..length]);
                }
            }
            fs::write(folder.join(name), bytes).unwrap();
        }
    }
}

fn id(path: &Path) -> FileId {
    let metadata = path.metadata().unwrap();
    (metadata.ino(), metadata.created().ok())
}

fn contents(path: &Path) -> Bytes {
    fs::read(path).unwrap().into()
}
