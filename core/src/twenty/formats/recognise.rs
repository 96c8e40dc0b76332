//! Tells a file's form from signs that survive damage, without trying to read it.

use super::{
    Format,
    error::{Cause, ParseError},
    lines::{Line, ends_in_question_mark},
    marked::{colon_marker, hash_marker, space_marker},
    nodes::Kind,
    sheet,
    unmarked::is_null,
};

pub(super) fn format(text: &str, lines: &[Line]) -> Result<Format, ParseError> {
    let first = lines[0];
    if let Some(format) = by_marker(first.text) {
        Ok(format)
    } else if first.text.starts_with('{') {
        Ok(Format::Json)
    } else if first.text.starts_with('<') && first.text.ends_with('>') {
        Err(Cause::Xml.at(first.number))
    } else if lines.len() > 1 && lines.iter().all(is_numbered) {
        Err(Cause::Numbered.at(first.number))
    } else if matches!(space_marker(first.text), Some((Kind::Question, _))) {
        Ok(Format::QaLine)
    } else if sheet::looks_like_one(text, lines) {
        Ok(Format::Csv)
    } else {
        by_later_lines(lines).ok_or_else(|| Cause::Unrecognised(first.text.into()).at(first.number))
    }
}

fn by_marker(line: &str) -> Option<Format> {
    match colon_marker(line) {
        Some((_, "")) => Some(Format::Qa),
        Some(_) => Some(Format::QaLine),
        None => hash_marker(line).map(|_| Format::HashQ),
    }
}

/// A lone bare line gets no form here, since any noise would pass for a tree of one thing.
fn by_later_lines(lines: &[Line]) -> Option<Format> {
    // A marker further down means a marked file with a damaged start, which its reader reports.
    if let Some(format) = lines.iter().find_map(|line| by_marker(line.text)) {
        Some(format)
    } else if lines.iter().any(is_null) {
        Some(Format::NullMarkers)
    } else if lines.get(1).is_some_and(|second| second.indent_columns > lines[0].indent_columns) {
        Some(Format::Indented)
    } else {
        ends_in_question_mark(lines[0].text).then_some(Format::Plain)
    }
}

fn is_numbered(line: &Line) -> bool {
    let rest = line.text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    rest.len() < line.text.len() && rest.starts_with(|letter: char| !letter.is_alphanumeric())
}
