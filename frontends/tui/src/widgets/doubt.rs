//! The pop-up that asks how to read a file, where the command line would name a flag.

use std::{fs::File, path::Path};

use parlor_core::{Choice, Error, FileError, Result, input::open_user_file};

use super::picker::Picker;

/// What came of reading a file, unless it was refused for good.
pub(crate) enum Attempt<T> {
    Read(T),
    /// The cause, and a list in which each row has all the choices for the next attempt.
    Doubt(String, Picker<Vec<Choice>>),
}

/// Reads the file at `path` with the choices that the user has made so far.
pub(crate) fn attempt<T>(
    path: &Path,
    chosen: Vec<Choice>,
    read: impl FnOnce(File, &[Choice]) -> Result<T, FileError>,
) -> Result<Attempt<T>> {
    let doubt = match open_user_file(path).map_err(FileError::from).and_then(|it| read(it, &chosen))
    {
        Ok(contents) => return Ok(Attempt::Read(contents)),
        Err(cause) if cause.choices.is_empty() => return Err(Error::in_file(path, cause)),
        Err(doubt) => doubt,
    };
    let row = |choice: &Choice| {
        let all = chosen.iter().chain([choice]).cloned().collect();
        (all, choice.label.clone(), choice.value.clone())
    };
    let picker = Picker::new("How should it be read?", doubt.choices.iter().map(row));
    Ok(Attempt::Doubt(doubt.to_string(), picker))
}
