//! Rewrites a word list in JSON as CSV, so that it is read by the same rules as any other.

use std::io::Read;

use itertools::Itertools;

use super::options::or_all_text;
use crate::{
    FileError, csv_cell,
    document::{Value, parse_json, records},
};

const MAX_BYTES: u64 = 64 << 20;

/// Running text may start with a bracket too, as in `[ ] buy milk`, so a quote must follow.
pub fn starts_like_json(head: &str) -> bool {
    let inside = head.trim_start_matches(|it: char| "[{".contains(it) || it.is_whitespace());
    head.trim_start().starts_with(['[', '{']) && inside.starts_with('"')
}

/// Takes a list of words, of rows or of objects, or an object with a member for each word.
pub fn json_as_csv(input: impl Read) -> Result<String, FileError> {
    let mut text = String::new();
    input.take(MAX_BYTES).read_to_string(&mut text)?;
    // JSON Lines is a list without its brackets and commas.
    let json_lines =
        || format!("[{}]", text.lines().filter(|it| !it.trim().is_empty()).join(",\n"));
    let all =
        parse_json(&text).or_else(|error| parse_json(&json_lines()).or(Err(or_all_text(error))))?;
    if all.is_list() && all.values().all(Value::is_object) {
        let (headings, rows) = records::table(&all)?;
        return Ok([headings].into_iter().chain(rows).map(|row| line(row.cells())).collect());
    }
    // A few keys over lists, as in `{"words": […]}`, are not words themselves.
    if all.is_object() && all.values().len() < 10 && all.values().any(|it| it.values().len() > 0) {
        return Err(or_all_text(FileError::new(
            "it starts like JSON, but is no flat list of words",
        )));
    }
    let rows = all.members().map(|(word, value)| {
        let cells = value.values().map(|cell| cell.scalar().unwrap_or(""));
        line(all.is_object().then_some(word).into_iter().chain(value.scalar()).chain(cells))
    });
    Ok(rows.collect())
}

fn line<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    cells.map(csv_cell).join(",") + "\n"
}
