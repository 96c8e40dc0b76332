//! Hands a file's text to the reader for its form, and gathers notes on how it was read.

use super::{
    format::Format,
    guess::Guesses,
    lines::{self, Order},
    nested::{self, Document, Found},
    nodes::{self, Node},
    options::{ReadOptions, Side},
    recognise,
    table::{self, Sheet},
};
use crate::{
    FileError,
    file_error::quoted,
    twenty::{Outline, Table},
};

/// What a file holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Contents {
    /// One whole tree.
    Tree(Outline),
    /// One person's answers.
    Table(Table),
}

/// A file's contents, with the clauses of a line that starts "read as".
type Reading = Result<(Contents, Vec<String>), FileError>;

/// Reads a tree or a table. Front ends call [`read_source`](crate::twenty::read_source), which
/// takes more options and says how it read the file.
pub fn read(text: &str, format: Option<Format>) -> Result<Contents, FileError> {
    read_text(text, &ReadOptions { format, ..ReadOptions::default() }).map(|(contents, _)| contents)
}

/// As [`read`], where only a tree will do.
pub fn read_tree(text: &str, format: Option<Format>) -> Result<Outline, FileError> {
    match read(text, format)? {
        Contents::Tree(outline) => Ok(outline),
        Contents::Table(_) => Err(FileError::new("it is a table, where a tree is needed")),
    }
}

/// As [`read`], where only a table will do.
pub fn read_table(text: &str) -> Result<Table, FileError> {
    match read(text, Some(Format::Csv))? {
        Contents::Table(table) => Ok(table),
        Contents::Tree(_) => Err(FileError::new("it is a tree, where a table is needed")),
    }
}

/// Reads a workbook's sheet, which has been turned into CSV with commas.
pub(in crate::twenty) fn read_sheet(csv: &str, options: &ReadOptions) -> Reading {
    match options.format {
        None | Some(Format::Csv) => read_rows(&Sheet::find(csv, Some(b','))?, options),
        Some(format) => Err(FileError::new(format!("it is a workbook, and not {format}"))),
    }
}

pub(in crate::twenty) fn read_text(text: &str, options: &ReadOptions) -> Reading {
    let text = &text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    let text = without_fence(text);
    let mut lines = lines::split(text)?;
    let first = lines[0];
    let is_free = options.format.is_none() && !options.name_a_column();
    if is_free && let Some(document) = nested::linked_lines(&lines) {
        return read_document(&document?, "of lines with ids", options);
    }
    let order = lines::take_numbers(&mut lines);
    let format = match options.format.or_else(|| recognise::format(text, &lines)) {
        Some(format @ (Format::Json | Format::Yaml | Format::Csv)) => format,
        _ if options.name_a_column() && options.format.is_none() => Format::Csv,
        Some(format) if options.name_a_column() => {
            return Err(FileError::new(format!("a tree in the form {format} has no columns")));
        }
        _ if is_free && order == Some(Order::MaybeByLevel) => {
            let cause = "the lines are numbered as if they listed the tree level by level";
            return Err(offer_forms(first.refuse(cause), text));
        }
        Some(format) => format,
        None if first.text.starts_with('<') && first.text.ends_with('>') => {
            return Err(first.refuse("XML is not read; save the tree as qa or json"));
        }
        None => {
            let cause = format!("{} starts no known form of tree or table", quoted(first.text));
            return Err(offer_forms(first.refuse(&cause), text));
        }
    };
    // A tree whose texts have commas looks like a table, and a thing may be called "null".
    let or_other_forms = |error| if is_free { offer_forms(error, text) } else { error };
    let nodes = match format {
        Format::Csv => {
            return read_rows(&Sheet::find(text, None)?, options).map_err(or_other_forms);
        }
        Format::Json => return read_document(&nested::parse_json(text)?, "json", options),
        Format::Yaml => return read_document(&nested::parse_yaml(text)?, "yaml", options),
        Format::Qa => lines::read_qa(&lines)?,
        Format::QaLine => lines::read_qa_line(&lines)?,
        Format::HashQ => lines::read_hash_q(&lines)?,
        Format::Plain => lines::read_plain(&lines)?,
        Format::Indented => lines::read_indented(&lines)?,
        Format::NullMarkers => lines::read_null_markers(&lines).map_err(or_other_forms)?,
    };
    let nodes = lines::yes_first(nodes, options.yes.unwrap_or(Side::Left))?;
    let is_exported = Format::WRITABLE.contains(&format);
    let form = format!("{format}{}", order.map_or("", |_| ", without its lines' numbers"));
    tree(&nodes, if is_exported { Guesses::AllOrNone } else { Guesses::Any }, &form)
}

/// Offers each form of lines or cells in which `text` would be read without a fault.
fn offer_forms(error: FileError, text: &str) -> FileError {
    let forms = Format::ALL.into_iter().filter(|it| !matches!(it, Format::Json | Format::Yaml));
    let sound = forms.filter(|&format| read(text, Some(format)).is_ok());
    sound.fold(error, |error, format| error.or("format", format, &format!("In the form {format}")))
}

fn read_rows(sheet: &Sheet, options: &ReadOptions) -> Reading {
    if nested::heads_nodes(&sheet.headings) && !sheet.is_export() && !options.name_a_column() {
        let document = nested::linked_rows(&sheet.headings, sheet.rows())?;
        return read_document(&document, "of rows with ids", options);
    }
    let (table, notes) = table::read(&sheet.headings, sheet.rows(), options)?;
    Ok((Contents::Table(table), notes))
}

fn read_document(document: &Document, form: &str, options: &ReadOptions) -> Reading {
    let find =
        if options.name_a_column() { nested::find_table } else { nested::find_tree_or_table };
    match find(document)? {
        Found::Tree(root) => tree(&root.nodes(options.yes)?, Guesses::AllOrNone, form),
        Found::Table(records) => {
            let (table, notes) = table::read(&records.headings(), records.rows(), options)?;
            Ok((Contents::Table(table), notes))
        }
    }
}

fn tree(nodes: &[Node], guesses: Guesses, form: &str) -> Reading {
    let mut notes = vec![format!("a tree in the form {form}")];
    Ok((Contents::Tree(nodes::assemble(nodes, guesses, &mut notes)?), notes))
}

/// What is inside a Markdown code block. The fence's line stays, empty, so that lines keep their
/// numbers.
fn without_fence(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.and_then(|inside| Some(&inside[inside.find('\n')?..])).unwrap_or(text)
}
