//! Builds a [`Value`] from the events of saphyr's YAML parser.

use foldhash::HashMap;
use saphyr_parser::{Event, ParseOptions, Parser, ScalarStyle};

use super::{MAX_NESTING, Value, builder::Builder, check_expanded};
use crate::{FileError, file_error::check_limit};

pub fn parse_yaml(text: &str) -> Result<Value, FileError> {
    let mut builder = Builder::default();
    let mut open_anchors = Vec::new();
    let mut documents = Vec::<Value>::new();
    let mut anchors = HashMap::<usize, Value>::default();
    let mut repeated_bytes = 0;
    // parlor's own limit is met first, since it has the clearer message.
    let options = ParseOptions::default().max_block_depth(MAX_NESTING + 2);
    for event in Parser::new_from_str_with_options(text, options) {
        let (event, span) = event.map_err(|error| {
            let cause = format!("this is not YAML that can be read: {}", error.info());
            FileError::at(error.marker().line(), cause)
        })?;
        let line = span.start.line();
        let (value, anchor) = match event {
            Event::Scalar(text, ScalarStyle::Plain, id, _) => (Value::unquoted(line, &text), id),
            Event::Scalar(text, _, id, _) => (Value::quoted(line, &text), id),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open_anchors.push(anchor);
                builder.begin(line, matches!(event, Event::MappingStart(..)))?;
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd if let Some(open) = builder.open.pop() => {
                (open.close(), open_anchors.pop().unwrap_or_default())
            }
            Event::Alias(id) => {
                // An alias of a value that is still open, such as a node's parent, is left empty.
                let value = anchors.get(&id).cloned().unwrap_or(Value::quoted(line, ""));
                count_again(&value, &mut repeated_bytes, builder.open.len(), line)?;
                (value, id)
            }
            _ => continue,
        };
        anchors.insert(anchor, value.clone());
        documents.extend(builder.add(value)?);
    }
    // A closing `---` opens a second document with nothing in it.
    documents.retain(|it| it.scalar().is_some() || it.values().len() > 0);
    match &documents[..] {
        [] => Err(FileError::at(1, "the file is empty")),
        [only] => Ok(only.clone()),
        [_, second, ..] => Err(second.refuse("a second document starts here")),
    }
}

/// Counts what an alias stands for against the limits, as if it were written out.
fn count_again(
    alias: &Value,
    bytes: &mut usize,
    depth: usize,
    line: usize,
) -> Result<(), FileError> {
    const BYTES_AROUND_A_VALUE: usize = 8;
    let mut pending = vec![("", alias, depth)];
    while let Some((key, value, depth)) = pending.pop() {
        *bytes += BYTES_AROUND_A_VALUE + key.len() + value.scalar().map_or(0, str::len);
        check_expanded(*bytes, line)?;
        check_limit(depth, MAX_NESTING, "levels of nesting", line)?;
        pending.extend(value.members().map(|(key, inner)| (key, inner, depth + 1)));
    }
    Ok(())
}
