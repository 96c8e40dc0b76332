//! Tells a file's form from its first lines and its markers, without trying to read it.
//!
//! A damaged file is thus still given to the right reader, which can say what is wrong with it.

use super::{
    format::Format,
    lines::{self, Line, Marker},
    nested, table,
    words::ends_in_question_mark,
};

pub(super) fn format(text: &str, lines: &[Line]) -> Option<Format> {
    if table::starts_like_export(text) {
        Some(Format::Csv)
    } else if nested::starts_like_json(text) {
        Some(Format::Json)
    } else if nested::looks_like_yaml(lines) {
        Some(Format::Yaml)
    } else if let Some(format) = by_colon(lines[0].text).or_else(|| by_other_markers(lines)) {
        Some(format)
    } else if table::looks_like_one(text) {
        Some(Format::Csv)
    } else if let Some(format) = lines.iter().find_map(|line| by_colon(line.text)) {
        // The file has markers, and its start is damaged.
        Some(format)
    } else if lines::null_marker(lines).is_some() {
        Some(Format::NullMarkers)
    } else if lines.get(1).is_some_and(|second| second.indent_columns > lines[0].indent_columns) {
        Some(Format::Indented)
    } else {
        // Without a question, any line of noise would pass for a tree of one thing.
        let has_question = ends_in_question_mark(lines[0].text) || lines::by_signs(lines).is_some();
        has_question.then_some(Format::Plain)
    }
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
