//! Tells a file's form from its first lines and its markers, without trying to read it.
//!
//! A damaged file is thus still given to the right reader, which can say what is wrong with it.

use super::{
    format::Format,
    lines::{self, Line, Marker},
    nested, table,
    words::ends_in_question_mark,
};
use crate::{FileError, document::starts_like_json, file_error::quoted};

pub(super) fn format(text: &str, lines: &[Line]) -> Result<Format, FileError> {
    let first = lines[0];
    Ok(if table::starts_like_export(text) {
        Format::Csv
    } else if starts_like_json(text) {
        Format::Json
    } else if looks_like_yaml(lines) {
        Format::Yaml
    } else if let Some(format) = by_colon(first.text).or_else(|| by_other_markers(lines)) {
        format
    } else if table::looks_like_one(text) {
        Format::Csv
    } else if let Some(format) = lines.iter().find_map(|line| by_colon(line.text)) {
        // The file has markers, and its start is damaged.
        format
    } else if first.text.starts_with('<') && first.text.ends_with('>') {
        return Err(first.refuse("XML is not read; save the tree as qa or json"));
    } else if lines::null_marker(lines).is_some() {
        Format::NullMarkers
    } else if lines.get(1).is_some_and(|second| second.indent_columns > first.indent_columns) {
        Format::Indented
    } else if ends_in_question_mark(first.text) || lines::by_signs(lines).is_some() {
        Format::Plain
    } else {
        // Without a question, any line of noise would pass for a tree of one thing.
        let found = quoted(first.text);
        return Err(first.refuse(&format!("{found} starts no known form of tree or table")));
    })
}

/// `Question: text` may be YAML or the form `qa-line`. It is YAML if some key names a branch, or if
/// the file has keys and list items throughout and does not start with a marker.
fn looks_like_yaml(lines: &[Line]) -> bool {
    fn key(line: &str) -> Option<&str> {
        line.split_once(": ").map(|(key, _)| key).or_else(|| line.strip_suffix(':'))
    }
    let is_comment = |line: &str| line.starts_with('#') && by_colon(line).is_none();
    let mut lines = lines.iter().map(|line| line.text).filter(|line| !is_comment(line)).peekable();
    let Some(first) = lines.next() else { return false };
    let starts_with = |starts: &[&str]| starts.iter().any(|start| first.starts_with(start));
    if first == "---" || starts_with(&["--- ", "%YAML", "{", "!!", "&", "!ruby/"]) {
        return true;
    } else if key(first).is_none() || starts_with(&["Q:", "A:", "#"]) || lines.peek().is_none() {
        return false;
    }
    lines.clone().filter_map(key).any(|key| nested::keys::branch(key).is_some())
        || Marker::on(first).is_none() && lines.all(|it| key(it).is_some() || it.starts_with("- "))
}

/// The form that a marker with a colon shows, such as `Q:` or `#Q:`. One such line is enough.
fn by_colon(line: &str) -> Option<Format> {
    let marker = Marker::on(line).filter(|marker| marker.style.end == Some(':'))?;
    Some(match (marker.style.start, marker.text) {
        (Some('#'), _) => Format::HashQ,
        (_, "") => Format::Qa,
        _ => Format::QaLine,
    })
}

/// A marker without a colon may be an ordinary word, as in "A cat". It counts only if the file
/// starts with a question's marker, and the next node has a marker in the same style.
fn by_other_markers(lines: &[Line]) -> Option<Format> {
    let marker = |index: usize| Marker::on(lines.get(index)?.text);
    let first = marker(0).filter(Marker::is_question)?;
    let recurs_on = |index| marker(index).is_some_and(|it| it.style == first.style);
    match (first.style.start, first.text) {
        (_, "") => recurs_on(2).then_some(Format::Qa),
        (Some('#'), _) => Some(Format::HashQ),
        _ => (recurs_on(1) || lines[0].text.starts_with("Q ")).then_some(Format::QaLine),
    }
}
