//! A private file that vanishes with its process, however that ends, unless it is given a name.
//!
//! Linux and Windows can link such a file into its folder. On other systems, and on file systems
//! without links, [`Nameless::link`] fails, and the caller has to copy the contents instead.

use std::{fs::File, io, path::Path};

pub(super) struct Nameless {
    pub file: File,
    /// Windows has no file without a name, but removes this name when the file is closed.
    #[cfg(windows)]
    passing_name: std::path::PathBuf,
}

#[cfg(target_os = "linux")]
impl Nameless {
    pub(super) fn create_in(folder: &Path) -> io::Result<Self> {
        use rustix::fs::{Mode, OFlags, open};
        // The tempfile crate adds `O_EXCL`, which forbids linking, so it is only the fallback.
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let linkable = open(folder, flags, Mode::RUSR | Mode::WUSR).map(File::from);
        Ok(Self { file: linkable.or_else(|_| tempfile::tempfile_in(folder))? })
    }

    pub(super) fn link(&self, path: &Path) -> io::Result<()> {
        use rustix::fs::{AtFlags, CWD, linkat};
        let source = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&self.file));
        Ok(linkat(CWD, source, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(windows)]
impl Nameless {
    pub(super) fn create_in(folder: &Path) -> io::Result<Self> {
        use std::os::windows::fs::OpenOptionsExt;
        use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_DELETE_ON_CLOSE;
        let mut options = File::options();
        options.read(true).write(true).create_new(true).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        let mut builder = tempfile::Builder::new();
        let made = builder.disable_cleanup(true).make_in(folder, |path| options.open(path))?;
        let passing_name = made.path().to_owned();
        super::access_list::make_private(&passing_name);
        Ok(Self { file: made.into_file(), passing_name })
    }

    pub(super) fn link(&self, path: &Path) -> io::Result<()> {
        std::fs::hard_link(&self.passing_name, path)
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
impl Nameless {
    pub(super) fn create_in(folder: &Path) -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile_in(folder)? })
    }

    pub(super) fn link(&self, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
