//! Trees with a row or a line for each node, whose branches are the ids of other nodes.
//!
//! They are turned into a flat list of objects, and then read as JSON's would be.

use super::keys;
use crate::{
    FileError,
    document::{MAX_VALUES, Value},
    file_error::check_limit,
    spreadsheet::Row,
    twenty::formats::lines::{Line, Marker, numbered},
};

/// Whether a sheet has a row per node, under headings such as `id,text,yes,no`.
pub fn heads_nodes(headings: &Row) -> bool {
    const MAX_COLUMNS: usize = 8;
    let names_node = |heading| keys::is(heading, keys::ID) || keys::is(heading, keys::QUESTION);
    let is_branch = |heading: &&str| heading.len() > 1 && keys::branch(heading).is_some();
    headings.used_width() <= MAX_COLUMNS
        && headings.cells().filter(is_branch).count() == 2
        && headings.cells().any(names_node)
}

pub fn linked_rows(headings: &Row, rows: impl Iterator<Item = Row>) -> Result<Value, FileError> {
    let nodes = rows.enumerate().map(|(index, row)| {
        check_limit(index * headings.used_width(), MAX_VALUES, "values", row.line)?;
        Ok(node(row.line, headings.filled().map(|(column, key)| (key, row.cell(column)))))
    });
    Ok(Value::list(headings.line, nodes.collect::<Result<_, FileError>>()?))
}

/// Lines such as `0 Q (4,12): Is it big?` and `4 A: whale`. `None` for any other file.
pub fn linked_lines(lines: &[Line]) -> Option<Value> {
    let nodes = lines.iter().map(|line| {
        let (id, rest) = numbered(line.text)?;
        let marker = Marker::on(rest)?;
        let id = id.to_string();
        if !marker.is_question() {
            return Some(node(line.number, [("id", &*id), ("text", marker.text)]));
        }
        let (ids, text) = marker.text.strip_prefix('(')?.split_once(')')?;
        let (left, right) = ids.split_once(',')?;
        let text = text.trim_start_matches([':', ' ']);
        Some(node(line.number, [("id", &*id), ("left", left), ("right", right), ("text", text)]))
    });
    Some(Value::list(1, nodes.collect::<Option<_>>().filter(|_| lines.len() > 2)?))
}

/// One member of the list.
fn node<'a>(line: usize, cells: impl IntoIterator<Item = (&'a str, &'a str)>) -> (String, Value) {
    let members = cells.into_iter().map(|(key, cell)| (key.into(), Value::unquoted(line, cell)));
    (String::new(), Value::object(line, members.collect()))
}
