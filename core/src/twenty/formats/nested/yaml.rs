//! Recognises YAML, and builds a [`Document`] from the events of saphyr's parser.

use foldhash::HashMap;
use saphyr_parser::{Event, ParseOptions, Parser, ScalarStyle};

use super::{
    document::{Document, Value},
    json::{parse_json, starts_like_json},
    keys,
};
use crate::{
    FileError,
    twenty::formats::{
        limits::{MAX_FILE_BYTES, MAX_NESTING, check_expanded},
        lines::{Line, Marker},
    },
};

/// `Question: text` may be YAML or the form `qa-line`. It is YAML if some key names a branch, or if
/// the file has keys and list items throughout and does not start with a marker.
pub fn looks_like_yaml(lines: &[Line]) -> bool {
    fn key<'a>(line: &Line<'a>) -> Option<&'a str> {
        let text = line.text.trim_start_matches(['-', ' ']);
        text.split_once(": ").map(|(key, _)| key).or_else(|| text.strip_suffix(':'))
    }
    let mut lines = lines.iter().filter(|line| {
        !line.text.starts_with('#')
            || Marker::on(line.text).is_some_and(|it| it.style.end == Some(':'))
    });
    let Some(first) = lines.next() else { return false };
    let starts_with = |starts: &[&str]| starts.iter().any(|start| first.text.starts_with(start));
    if first.text == "---" || starts_with(&["--- ", "%YAML", "{", "!!", "&", "!ruby/"]) {
        return true;
    }
    if key(first).is_none() || starts_with(&["Q:", "A:", "#"]) {
        return false;
    }
    let is_entry = |line: &Line| key(line).is_some() || line.text.starts_with("- ");
    lines.clone().filter_map(key).any(|key| keys::branch(key).is_some())
        || (Marker::on(first.text).is_none()
            && lines.clone().next().is_some()
            && lines.all(is_entry))
}

pub fn parse_yaml(text: &str) -> Result<Document, FileError> {
    // A Python dictionary would pass for YAML, which reads its escapes differently.
    if starts_like_json(text) {
        return parse_json(text);
    }
    let mut document = Document::default();
    let mut anchors = HashMap::default();
    let mut repeated_bytes = 0;
    let unreadable = |line, cause: &str| {
        FileError::at(line, format!("this is not YAML that can be read: {cause}"))
    };
    // The document's own limit is met first, since it has the clearer message.
    let options = ParseOptions::default().max_block_depth(MAX_NESTING + 1);
    for event in Parser::new_from_str_with_options(text, options) {
        let (event, span) =
            event.map_err(|error| unreadable(error.marker().line(), error.info()))?;
        let line = span.start.line();
        let is_complete = document.len() > 0 && document.innermost().is_none();
        match event {
            Event::Scalar(key, ..) if document.awaits_key() => document.key(&key),
            Event::MappingEnd | Event::SequenceEnd => document.close(),
            // A closing `---` opens a second document with nothing in it.
            Event::Scalar(text, ..) if is_complete && matches!(&*text, "" | "~") => {}
            Event::Scalar(..)
            | Event::MappingStart(..)
            | Event::SequenceStart(..)
            | Event::Alias(_)
                if is_complete || document.awaits_key() =>
            {
                return Err(unreadable(line, "it has a second document, or a key that is no text"));
            }
            Event::Scalar(text, style, anchor, _) => {
                anchors.insert(anchor, document.len());
                match style {
                    ScalarStyle::Plain => document.unquoted(line, &text)?,
                    _ => document.text(line, &text)?,
                }
            }
            Event::MappingStart(anchor, _) | Event::SequenceStart(anchor, _) => {
                anchors.insert(anchor, document.len());
                document.open(line, matches!(event, Event::MappingStart(..)))?;
            }
            Event::Alias(anchor) => {
                let unknown = || unreadable(line, "an alias stands for a key");
                let index = *anchors.get(&anchor).ok_or_else(unknown)?;
                document.repeat(line, index)?;
                let added = document.innermost().and_then(|open| open.values().next_back());
                repeated_bytes += added.map_or(0, expanded_bytes);
                check_expanded(repeated_bytes, line)?;
            }
            _ => {}
        }
    }
    if document.len() == 0 { Err(FileError::at(1, "the file is empty")) } else { Ok(document) }
}

/// About how long `value` would be if written out. It stops counting past the limit of a file.
fn expanded_bytes(value: Value) -> u64 {
    const BYTES_AROUND_A_VALUE: usize = 8;
    let mut bytes = 0;
    let mut pending = vec![("", value)];
    while let Some((key, value)) = pending.pop().filter(|_| bytes <= MAX_FILE_BYTES) {
        bytes += (BYTES_AROUND_A_VALUE + key.len() + value.scalar().map_or(0, str::len)) as u64;
        pending.extend(value.members());
    }
    bytes
}
