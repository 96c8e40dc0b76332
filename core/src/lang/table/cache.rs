//! Compiled tables on disk. One that is missing, stale or damaged is simply not found.
//!
//! A file is the image, its layout, the image's length, and a checksum of these and the key.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use xxhash_rust::xxh3::Xxh3;

use super::{Table, image::Image};

const EXTENSION: &str = "table";
const TABLES_KEPT: usize = 6;

/// A hash of everything that a table is compiled from.
pub type Key = blake3::Hash;

pub fn load(folder: &Path, key: Key) -> Option<Table> {
    let file = File::open(path(folder, key)).ok()?;
    // Pruning goes by this time, and should spare the tables that are in use.
    file.set_modified(SystemTime::now()).ok();
    let image = Image::map(&file).ok()?;
    let (checked, stored) = image.bytes().split_last_chunk()?;
    if checksum(key, &[checked]) != *stored {
        tracing::warn!("a cached language table is damaged, and will be rebuilt");
        return None;
    }
    let (body, image_bytes) = checked.split_last_chunk()?;
    let layout = postcard::from_bytes(body.get(usize::from_ne_bytes(*image_bytes)..)?).ok()?;
    Some(Table { image, layout })
}

pub fn store(folder: &Path, key: Key, table: &Table) -> io::Result<()> {
    let mut folders = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
    folders.recursive(true).create(folder)?;
    // With the extension of a table, one that a crash leaves behind is pruned in its turn.
    let mut file = tempfile::NamedTempFile::with_suffix_in(format!(".{EXTENSION}"), folder)?;
    let layout = postcard::to_stdvec(&table.layout).map_err(io::Error::other)?;
    let image = table.image.bytes();
    let parts = [image, &layout, &image.len().to_ne_bytes()];
    parts.iter().try_for_each(|part| file.write_all(part))?;
    file.write_all(&checksum(key, &parts))?;
    file.persist(path(folder, key))?;
    prune(folder)
}

fn path(folder: &Path, key: Key) -> PathBuf {
    folder.join(&key.to_hex()[..32]).with_extension(EXTENSION)
}

/// It is checked at every start, so it is a fast hash and not a cryptographic one.
fn checksum(key: Key, parts: &[&[u8]]) -> [u8; 8] {
    let mut hasher = Xxh3::new();
    hasher.update(key.as_bytes());
    parts.iter().for_each(|part| hasher.update(part));
    hasher.digest().to_le_bytes()
}

fn prune(folder: &Path) -> io::Result<()> {
    let mut tables = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == EXTENSION) {
            tables.push((Reverse(path.metadata()?.modified()?), path));
        }
    }
    tables.sort();
    tables.iter().skip(TABLES_KEPT).try_for_each(|(_, path)| fs::remove_file(path))
}

#[cfg(test)]
mod tests {
    use super::{
        super::super::{Model, learner::counts_of},
        *,
    };

    fn table() -> Table {
        Table::compile(&[Model::learned("toy".parse().unwrap(), vec![counts_of("bee cab")])], &[])
    }

    #[test]
    fn only_the_very_table_that_was_stored_is_loaded() {
        let (folder, table) = (tempfile::tempdir().unwrap(), table());
        let (folder, key, other) = (folder.path(), blake3::hash(b"key"), blake3::hash(b"other"));
        store(folder, key, &table).unwrap();
        assert!(load(folder, key).unwrap().image.bytes().starts_with(table.image.bytes()));

        let sound = fs::read(path(folder, key)).unwrap();
        fs::write(path(folder, other), &sound).unwrap();
        assert!(load(folder, other).is_none());
        let mut flipped = sound.clone();
        flipped[100] ^= 1;
        for damaged in [&flipped[..], &sound[..sound.len() - 1], &[]] {
            fs::write(path(folder, key), damaged).unwrap();
            assert!(load(folder, key).is_none());
        }
    }

    #[test]
    fn old_tables_are_pruned_and_other_files_left() {
        let (folder, table) = (tempfile::tempdir().unwrap(), table());
        fs::write(folder.path().join("notes.txt"), "mine").unwrap();
        (0..9).for_each(|n| store(folder.path(), blake3::hash(&[n]), &table).unwrap());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), TABLES_KEPT + 1);
        assert!(folder.path().join("notes.txt").exists());
    }
}
