//! Folders on a disk that loses power. What was not synced may be there or not, sector by sector
//! and name by name, which is what dropping and reordering writes comes to.
//!
//! This program has its own `fsync`, which SQLite and the standard library therefore call.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    ffi::c_int,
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
    /// The folder that holds the log.
    Folder,
    /// The folders above that one.
    ParentFolders,
}

/// What was on the disk at one moment, and what was only in memory.
#[derive(Clone, Default)]
pub struct Moment {
    /// How many of the test's steps had been acknowledged.
    pub steps_done: usize,
    synced: Files,
    written: Files,
}

#[derive(Clone, Copy)]
enum Entry {
    File(FileId),
    Folder,
}

#[derive(Clone, Default)]
struct Files {
    /// Files and folders, by their paths from the root.
    names: BTreeMap<PathBuf, Entry>,
    contents: HashMap<FileId, Bytes>,
}

struct Disk {
    root: PathBuf,
    log_folder: &'static Path,
    skipped: Skipped,
    syncs: usize,
    now: Moment,
    moments: Vec<Moment>,
}

/// Runs `work`, and gives each moment at which a cut could do most harm: just before each sync, and
/// just after each step that it says is done.
pub fn record(
    root: &Path,
    log_folder: &'static str,
    skipped: Skipped,
    work: impl FnOnce(),
) -> Vec<Moment> {
    let disk = Disk {
        root: root.canonicalize().unwrap(),
        log_folder: Path::new(log_folder),
        skipped,
        syncs: 0,
        now: Moment::default(),
        moments: Vec::new(),
    };
    *DISK.lock().unwrap() = Some(disk);
    work();
    DISK.lock().unwrap().take().unwrap().moments
}

/// Notes that the first `steps` steps have been acknowledged.
pub fn acknowledge(steps: usize) {
    let mut disk = DISK.lock().unwrap();
    let disk = disk.as_mut().unwrap();
    if steps > disk.now.steps_done {
        disk.now.steps_done = steps;
        disk.note_moment();
    }
}

/// How many syncs there have been.
pub fn syncs() -> usize {
    DISK.lock().unwrap().as_ref().unwrap().syncs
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
    fn sync(&mut self, descriptor: &Path) {
        self.syncs += 1;
        self.note_moment();
        if descriptor.is_dir() {
            self.sync_folder(&descriptor.canonicalize().unwrap());
        } else if self.skipped != Skipped::Files {
            let (id, contents) = read(descriptor).unwrap();
            self.now.synced.contents.insert(id, contents);
        }
    }

    fn sync_folder(&mut self, folder: &Path) {
        let Ok(folder) = folder.strip_prefix(&self.root) else { return };
        let kind = if folder == self.log_folder { Skipped::Folder } else { Skipped::ParentFolders };
        if self.skipped == kind {
            return;
        }
        let is_inside = |path: &Path| path.parent() == Some(folder);
        let written = self.now.written.names.clone().into_iter();
        self.now.synced.names.retain(|path, _| !is_inside(path));
        self.now.synced.names.extend(written.filter(|(path, _)| is_inside(path)));
    }

    fn note_moment(&mut self) {
        let written = &mut self.now.written;
        written.names.clear();
        let mut folders = vec![self.root.clone()];
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                let name = path.strip_prefix(&self.root).unwrap().to_owned();
                if path.is_dir() {
                    written.names.insert(name, Entry::Folder);
                    folders.push(path);
                } else if let Some((id, contents)) = read(&path) {
                    written.names.insert(name, Entry::File(id));
                    written.contents.insert(id, contents);
                }
            }
        }
        self.moments.push(self.now.clone());
    }
}

impl Moment {
    /// Writes to `root` one of the things that a cut at this moment could leave.
    pub fn cut(&self, root: &Path, dice: &mut Dice) {
        // Some cuts keep nearly all that was written, and some nearly nothing.
        let percent_kept = [0, 10, 50, 90, 98, 100][dice.below(6)];
        let mut keeps = || dice.below(100) < percent_kept;
        for name in BTreeSet::from_iter(self.synced.names.keys().chain(self.written.names.keys())) {
            let names = if keeps() { &self.written.names } else { &self.synced.names };
            let path = root.join(name);
            // A folder comes before what is in it, which is lost with it.
            let file = match names.get(name).filter(|_| path.parent().is_some_and(Path::exists)) {
                Some(Entry::File(file)) => file,
                Some(Entry::Folder) => {
                    fs::create_dir(path).unwrap();
                    continue;
                }
                None => continue,
            };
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
            fs::write(path, bytes).unwrap();
        }
    }
}

/// `None` if another thread has just removed the file.
fn read(path: &Path) -> Option<(FileId, Bytes)> {
    let metadata = path.metadata().ok()?;
    Some(((metadata.ino(), metadata.created().ok()), fs::read(path).ok()?.into()))
}
