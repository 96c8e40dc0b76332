//! JSON. serde_json reads the keys and the texts. The nesting is followed here, since serde_json
//! would use the stack for it and forget the lines.

use serde::de::DeserializeOwned;

use super::document::Document;
use crate::twenty::formats::error::{Cause, ParseError};

/// Brackets around bare or single-quoted keys are left to the YAML parser.
pub fn starts_like_json(text: &str) -> bool {
    let text = past_comments(text);
    let inside = text.trim_start_matches(|it: char| "[{".contains(it) || it.is_whitespace());
    text.starts_with(['{', '[']) && (inside.is_empty() || inside.starts_with(['"', '}', ']', '/']))
}

pub fn parse_json(text: &str) -> Result<Document, ParseError> {
    let mut parser = Parser { rest: text.trim_end(), line: 1, document: Document::default() };
    parser.advance(0);
    parser.value()?;
    while let Some(open) = parser.document.innermost() {
        let is_object = open.is_object();
        let is_first = open.is_empty();
        let is_parted = is_first || parser.take(',');
        if parser.take(if is_object { '}' } else { ']' }) {
            parser.document.close();
            continue;
        }
        if !is_parted {
            return Err(parser.lacks("a comma or a closing bracket"));
        }
        if is_object {
            let key: String = parser.token("a key in quotes")?;
            parser.document.key(&key);
            if !parser.take(':') {
                return Err(parser.lacks("a colon"));
            }
        }
        parser.value()?;
    }
    match parser.rest.lines().next() {
        Some(more) => Err(Cause::LeftOver(more.into()).at(parser.line)),
        None => Ok(parser.document),
    }
}

fn past_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while rest.starts_with("//") {
        rest = rest.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
    }
    rest
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
    document: Document,
}

impl Parser<'_> {
    /// Reads a plain value, or the opening of an object or a list.
    fn value(&mut self) -> Result<(), ParseError> {
        let line = self.line;
        if self.take('{') {
            return self.document.open(line, true);
        }
        if self.take('[') {
            return self.document.open(line, false);
        }
        match self.token("a value")? {
            serde_json::Value::String(text) => self.document.text(line, &text),
            other => self.document.unquoted(line, &other.to_string()),
        }
    }

    fn token<T: DeserializeOwned>(&mut self, wanted: &'static str) -> Result<T, ParseError> {
        let mut tokens = serde_json::Deserializer::from_str(self.rest).into_iter();
        match tokens.next() {
            Some(Ok(token)) => {
                self.advance(tokens.byte_offset());
                Ok(token)
            }
            Some(Err(error)) if error.is_eof() => Err(Cause::EndsBefore(wanted).at(self.line)),
            _ => Err(self.lacks(wanted)),
        }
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

    fn lacks(&self, wanted: &'static str) -> ParseError {
        let found = self.rest.lines().next();
        found
            .map_or(Cause::EndsBefore(wanted), |found| Cause::Expected(wanted, found.into()))
            .at(self.line)
    }
}
