//! The classes that the host can pick from. Each is a log of its own, in the folder `classes` beside
//! the log that parlor was started on.

use std::{fs, path::PathBuf};

use super::Set;
use crate::{Error, Handle, Result, fold_case};

const MAX_NAME_CHARS: usize = 40;
/// Windows takes these for devices, with any ending.
const DEVICE_NAMES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// The classes beside one log.
pub struct Classes {
    /// The engine that parlor was started with.
    first: Handle,
    /// Absent if that log has no file.
    folder: Option<PathBuf>,
}

impl Classes {
    /// Those beside the log of this engine.
    pub fn beside(first: Handle) -> Result<Self> {
        let folder = first.log_path()?.map(|log| log.with_file_name("classes"));
        Ok(Self { first, folder })
    }

    /// Their names, in order.
    pub fn list(&self) -> Vec<String> {
        let files = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let file_names = files.filter_map(|file| file.file_name().into_string().ok());
        let mut names =
            Vec::from_iter(file_names.filter_map(|it| Some(it.strip_suffix(".db")?.to_owned())));
        // On a USB stick, macOS puts a hidden file `._4B.db` beside `4B.db`.
        names.retain(|name| !name.starts_with('.'));
        names.sort_by_cached_key(|name| fold_case(name));
        names
    }

    /// An engine on the log of a class, or without a name on the first log.
    pub fn open(&self, name: Option<&str>) -> Result<Handle> {
        match name {
            None => Ok(self.first.clone()),
            Some(name) if self.list().iter().any(|known| known == name) => self.engine_for(name),
            Some(name) => Err(Error::NotFound(format!("there is no class “{name}”"))),
        }
    }

    /// Makes the log of a new class.
    pub fn create(&self, name: &str) -> Result<()> {
        ensure_file_name(name)?;
        // Many file systems ignore letter case.
        if let Some(twin) = self.list().iter().find(|it| fold_case(it) == fold_case(name)) {
            return Err(Error::Refused(format!("there is already a class “{twin}”")));
        }
        // A log has no file until its first event.
        self.engine_for(name)?.call(Set { open: Some(true), ..Set::default() })
    }

    /// Where the log of a class is.
    pub fn path(&self, name: &str) -> Result<PathBuf> {
        let no_folder = || Error::Refused("classes need a log that has a file".into());
        Ok(self.folder.as_ref().ok_or_else(no_folder)?.join(format!("{name}.db")))
    }

    fn engine_for(&self, name: &str) -> Result<Handle> {
        let path = self.path(name)?;
        Ok(Handle::open(Some(&path), self.first.clock())?.as_player(self.first.player().cloned()))
    }
}

/// Refuses a name that could not be a file's on every system.
fn ensure_file_name(name: &str) -> Result<()> {
    let is_plain = |it: char| !it.is_control() && !r#"/\:*?"<>|"#.contains(it);
    let stem = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let stem = stem.trim_end_matches(|it: char| it.is_ascii_digit());
    if name.starts_with(char::is_alphanumeric)
        && name.chars().all(is_plain)
        && name.chars().count() <= MAX_NAME_CHARS
        && !DEVICE_NAMES.contains(&stem)
    {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "a class’s name is a file’s too: up to {MAX_NAME_CHARS} characters, starting with a letter \
         or a digit, and none of / \\ : * ? \" < > |"
    )))
}
