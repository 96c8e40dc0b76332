//! Reading a file that holds a tree or a table.

use std::path::Path;

use parlor_core::{
    Error, Result,
    input::Decoding,
    twenty::{
        Source,
        formats::{MAX_FILE_BYTES, Note, ReadOptions, Remedy, Side},
        read_source,
    },
};

use crate::{
    paint::theme,
    widgets::{Blank, Button, Question},
};

pub(super) const BLANK: Blank =
    Blank { label: "File", hint: "type its path, or drop it here", is_needed: true };

const SIDES: [Button; 2] = [
    Button { key: 'l', label: "Left", colour: theme::ACCENT },
    Button { key: 'r', label: "Right", colour: theme::ACCENT },
];

/// What the file holds and what was passed over, unless it takes [`which_side`] to tell.
pub(super) fn read(file: &Path, yes: Option<Side>) -> Result<Option<(Source, Vec<Note>)>> {
    let text = Decoding::default().open(file).and_then(|it| it.into_string(MAX_FILE_BYTES));
    let text = text.map_err(|cause| Error::in_file(file, cause))?;
    match read_source(&text, ReadOptions { format: None, yes }) {
        Err(cause) if cause.remedy() == Some(Remedy::NameYesSide) => Ok(None),
        read => read.map(Some).map_err(|cause| Error::in_file(file, cause)),
    }
}

pub(super) fn which_side() -> Question {
    let words = "This file calls its branches only left and right. Which of them means yes?";
    Question::new("Left or right?", vec![words.into()], &SIDES)
}

pub(super) fn side_of(key: char) -> Side {
    if key == 'l' { Side::Left } else { Side::Right }
}
