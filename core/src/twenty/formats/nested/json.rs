//! Parses JSON, and Python dictionaries, which differ only in how they write single values.
//!
//! serde_json reads the single values. The nesting is followed here, because serde_json would
//! recurse for it, and would not tell the line of each value.

use super::{document::Document, python};
use crate::{FileError, file_error::quoted, twenty::formats::nodes::left_over};

/// These are in any letter case, since Python writes `True` and `None`.
const CONSTANTS: [&str; 4] = ["true", "false", "null", "none"];

/// Whether the first thing in the brackets is quoted. `{question: …}` is YAML, and `[Q]` a marker.
pub fn starts_like_json(text: &str) -> bool {
    let text = past_comments(text);
    let inside = text.trim_start_matches(|it: char| "[{".contains(it) || it.is_whitespace());
    let inside = inside.strip_prefix('u').filter(|it| it.starts_with('\'')).unwrap_or(inside);
    let is_id = text.starts_with('{') && inside.starts_with(char::is_numeric);
    text.starts_with(['{', '['])
        && (inside.is_empty() || is_id || inside.starts_with(['"', '\'', '}', ']', '/']))
}

pub fn parse_json(text: &str) -> Result<Document, FileError> {
    let mut parser = Parser { rest: text.trim_end(), line: 1, document: Document::default() };
    parser.advance(0);
    parser.value()?;
    while let Some(open) = parser.document.innermost() {
        let is_object = open.is_object();
        let is_separated = open.is_empty() || parser.take(',');
        if parser.take(if is_object { '}' } else { ']' }) {
            parser.document.close();
            continue;
        }
        if !is_separated {
            return Err(parser.lacks("a comma or a closing bracket"));
        }
        if is_object {
            let key = parser.string().or_else(|| parser.literal().map(String::from));
            parser.document.key(&key.ok_or_else(|| parser.lacks("a key in quotes"))?);
            if !parser.take(':') {
                return Err(parser.lacks("a colon"));
            }
        }
        parser.value()?;
    }
    parser.rest.lines().next().map_or(Ok(parser.document), |more| Err(left_over(more, parser.line)))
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
    document: Document,
}

impl<'a> Parser<'a> {
    /// Reads a single value, or the opening of an object or a list.
    fn value(&mut self) -> Result<(), FileError> {
        let line = self.line;
        if self.take('{') {
            self.document.open(line, true)
        } else if self.take('[') {
            self.document.open(line, false)
        } else if let Some(text) = self.string() {
            self.document.text(line, &text)
        } else {
            let literal = self.literal().ok_or_else(|| self.lacks("a value"))?;
            self.document.unquoted(line, literal)
        }
    }

    fn string(&mut self) -> Option<String> {
        let mut json = serde_json::Deserializer::from_str(self.rest).into_iter();
        let found = self.rest.starts_with('"').then(|| json.next()?.ok()).flatten();
        let (text, length) =
            found.map(|text| (text, json.byte_offset())).or_else(|| python::string(self.rest))?;
        self.advance(length);
        Some(text)
    }

    /// A number, a boolean or null.
    fn literal(&mut self) -> Option<&'a str> {
        let word = self.rest.split(|it: char| ",:]}".contains(it) || it.is_whitespace()).next()?;
        let is_known = CONSTANTS.iter().any(|it| it.eq_ignore_ascii_case(word));
        (is_known || word.parse::<f64>().is_ok()).then(|| self.advance(word.len()))?;
        Some(word)
    }

    fn take(&mut self, mark: char) -> bool {
        let found = self.rest.starts_with(mark);
        if found {
            self.advance(mark.len_utf8());
        }
        found
    }

    /// Moves past `bytes` and the white space and comments after them.
    fn advance(&mut self, bytes: usize) {
        let rest = past_comments(&self.rest[bytes..]);
        self.line += self.rest[..self.rest.len() - rest.len()].matches('\n').count();
        self.rest = rest;
    }

    fn lacks(&self, wanted: &str) -> FileError {
        let cause = match self.rest.lines().next() {
            Some(found) if self.rest.ends_with(['}', ']']) => {
                format!("expected {wanted}, found {}", quoted(found))
            }
            _ => "the file is cut short, or lacks its closing brackets".into(),
        };
        FileError::at(self.line, cause)
    }
}
