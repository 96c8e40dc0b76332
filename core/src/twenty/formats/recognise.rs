//! Tells a file's form from signs that survive damage, without trying to read it.

use super::{
    error::{Cause, ParseError},
    format::Format,
    lines::{self, Line, Marker},
    nested, table,
    words::ends_in_question_mark,
};

pub(super) fn format(text: &str, lines: &[Line]) -> Result<Format, ParseError> {
    let first = lines[0];
    if table::starts_like_export(text) {
        Ok(Format::Csv)
    } else if nested::starts_like_json(text) {
        Ok(Format::Json)
    } else if nested::looks_like_yaml(lines) {
        Ok(Format::Yaml)
    } else if let Some(format) = by_colon(first.text).or_else(|| by_other_markers(lines)) {
        Ok(format)
    } else if first.text.starts_with('<') && first.text.ends_with('>') {
        Err(Cause::Xml.at(first.number))
    } else if table::looks_like_one(text) {
        Ok(Format::Csv)
    } else {
        by_later_lines(lines).ok_or_else(|| Cause::Unrecognised(first.text.into()).at(first.number))
    }
}

/// One line with a marker and a colon is proof enough.
fn by_colon(line: &str) -> Option<Format> {
    let marker = Marker::on(line).filter(|marker| marker.style.end == Some(':'))?;
    Some(match (marker.style.start, marker.text) {
        (Some('#'), _) => Format::HashQ,
        (_, "") => Format::Qa,
        _ => Format::QaLine,
    })
}

/// Other markers may be ordinary words, so the file must also start with a question.
fn by_other_markers(lines: &[Line]) -> Option<Format> {
    let marker = |index: usize| Marker::on(lines.get(index)?.text);
    let stands_alone = |index| marker(index).is_some_and(|it| it.text.is_empty());
    let opens = |index| marker(index).is_some_and(|it| it.is_question());
    let alternates =
        |index| stands_alone(index) && (stands_alone(index + 2) || lines.len() <= index + 2);
    if (0..2).any(|index| opens(index) && alternates(index)) {
        return Some(Format::Qa);
    }
    let style = marker(0).filter(|_| opens(0))?.style;
    let goes_on = marker(1).is_some_and(|second| second.style == style);
    match style.start {
        Some('#') => Some(Format::HashQ),
        _ => (goes_on || lines[0].text.starts_with("Q ")).then_some(Format::QaLine),
    }
}

/// A lone bare line gets no form here, since any noise would pass for a tree of one thing.
fn by_later_lines(lines: &[Line]) -> Option<Format> {
    // A marker further down means a marked file with a damaged start, which its reader reports.
    if let Some(format) = lines.iter().find_map(|line| by_colon(line.text)) {
        Some(format)
    } else if lines::null_marker(lines).is_some() {
        Some(Format::NullMarkers)
    } else if lines.get(1).is_some_and(|second| second.indent_columns > lines[0].indent_columns) {
        Some(Format::Indented)
    } else {
        let has_question = ends_in_question_mark(lines[0].text) || lines::by_signs(lines).is_some();
        has_question.then_some(Format::Plain)
    }
}
