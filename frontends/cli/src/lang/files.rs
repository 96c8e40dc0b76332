//! The files that a command reads, of which `-` is standard input.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
};

use crate::{
    console::remark,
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
        return Ok(Box::new(Counting(File::open(path)?)));
    }
    if io::stdin().is_terminal() {
        progress::end();
        remark("type the text, and then Ctrl-D on a line of its own");
    }
    Ok(Box::new(io::stdin()))
}
