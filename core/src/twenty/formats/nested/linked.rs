//! Trees with a row or a line for each node, whose branches are the ids of other nodes.
//!
//! They are turned into a [`Document`] with a flat list of nodes, and then read as JSON's would be.

use super::{document::Document, keys};
use crate::{
    FileError,
    spreadsheet::Row,
    twenty::formats::{
        lines::{Line, Marker},
        numbers::numbered,
    },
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

pub fn linked_rows(headings: &Row, rows: impl Iterator<Item = Row>) -> Result<Document, FileError> {
    let mut document = Document::default();
    document.open(headings.line, false)?;
    for row in rows {
        let cells = headings.filled().map(|(column, key)| (key, row.cell(column)));
        add_node(&mut document, row.line, cells)?;
    }
    Ok(document)
}

/// Lines such as `0 Q (4,12): Is it big?` and `4 A: whale`. `None` for any other file.
pub fn linked_lines(lines: &[Line]) -> Option<Result<Document, FileError>> {
    fn parts<'a>(line: &Line<'a>) -> Option<(u64, [&'a str; 2], &'a str)> {
        let (id, rest) = numbered(line.text)?;
        let marker = Marker::on(rest)?;
        if !marker.is_question() {
            return Some((id, ["", ""], marker.text));
        }
        let (ids, text) = marker.text.strip_prefix('(')?.split_once(')')?;
        let (left, right) = ids.split_once(',')?;
        Some((id, [left.trim(), right.trim()], text.trim_start_matches([':', ' '])))
    }
    let nodes: Vec<_> = lines.iter().map(parts).collect::<Option<_>>()?;
    let build = || {
        let mut document = Document::default();
        document.open(1, false)?;
        for (line, (id, [left, right], text)) in lines.iter().zip(&nodes) {
            let id = id.to_string();
            let members = [("id", id.as_str()), ("left", left), ("right", right), ("text", text)];
            add_node(&mut document, line.number, members.into_iter())?;
        }
        Ok(document)
    };
    (lines.len() > 2).then(build)
}

fn add_node<'a>(
    document: &mut Document,
    line: usize,
    members: impl Iterator<Item = (&'a str, &'a str)>,
) -> Result<(), FileError> {
    document.open(line, true)?;
    for (key, value) in members {
        document.key(key);
        document.unquoted(line, value)?;
    }
    document.close();
    Ok(())
}
