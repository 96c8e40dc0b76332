//! JSON and YAML files, as the readers of trees, tables and word lists see them.
//!
//! A file becomes one [`Value`] of lists, objects and texts. Unlike serde_json's, each value knows
//! its line, for messages, and an object keeps a key that occurs twice.

mod builder;
mod json;
pub mod records;
mod yaml;

use std::rc::Rc;

use itertools::Itertools;

use crate::{FileError, file_error::check_limit};
pub use json::{parse_json, starts_like_json};
pub use yaml::parse_yaml;

/// The most texts, numbers, lists and objects in a file.
pub const MAX_VALUES: usize = 4_000_000;
/// The most lists and objects inside each other.
const MAX_NESTING: usize = 1_000;

/// YAML's aliases, and ids that are used twice, let a small file stand for a vast one.
pub fn check_expanded(bytes: usize, line: usize) -> Result<(), FileError> {
    check_limit(bytes.div_ceil(1 << 20), 32, "MB, with its repeats written out", line)
}

#[derive(Clone)]
pub struct Value {
    pub line: usize,
    data: Data,
}

/// Clones share their contents, so a YAML alias costs no copy.
#[derive(Clone)]
enum Data {
    Text(Rc<str>),
    /// A number or a boolean, as it was written.
    Literal(Rc<str>),
    /// Its keys are empty.
    List(Rc<[(String, Value)]>),
    Object(Rc<[(String, Value)]>),
}

impl Value {
    /// A text, with spaces for its line breaks.
    pub fn quoted(line: usize, text: &str) -> Self {
        Self { line, data: Data::Text(text.trim().lines().map(str::trim).join(" ").into()) }
    }

    /// A value that stood without quotes. If it is null, it becomes an empty text.
    pub fn unquoted(line: usize, text: &str) -> Self {
        match text.to_ascii_lowercase().as_str() {
            "~" | "null" | "none" => Self::quoted(line, ""),
            word if matches!(word, "true" | "false") || word.parse().is_ok_and(f64::is_finite) => {
                Self { line, data: Data::Literal(text.into()) }
            }
            _ => Self::quoted(line, text),
        }
    }

    pub fn list(line: usize, members: Vec<(String, Self)>) -> Self {
        Self { line, data: Data::List(members.into()) }
    }

    pub fn object(line: usize, members: Vec<(String, Self)>) -> Self {
        Self { line, data: Data::Object(members.into()) }
    }

    pub fn refuse(&self, cause: &str) -> FileError {
        FileError::at(self.line, cause)
    }

    pub fn is_object(&self) -> bool {
        matches!(self.data, Data::Object(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.data, Data::List(_))
    }

    /// A text that is not empty.
    pub fn text(&self) -> Option<&str> {
        self.scalar().filter(|_| matches!(self.data, Data::Text(_)))
    }

    /// A text that is not empty, a number or a boolean.
    pub fn scalar(&self) -> Option<&str> {
        match &self.data {
            Data::Text(text) | Data::Literal(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    /// What an object or a list holds, each with its key.
    pub fn members(&self) -> impl ExactSizeIterator<Item = (&str, &Self)> + Clone {
        let members = match &self.data {
            Data::List(members) | Data::Object(members) => &members[..],
            _ => &[],
        };
        members.iter().map(|(key, value)| (key.as_str(), value))
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &Self> + Clone {
        self.members().map(|(_, value)| value)
    }
}
