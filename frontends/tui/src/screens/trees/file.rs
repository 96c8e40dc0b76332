//! Reading a file that holds a tree or a table.

use std::path::Path;

use parlor_core::{
    Choice, Result,
    twenty::{SourceFile, formats::ReadOptions, read_source},
};

use crate::widgets::{Attempt, Blank, attempt};

pub(super) const BLANK: Blank =
    Blank { label: "File", hint: "type its path, or drop it here", is_needed: true };

pub(super) fn read(path: &Path, choices: Vec<Choice>) -> Result<Attempt<SourceFile>> {
    attempt(path, choices, |file, choices| {
        let mut options = ReadOptions::default();
        options.file.asks_for_sheet = true;
        choices.iter().try_for_each(|it| options.set(it.option, &it.value))?;
        read_source(file, &options)
    })
}
