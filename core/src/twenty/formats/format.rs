//! The forms of file that are read and written, and the names by which users ask for them.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// A form of file. Those made of lines list a tree in preorder, yes branch first.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::EnumString,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", parse_err_ty = String, parse_err_fn = unknown)]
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

impl Format {
    /// Every form that is read.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The forms that are also written.
    pub const WRITABLE: [Self; 4] = [Self::Qa, Self::QaLine, Self::Json, Self::Csv];
}

fn unknown(_: &str) -> String {
    format!("the formats are {}", Format::ALL.iter().join(", "))
}
