//! The forms of file that are read and written, and the names by which users ask for them.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A form of file. Those made of lines list a tree in preorder, yes branch first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// `Q:` or `A:` on one line, and the text on the next.
    Qa,
    /// `Q:` or `A:` in front of the text, or `Q` or `A` and a space.
    QaLine,
    /// Nested objects with the keys `question`, `yes` and `no`.
    Json,
    /// A table with a row per thing and a column per question.
    Csv,
    /// `#Q:` in front of each question, and nothing in front of a thing.
    HashQ,
    /// Bare lines, of which the questions end in a question mark.
    Plain,
    /// Bare lines, with two lines `NULL` after each thing.
    NullMarkers,
    /// Bare lines, with a question's two branches indented below it.
    Indented,
    /// As `json`, in YAML or as a Python dictionary.
    Yaml,
}

/// A name that no [`Format`] has.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the formats are {}", Format::ALL.map(Format::name).join(", "))]
pub struct UnknownFormat;

impl Format {
    /// Every form that is read.
    pub const ALL: [Self; 9] = [
        Self::Qa,
        Self::QaLine,
        Self::Json,
        Self::Csv,
        Self::HashQ,
        Self::Plain,
        Self::NullMarkers,
        Self::Indented,
        Self::Yaml,
    ];

    /// The forms that are also written.
    pub const WRITABLE: [Self; 4] = [Self::Qa, Self::QaLine, Self::Json, Self::Csv];

    /// The name that a user gives it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::Qa => "qa",
            Self::QaLine => "qa-line",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::HashQ => "hash-q",
            Self::Plain => "plain",
            Self::NullMarkers => "null-markers",
            Self::Indented => "indented",
            Self::Yaml => "yaml",
        }
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        Self::ALL.into_iter().find(|format| format.name() == name).ok_or(UnknownFormat)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
