//! Turns a table in JSON or YAML into rows of cells. It is a list of objects, or an object with a
//! member for each thing.
//!
//! The members of an inner object, such as `"traits": {"flies": true}`, are columns too. A list,
//! such as `"homes": […]`, is one cell with several values, as in `forest; river`.

use indexmap::IndexSet;
use itertools::Itertools;

use super::Value;
use crate::{FileError, file_error::check_limit, spreadsheet::Row};

/// Records may each have other keys, and so make a far larger table than their file.
const MAX_CELLS: usize = 12_000_000;

pub fn are_in(value: &Value) -> bool {
    let is_traits = |it: &Value| it.is_list() && it.values().all(|it| it.text().is_some());
    let is_flat = |it: &Value| it.is_object() && it.values().any(|it| it.scalar().is_some());
    let has_traits = value.is_object() && value.values().len() > 2 && value.values().all(is_traits);
    has_traits || value.values().len() > 1 && value.values().all(is_flat)
}

/// The headings, and the rows.
pub fn table(all: &Value) -> Result<(Row, impl Iterator<Item = Row>), FileError> {
    let columns = IndexSet::<_>::from_iter(all.members().flat_map(cells).map(|(path, _)| path));
    check_limit(all.values().len() * columns.len(), MAX_CELLS, "cells", all.line)?;
    // A key that two columns share, such as `name` and `owner.name`, is told by its whole path.
    let uses = columns.iter().counts_by(|&(_, key)| key);
    let headings = columns.iter().map(|&(outer, key)| match outer {
        Some(outer) if uses[key] > 1 => format!("{outer}: {key}"),
        _ => key.into(),
    });
    let headings = Row::new(all.line, headings);
    let rows = all.members().map(move |(key, record)| {
        let mut row = vec![String::new(); columns.len()];
        for (path, cell) in cells((key, record)) {
            row[columns.get_index_of(&path).expect("every column was listed")] = cell;
        }
        Row::new(record.line, row)
    });
    Ok((headings, rows))
}

/// A column's key, after the key of the inner object that it is in.
type Path<'a> = (Option<&'a str>, &'a str);

fn cells<'a>((name, record): (&str, &'a Value)) -> Vec<(Path<'a>, String)> {
    // If the things are keys, they get a column of their own, with no heading.
    let mut cells = Vec::from_iter((!name.is_empty()).then(|| ((None, ""), name.into())));
    for (key, value) in record.members() {
        if record.is_list() {
            // In `"owl": ["flies"]`, the text is a question, and being listed is a mark for yes.
            cells.extend(value.text().map(|question| ((None, question), "x".into())));
        } else if value.is_object() {
            cells.extend(value.members().map(|(inner, it)| ((Some(key), inner), cell(it))));
        } else {
            cells.push(((None, key), cell(value)));
        }
    }
    cells
}

/// Whatever is nested deeper becomes "…", so that its column is skipped and the user is told.
fn cell(value: &Value) -> String {
    let items = value.values().map(|item| item.scalar().filter(|_| value.is_list()).unwrap_or("…"));
    value.scalar().into_iter().chain(items).join("; ")
}
