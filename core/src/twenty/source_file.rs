//! Reads a file that a user brings into the [`Source`] that a tree is imported or merged from.
//!
//! Every front end comes through here, so a file means the same in all of them.

use std::{collections::BTreeMap, io::Read, path::PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Source,
    formats::{self, MAX_FILE_BYTES, ReadOptions},
};
use crate::{Command, Error, FileError, Handle, input::open_user_file, spreadsheet};

/// What a file holds, and how it was read.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct SourceFile {
    /// The tree or the table.
    pub source: Source,
    /// One line for the user, which says what was assumed and what was skipped.
    pub reading: String,
}

/// Reads a tree file, a table or a workbook, in any form that [`formats`] knows.
pub fn read_source(file: impl Read + Send, options: &ReadOptions) -> Result<SourceFile, FileError> {
    let mut opened = spreadsheet::open(file, &options.file)?;
    let read = if opened.sheet.is_some() { formats::read_sheet } else { formats::read_text };
    let text = opened.text.read_all(MAX_FILE_BYTES)?;
    let (source, notes) = read(&text, options).map_err(|error| opened.or_other_sheets(error))?;
    Ok(SourceFile { source, reading: format!("{} {}", opened.read_as(), notes.join("; ")) })
}

/// Reads a tree file, a table or a workbook into a source for an import or a merge.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadFile {
    /// Its path.
    pub file: PathBuf,
    /// The flags of `parlor twenty import` that say how to read it, such as `{"sheet":"Pets"}`.
    #[serde(default)]
    pub options: BTreeMap<String, String>,
}

impl Command for ReadFile {
    type Reply = SourceFile;

    fn run(self, _: &Handle) -> crate::Result<SourceFile> {
        let read = || {
            let mut options = ReadOptions::default();
            self.options.iter().try_for_each(|(option, value)| options.set(option, value))?;
            read_source(open_user_file(&self.file)?, &options)
        };
        read().map_err(|cause| Error::in_file(&self.file, cause.with_flags()))
    }
}
