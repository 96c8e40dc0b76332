//! The files that a command reads, of which `-` is standard input.

use std::{
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
};

use parlor_core::input::open_user_file;

use crate::{
    console::{END_OF_INPUT, remark},
    progress::{self, Counting},
};

/// Starts to show progress, by the bytes that are read from [`open`].
pub(super) fn begin(doing: &'static str, paths: &[PathBuf]) {
    let size = |path: &PathBuf| path.metadata().map_or(0, |file| file.len());
    progress::begin(doing);
    progress::report(0, paths.iter().map(size).sum());
}

pub(super) fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if path != "-" {
        return Ok(Box::new(Counting(open_user_file(path)?)));
    }
    if io::stdin().is_terminal() {
        progress::end();
        remark(&format!("type the text, and then {END_OF_INPUT} on a line of its own"));
    }
    Ok(Box::new(io::stdin()))
}
