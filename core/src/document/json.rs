//! Parses JSON, and Python dictionaries, which differ only in how they write single values.
//!
//! serde_json reads only the strings. It would not tell the line of each value, and takes neither
//! Python's quotes nor its `True` and `None`.

use super::{Value, builder::Builder};
use crate::{FileError, file_error::quoted, spreadsheet::is_among};

/// Whether the first thing in the brackets is quoted. `{question: …}` is YAML, and `[Q]` a marker.
pub fn starts_like_json(text: &str) -> bool {
    let text = past_comments(text);
    let inside = text.trim_start_matches(|it: char| "[{".contains(it) || it.is_whitespace());
    let is_id = text.starts_with('{') && inside.starts_with(char::is_numeric);
    let is_quoted = inside.starts_with(['"', '\'', '}', ']', '/']) || inside.starts_with("u'");
    text.starts_with(['{', '[']) && (inside.is_empty() || is_id || is_quoted)
}

pub fn parse_json(text: &str) -> Result<Value, FileError> {
    let mut parser = Parser { rest: text.trim_end(), line: 1 };
    let mut builder = Builder::default();
    let end = |is_object| if is_object { '}' } else { ']' };
    parser.advance(0);
    loop {
        let closed = builder.open.pop_if(|it| !it.awaits_value() && parser.take(end(it.is_object)));
        let item = match closed {
            Some(closed) => closed.close(),
            None if parser.rest.starts_with(['{', '[']) => {
                builder.begin(parser.line, parser.rest.starts_with('{'))?;
                parser.advance(1);
                continue;
            }
            None => parser.scalar().ok_or_else(|| parser.lacks("a key or a value"))?,
        };
        if let Some(whole) = builder.add(item)? {
            return if parser.rest.is_empty() { Ok(whole) } else { Err(parser.lacks("the end")) };
        }
        let parent = &builder.open[builder.open.len() - 1];
        let separator = if parent.awaits_value() { ':' } else { ',' };
        if !parser.take(separator) && !parser.rest.starts_with(end(parent.is_object)) {
            return Err(parser.lacks(&format!("{separator:?}")));
        }
    }
}

fn past_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while rest.starts_with("//") || rest.starts_with('#') {
        rest = rest.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
    }
    rest
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
}

impl Parser<'_> {
    fn scalar(&mut self) -> Option<Value> {
        let (value, length) = match json_string(self.rest).or_else(|| python_string(self.rest)) {
            Some((text, length)) => (Value::quoted(self.line, &text), length),
            None => {
                let word = self.rest.split([',', ':', ']', '}', ' ', '\t', '\r', '\n']).next()?;
                let is_constant = is_among(&word.to_lowercase(), "true false null none");
                (is_constant || word.parse::<f64>().is_ok())
                    .then(|| (Value::unquoted(self.line, word), word.len()))?
            }
        };
        self.advance(length);
        Some(value)
    }

    fn take(&mut self, mark: char) -> bool {
        self.rest.starts_with(mark).then(|| self.advance(1)).is_some()
    }

    /// Moves past `bytes` and the white space and comments after them.
    fn advance(&mut self, bytes: usize) {
        let rest = past_comments(&self.rest[bytes..]);
        self.line += self.rest[..self.rest.len() - rest.len()].matches('\n').count();
        self.rest = rest;
    }

    fn lacks(&self, wanted: &str) -> FileError {
        let found = self.rest.lines().next().filter(|_| self.rest.ends_with(['}', ']']));
        let cause = found.map(|found| format!("expected {wanted}, found {}", quoted(found)));
        FileError::at(self.line, cause.as_deref().unwrap_or("the file is cut short"))
    }
}

/// The text of the string at the start of `source`, and the string's length in bytes.
fn json_string(source: &str) -> Option<(String, usize)> {
    let mut json = serde_json::Deserializer::from_str(source).into_iter();
    let text = source.starts_with('"').then(|| json.next()?.ok())??;
    Some((text, json.byte_offset()))
}

/// As [`json_string`], with the escapes that Python prints. Any other could change a text.
fn python_string(source: &str) -> Option<(String, usize)> {
    let mut rest = source.strip_prefix('u').unwrap_or(source).chars();
    let quote = rest.next().filter(|it| "'\"".contains(*it))?;
    let coded = |digits: String| char::from_u32(u32::from_str_radix(&digits, 16).ok()?);
    let mut text = String::new();
    loop {
        text.push(match rest.next().filter(|&it| it != '\n')? {
            letter if letter == quote => return Some((text, source.len() - rest.as_str().len())),
            '\\' => match rest.next()? {
                sign @ ('\\' | '\'' | '"') => sign,
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'x' => coded(rest.by_ref().take(2).collect())?,
                'u' => coded(rest.by_ref().take(4).collect())?,
                'U' => coded(rest.by_ref().take(8).collect())?,
                _ => return None,
            },
            letter => letter,
        });
    }
}
