//! What a user can say about a tree file or a table. No reader overrules any of it.

use super::format::Format;
use crate::{FileError, spreadsheet::FileOptions};

/// How to read a file. Whatever is left out, the file's content decides.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// The encoding, or a workbook's sheet.
    pub file: FileOptions,
    /// The form.
    pub format: Option<Format>,
    /// Which branch is yes, wherever the file itself does not say.
    pub yes: Option<Side>,
    /// The column with the things' names, by its heading or its number.
    pub names: Option<String>,
    /// The column with the questions, in a table that has a row per question.
    pub questions: Option<String>,
    /// Columns in which each value becomes a question.
    pub categories: Vec<String>,
}

/// One of two branches that a file does not call yes and no.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The branch that is called left, or listed first.
    Left,
    /// The branch that is called right, or listed second.
    Right,
}

impl ReadOptions {
    /// Sets an option by the name of its flag, as a [`Choice`](crate::Choice) gives it.
    pub fn set(&mut self, option: &str, value: &str) -> Result<(), FileError> {
        match (option, value) {
            ("format", _) => self.format = Some(value.parse().map_err(FileError::new)?),
            ("yes", "left") => self.yes = Some(Side::Left),
            ("yes", "right") => self.yes = Some(Side::Right),
            ("yes", _) => return Err(FileError::new("the yes branch is left or right")),
            ("names", _) => self.names = Some(value.into()),
            ("questions", _) => self.questions = Some(value.into()),
            ("categories", _) => self.categories.push(value.into()),
            _ => self.file.set(option, value)?,
        }
        Ok(())
    }

    /// Whether the user has named a column, and so has said that the file is a table.
    pub(super) fn name_a_column(&self) -> bool {
        self.names.is_some() || self.questions.is_some() || !self.categories.is_empty()
    }
}
