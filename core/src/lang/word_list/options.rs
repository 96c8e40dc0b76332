//! What a user can say about a file to learn from. The reader overrules none of it.

use crate::{FileError, spreadsheet::FileOptions};

/// How to read a file. Whatever is left out, the file's content decides.
#[derive(Debug, Clone, Default)]
pub struct ListOptions {
    /// The encoding, or a workbook's sheet.
    pub file: FileOptions,
    /// What the file holds.
    pub format: Option<ListFormat>,
    /// The column with the words, by its heading or its number.
    pub column: Option<String>,
    /// The column with the counts, or `none`.
    pub counts: Option<String>,
}

/// What a file to learn from holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListFormat {
    /// Text without counts. All of it is learned, unless a column is chosen.
    Text,
    /// Words with their counts.
    List,
}

impl ListOptions {
    /// Sets an option by the name of its flag, as a [`Choice`](crate::Choice) gives it.
    pub fn set(&mut self, option: &str, value: &str) -> Result<(), FileError> {
        match (option, value) {
            ("format", "text") => self.format = Some(ListFormat::Text),
            ("column", _) => self.column = Some(value.into()),
            ("counts", _) => self.counts = Some(value.into()),
            _ => self.file.set(option, value)?,
        }
        Ok(())
    }

    pub(in crate::lang) fn takes_all_text(&self) -> bool {
        self.format == Some(ListFormat::Text) && self.column.is_none() && !self.must_have_counts()
    }

    pub(super) fn must_have_counts(&self) -> bool {
        self.format == Some(ListFormat::List) || self.counts.as_ref().is_some_and(|it| it != "none")
    }
}

/// Adds the choice that is always left: to learn every word in the file.
pub(super) fn or_all_text(error: FileError) -> FileError {
    error.or("format", "text", "All the text in the file")
}
