//! Why a file that a user brought was refused, and what the user could say to have it read.
//!
//! Where a file can be read in two ways, its reader refuses it and lists the ways as [`Choice`]s.
//! The command line prints them as flags, and the TUI and the pages offer them as a menu.

use std::{fmt::Display, io};

use serde::Serialize;

use crate::input::Misfit;

/// Why a file was refused. The message is one line, and is safe to print.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct FileError {
    message: String,
    /// The ways to read the file, if the user has only to pick one.
    pub choices: Vec<Choice>,
}

/// A value for one of a reader's options.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Choice {
    /// The option, which has the same name as its flag.
    pub option: &'static str,
    /// The value.
    pub value: String,
    /// What it means, in a few words for a menu.
    pub label: String,
}

impl FileError {
    pub(crate) fn new(cause: impl Display) -> Self {
        let message = cause.to_string().replace(char::is_control, " ");
        Self { message, choices: Vec::new() }
    }

    pub(crate) fn at(line: usize, cause: impl Display) -> Self {
        Self::new(format_args!("line {line}: {cause}"))
    }

    /// Adds a choice.
    pub(crate) fn or(mut self, option: &'static str, value: impl Display, label: &str) -> Self {
        self.choices.push(Choice { option, value: value.to_string(), label: label.into() });
        self
    }

    /// The message, followed by the first few choices as flags.
    pub fn with_flags(&self) -> String {
        let flag = |Choice { option, value, .. }: &Choice| {
            let is_one_word = value.chars().all(|it| it.is_alphanumeric() || "-_".contains(it));
            if is_one_word {
                format!("--{option} {value}")
            } else {
                format!("--{option} {value:?}")
            }
        };
        // A message about an encoding already ends with the front end's own advice.
        let choices = self.choices.iter().filter(|it| it.option != "encoding");
        match &Vec::from_iter(choices.take(8).map(flag))[..] {
            [] => self.message.clone(),
            flags => format!("{self}; to read it, add {}", flags.join(" or ")),
        }
    }
}

impl From<io::Error> for FileError {
    fn from(cause: io::Error) -> Self {
        let error = Self::new(&cause);
        if !cause.get_ref().is_some_and(|it| it.is::<Misfit>()) {
            return error;
        }
        error
            .or("encoding", "windows-1252", "Western European text")
            .or("encoding", "windows-1250", "Central European text")
            .or("encoding", "windows-1251", "Cyrillic text")
            .or("encoding", "shift_jis", "Japanese text")
            .or("encoding", "gbk", "Chinese text")
            .or("encoding", "utf-16le", "UTF-16 text")
    }
}

/// Refuses a file in which something has grown past its limit by `line`.
pub(crate) fn check_limit(
    size: usize,
    limit: usize,
    unit: &str,
    line: usize,
) -> Result<(), FileError> {
    let cause = || format!("the file has more than the limit of {limit} {unit}");
    if size > limit { Err(FileError::at(line, cause())) } else { Ok(()) }
}

/// The start of a text from a file, in quotes and with its control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}", format!("{}…", &text[..end])),
        None => format!("{text:?}"),
    }
}
