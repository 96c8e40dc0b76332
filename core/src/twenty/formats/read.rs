//! Hands a file's text to the reader for its form, and gathers notes on how it was read.

use super::{
    format::Format,
    lines::{self, Order},
    nested::{self, Found},
    nodes::{self, Node},
    options::ReadOptions,
    recognise,
    table::{self, Sheet, THING_HEADING},
};
use crate::{
    FileError,
    document::{self, Value, records},
    twenty::{Outline, Source, Table},
};

/// What a file holds, with the clauses of a line that starts "read as".
type Reading = Result<(Source, Vec<String>), FileError>;

/// Reads a tree. Front ends call [`read_source`](crate::twenty::read_source), which takes more
/// options and says how it read the file.
pub fn read_tree(text: &str, format: Option<Format>) -> Result<Outline, FileError> {
    match read_text(text, &ReadOptions { format, ..ReadOptions::default() })?.0 {
        Source::Outline(outline) => Ok(outline),
        Source::Tables(_) => Err(FileError::new("it is a table, where a tree is needed")),
    }
}

/// Reads a table in CSV.
pub fn read_table(text: &str) -> Result<Table, FileError> {
    let sheet = Sheet::find(text, None)?;
    Ok(table::read(sheet.headings()?, sheet.rows(), &ReadOptions::default())?.0)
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
    let is_free = options.format.is_none() && !options.name_a_column();
    if is_free && let Some(nodes) = nested::linked_lines(&lines) {
        return read_value(&nodes, "of lines with ids", options);
    }
    let order = lines::take_numbers(&mut lines);
    // A tree whose texts have commas looks like a table, and a thing may be called "null".
    let or_other_forms = |error| if is_free { offer_forms(error, text) } else { error };
    let format = options.format.map_or_else(|| recognise::format(text, &lines), Ok);
    let is_table = format == Ok(Format::Csv) || options.format.is_none() && options.name_a_column();
    match format {
        // A Python dictionary would pass for YAML, which reads its escapes differently.
        Ok(Format::Yaml) if !document::starts_like_json(text) => {
            read_value(&document::parse_yaml(text)?, "yaml", options)
        }
        Ok(Format::Json | Format::Yaml) => {
            read_value(&document::parse_json(text)?, "json", options)
        }
        _ if is_table => read_rows(&Sheet::find(text, None)?, options).map_err(or_other_forms),
        _ if options.name_a_column() => Err(FileError::new("a tree of lines has no columns")),
        _ if is_free && order == Some(Order::MaybeByLevel) => {
            let cause = "the lines are numbered as if they listed the tree level by level";
            Err(or_other_forms(lines[0].refuse(cause)))
        }
        format => {
            let format = format.map_err(or_other_forms)?;
            let nodes = lines::read(&lines, format).map_err(|error| match format {
                Format::NullMarkers => or_other_forms(error),
                _ => error,
            })?;
            let numbers = order.map_or("", |_| ", without its lines' numbers");
            tree(&nodes, format, &format!("{format}{numbers}"), options)
        }
    }
}

/// Offers each form of lines or cells in which `text` would be read without a fault.
fn offer_forms(error: FileError, text: &str) -> FileError {
    let forms = Format::ALL.iter().filter(|it| !matches!(it, Format::Json | Format::Yaml));
    let given = |format| ReadOptions { format: Some(format), ..ReadOptions::default() };
    let sound = forms.filter(|&&format| read_text(text, &given(format)).is_ok());
    sound.fold(error, |error, format| error.or("format", format, &format!("In the form {format}")))
}

fn read_rows(sheet: &Sheet, options: &ReadOptions) -> Reading {
    let headings = sheet.headings()?;
    if nested::heads_nodes(headings)
        && headings.cell(0) != THING_HEADING
        && !options.name_a_column()
    {
        let nodes = nested::linked_rows(headings, sheet.rows())?;
        return read_value(&nodes, "of rows with ids", options);
    }
    let (table, notes) = table::read(headings, sheet.rows(), options)?;
    Ok((Source::Tables(vec![table]), notes))
}

fn read_value(value: &Value, form: &str, options: &ReadOptions) -> Reading {
    match nested::find(value, options)? {
        Found::Tree(nodes) => tree(&nodes, Format::Json, form, options),
        Found::Records(all) => {
            let (headings, rows) = records::table(all)?;
            let (table, notes) = table::read(&headings, rows, options)?;
            Ok((Source::Tables(vec![table]), notes))
        }
    }
}

fn tree(nodes: &[Node], format: Format, form: &str, options: &ReadOptions) -> Reading {
    let mut notes = vec![format!("a tree in the form {form}")];
    Ok((Source::Outline(nodes::assemble(nodes, format, options.yes, &mut notes)?), notes))
}

/// What is inside a Markdown code block. The fence's line stays, empty, so that lines keep their
/// numbers.
fn without_fence(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.and_then(|inside| Some(&inside[inside.find('\n')?..])).unwrap_or(text)
}
