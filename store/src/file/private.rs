//! Making files and folders that other users of the computer cannot read.
//!
//! Unix takes a mode as a file is made. On Windows a new file inherits the permissions of its
//! folder, and a folder such as `C:\class` is open to everyone. So there the file is given a list of
//! its own, before anything is written to it.

use std::{
    fs::{self, OpenOptions},
    io::{self, Write},
    path::{self, Path},
};

use tempfile::NamedTempFile;

#[cfg(windows)]
use super::access_list;

/// Puts a private file with these contents at `path`, in the place of any other, at one stroke.
/// Folders that are missing are made.
pub fn replace_private_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path::absolute(path)?.with_file_name("");
    create_folder(&folder)?;
    let mut file = temporary_file_in(&folder)?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    sync_folder(&folder);
    Ok(())
}

/// Makes an empty file and its folders, unless they exist.
pub(super) fn create_file(path: &Path) -> io::Result<()> {
    create_folder(path.parent().unwrap_or(path))?;
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // Never open a file that exists: closing it would drop the locks that SQLite holds on it.
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        Err(error) => Err(error),
        Ok(_) => {
            #[cfg(windows)]
            access_list::make_private(path);
            Ok(())
        }
    }
}

/// An empty file with a random name, which is removed when it is dropped.
pub(super) fn temporary_file_in(folder: &Path) -> io::Result<NamedTempFile> {
    let file = NamedTempFile::new_in(folder)?;
    #[cfg(windows)]
    access_list::make_private(file.path());
    Ok(file)
}

fn create_folder(folder: &Path) -> io::Result<()> {
    let missing = Vec::from_iter(folder.ancestors().take_while(|folder| !folder.exists()));
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    #[cfg(windows)]
    missing.iter().for_each(|folder| access_list::make_private(folder));
    missing.iter().filter_map(|folder| folder.parent()).for_each(sync_folder);
    Ok(())
}

/// Makes a folder's new names outlast a power cut. Not every file system can sync a folder.
pub(super) fn sync_folder(folder: &Path) {
    let mut options = OpenOptions::new();
    // Windows opens a folder only with this flag, and syncs only what is open for writing.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::custom_flags(
        options.write(true),
        windows_sys::Win32::Storage::FileSystem::FILE_FLAG_BACKUP_SEMANTICS,
    );
    options.read(true).open(folder).and_then(|folder| folder.sync_all()).ok();
}
