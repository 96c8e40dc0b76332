//! From a file's text to the tree or the table that it holds.

use std::borrow::Cow;

use super::{
    error::{Cause, ParseError},
    format::{Format, Side},
    guess::Guesses,
    limits::MAX_FILE_BYTES,
    lines, nested,
    nodes::{self, Node},
    note::Note,
    recognise,
    table::{self, Sheet},
};
use crate::twenty::{Outline, Table};

/// What a file holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Contents {
    /// One whole tree.
    Tree(Outline),
    /// One person's answers.
    Table(Table),
}

/// What a user can say about a file where its content leaves a doubt.
#[derive(Debug, Clone, Copy, Default)]
pub struct ReadOptions {
    /// The form. Without it, the content alone decides.
    pub format: Option<Format>,
    /// Which branch is yes, in a file that only calls them left and right or lists them in order.
    pub yes: Option<Side>,
}

/// Reads a tree or a table. Front ends call [`read_source`](crate::twenty::read_source), which
/// takes more options and says what it passed over.
pub fn read(text: &str, format: Option<Format>) -> Result<Contents, ParseError> {
    read_with(text, ReadOptions { format, yes: None }).map(|(contents, _)| contents)
}

/// As [`read`], where only a tree will do.
pub fn read_tree(text: &str, format: Option<Format>) -> Result<Outline, ParseError> {
    match read(text, format)? {
        Contents::Tree(outline) => Ok(outline),
        Contents::Table(_) => Err(Cause::TableForTree.at(1)),
    }
}

/// As [`read`], where only a table will do.
pub fn read_table(text: &str) -> Result<Table, ParseError> {
    match read(text, Some(Format::Csv))? {
        Contents::Table(table) => Ok(table),
        Contents::Tree(_) => Err(Cause::NoHeadings.at(1)),
    }
}

pub(in crate::twenty) fn read_with(
    text: &str,
    options: ReadOptions,
) -> Result<(Contents, Vec<Note>), ParseError> {
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(Cause::TooLarge.at(1));
    }
    let text = &with_plain_line_ends(text.trim_start_matches('\u{FEFF}'));
    let text = without_fence(text);
    let mut lines = lines::split(text)?;
    if let Some(document) = nested::linked_lines(&lines) {
        return read_document(&document?, options);
    }
    let order = lines::take_numbers(&mut lines);
    let format = match options.format {
        Some(format) => format,
        None if order == lines::Order::MaybeByLevel => {
            return Err(Cause::Numbered.at(lines[0].number));
        }
        None => recognise::format(text, &lines)?,
    };
    let (nodes, guesses) = match format {
        Format::Csv => return read_sheet(text, options),
        Format::Json => return read_document(&nested::parse_json(text)?, options),
        Format::Yaml => return read_document(&nested::parse_yaml(text)?, options),
        Format::Qa => (lines::read_qa(&lines)?, Guesses::AllOrNone),
        Format::QaLine => (lines::read_qa_line(&lines)?, Guesses::AllOrNone),
        Format::HashQ => (lines::read_hash_q(&lines)?, Guesses::Any),
        Format::Plain => (lines::read_plain(&lines)?, Guesses::Any),
        Format::NullMarkers => (lines::read_null_markers(&lines)?, Guesses::Any),
        Format::Indented => (lines::read_indented(&lines)?, Guesses::Any),
    };
    tree(nodes, guesses)
}

fn read_sheet(text: &str, options: ReadOptions) -> Result<(Contents, Vec<Note>), ParseError> {
    let sheet = Sheet::find(text)?;
    if nested::heads_nodes(&sheet.headings) && !sheet.is_export() {
        return read_document(&nested::linked_rows(&sheet.headings, sheet.rows())?, options);
    }
    let (table, notes) = table::read(&sheet.headings, sheet.rows())?;
    Ok((Contents::Table(table), notes))
}

fn read_document(
    document: &nested::Document,
    options: ReadOptions,
) -> Result<(Contents, Vec<Note>), ParseError> {
    match nested::find(document)? {
        nested::Found::Tree(root) => tree(root.nodes(options.yes)?, Guesses::AllOrNone),
        nested::Found::Table(records) => {
            let (table, notes) = table::read(&records.headings(), records.rows())?;
            Ok((Contents::Table(table), notes))
        }
    }
}

fn tree(nodes: Vec<Node>, guesses: Guesses) -> Result<(Contents, Vec<Note>), ParseError> {
    Ok((Contents::Tree(nodes::assemble(&nodes, guesses)?), Vec::new()))
}

/// What is inside a Markdown code block. The first line stays as an empty one, to keep the count.
fn without_fence(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.and_then(|inside| Some(&inside[inside.find('\n')?..])).unwrap_or(text)
}

fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}
