//! Writes trees and tables as files. Whatever is written here is read back unchanged.

use std::borrow::Cow;

use serde::Serialize;

use super::{
    format::Format,
    limits::{MAX_FILE_BYTES, MAX_JSON_DEPTH, table_sizes},
    nodes::{self, Kind},
    table::THING_HEADING,
};
use crate::{
    csv_cell,
    twenty::{Outline, Table},
};

/// Why a tree cannot be written.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    /// The form is only read, or holds tables.
    #[error("a tree cannot be written as {0}; use qa, qa-line or json")]
    NotForTrees(Format),
    /// The tree is deeper than other programs' JSON readers can follow.
    #[error("JSON holds a tree at most {} questions deep; use qa", MAX_JSON_DEPTH)]
    TooDeep,
    /// The table could not be read back.
    #[error("its table would pass the limit of {0} {1}; use qa")]
    TableTooLarge(usize, &'static str),
}

/// Writes a tree as `qa`, `qa-line` or `json`.
pub fn write_tree(outline: &Outline, format: Format) -> Result<String, WriteError> {
    let mut nodes = nodes::texts_to_write(outline);
    match format {
        Format::Qa => Ok(marked(nodes, "\n")),
        Format::QaLine => Ok(marked(nodes, "")),
        Format::Json => {
            let json = Json::next_in(&mut nodes, 0)?;
            Ok(serde_json::to_string_pretty(&json).expect("texts can always be written") + "\n")
        }
        other => Err(WriteError::NotForTrees(other)),
    }
}

/// Writes a table with 1 for yes and 0 for no, in which no text can run as a formula.
///
/// A table that is too large to be read back is refused.
pub fn write_table(table: &Table) -> Result<String, WriteError> {
    let sizes = table_sizes(table.rows.len(), table.questions.len());
    if let Some(&(_, limit, unit)) = sizes.iter().find(|(size, limit, _)| size > limit) {
        return Err(WriteError::TableTooLarge(limit, unit));
    }
    let mut file = String::from(THING_HEADING);
    for question in &table.questions {
        file.extend([",", &csv_cell(question)]);
    }
    for row in &table.rows {
        file.extend(["\n", &csv_cell(&row.thing)]);
        file.extend(
            row.answers().map(|answer| answer.map_or(",", |yes| if yes { ",1" } else { ",0" })),
        );
    }
    file.push('\n');
    if file.len() as u64 > MAX_FILE_BYTES {
        return Err(WriteError::TableTooLarge(MAX_FILE_BYTES as usize >> 20, "MB"));
    }
    Ok(file)
}

/// Writes each node as its marker, then `gap`, then its text.
fn marked<'a>(nodes: impl Iterator<Item = (Kind, Cow<'a, str>)>, gap: &str) -> String {
    let mut file = String::new();
    for (kind, text) in nodes {
        file.extend([if kind == Kind::Question { "Q:" } else { "A:" }, gap, &text, "\n"]);
    }
    file
}

#[derive(Serialize)]
#[serde(untagged)]
enum Json<'a> {
    Question { question: Cow<'a, str>, yes: Box<Self>, no: Box<Self> },
    Thing(Cow<'a, str>),
    // A tree of one thing is an object, since a file with only a string looks like CSV.
    OnlyThing { thing: Cow<'a, str> },
}

impl<'a> Json<'a> {
    fn next_in(
        nodes: &mut impl Iterator<Item = (Kind, Cow<'a, str>)>,
        depth: usize,
    ) -> Result<Box<Self>, WriteError> {
        Ok(Box::new(match nodes.next().expect("an outline is a whole tree") {
            (Kind::Leaf, thing) if depth == 0 => Self::OnlyThing { thing },
            (Kind::Leaf, thing) => Self::Thing(thing),
            _ if depth == MAX_JSON_DEPTH => return Err(WriteError::TooDeep),
            (Kind::Question, question) => {
                let yes = Self::next_in(nodes, depth + 1)?;
                Self::Question { question, yes, no: Self::next_in(nodes, depth + 1)? }
            }
        }))
    }
}
