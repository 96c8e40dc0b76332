//! Reading the pages of a log's file and of its write-ahead log directly.
//!
//! A page can be in both, and the write-ahead log then has the newer copy.
//! <https://sqlite.org/fileformat.html> describes the layout of the two files.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    mem::ManuallyDrop,
    path::Path,
};

use crate::file::{connect::PAGE_BYTES, side_files::SideFiles};

const WAL_HEADER_BYTES: usize = 32;
const FRAME_HEADER_BYTES: usize = 24;

/// Which copy of a page is meant.
#[derive(Clone, Copy)]
pub(super) enum PageCopy {
    /// The copy in the write-ahead log if there is one, and otherwise the main file's.
    Newest,
    /// The copy in the main file.
    Checkpointed,
}

pub(super) struct Pages {
    /// Never closed, since closing it would drop this process's SQLite locks on the file.
    main: ManuallyDrop<File>,
    /// How many pages the main file has.
    count: u64,
    wal: Option<File>,
    /// Where the write-ahead log keeps the last committed copy of each page that it has.
    frames: BTreeMap<u64, u64>,
}

impl Pages {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        let main = ManuallyDrop::new(File::open(path)?);
        let wal = File::open(SideFiles::of(path).wal).ok();
        let frames = wal.as_ref().and_then(committed_frames).unwrap_or_default();
        let count = main.metadata()?.len().div_ceil(PAGE_BYTES as u64);
        Ok(Self { main, count, wal, frames })
    }

    /// Every copy of every page. An old copy may still have a row that the newer one has lost.
    pub(super) fn all(&self) -> impl Iterator<Item = (PageCopy, u64)> {
        let newest = self.frames.keys().map(|&number| (PageCopy::Newest, number));
        newest.chain((1..=self.count).map(|number| (PageCopy::Checkpointed, number)))
    }

    /// A page, counted from 1.
    pub(super) fn get(&self, copy: PageCopy, number: u64) -> Option<Vec<u8>> {
        match (copy, &self.wal, self.frames.get(&number)) {
            (PageCopy::Newest, Some(wal), Some(&offset)) => read(wal, offset, PAGE_BYTES),
            _ => read(&self.main, number.checked_sub(1)? * PAGE_BYTES as u64, PAGE_BYTES),
        }
    }
}

/// The offset of the last committed copy of each page in the write-ahead log, by page number.
fn committed_frames(wal: &File) -> Option<BTreeMap<u64, u64>> {
    let salts = read(wal, 0, WAL_HEADER_BYTES)?.drain(16..24).collect::<Vec<_>>();
    let mut committed = BTreeMap::new();
    let mut pending = Vec::new();
    let offsets = WAL_HEADER_BYTES as u64..wal.metadata().ok()?.len();
    for offset in offsets.step_by(FRAME_HEADER_BYTES + PAGE_BYTES) {
        // Frames with other salts are left over from before the last checkpoint.
        let header = read(wal, offset, FRAME_HEADER_BYTES).filter(|header| header[8..16] == salts);
        let Some(header) = header else { continue };
        pending.push((super::cell::big_endian(&header[..4]), offset + FRAME_HEADER_BYTES as u64));
        let ends_a_commit = header[4..8] != [0; 4];
        if ends_a_commit {
            committed.extend(pending.drain(..));
        }
    }
    Some(committed)
}

/// The bytes at `offset`, filled up with zeroes if the file ends among them.
fn read(mut file: &File, offset: u64, length: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length);
    file.seek(SeekFrom::Start(offset)).ok()?;
    file.take(length as u64).read_to_end(&mut bytes).ok().filter(|&found| found > 0)?;
    bytes.resize(length, 0);
    Some(bytes)
}
