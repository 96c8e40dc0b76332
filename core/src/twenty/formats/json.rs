//! Nested JSON. serde_json reads the keys and the texts, and the nesting is followed here, so
//! that depth costs no stack and every node knows its line.

use std::{borrow::Cow, mem};

use serde::de::{DeserializeOwned, IgnoredAny};

use super::{
    error::{Cause, ParseError, WriteError},
    nodes::{Kind, Node},
};

/// The most questions on a path.
pub(super) const MAX_DEPTH: usize = 500;
const TEXT_KEYS: [&str; 10] =
    ["question", "q", "thing", "animal", "answer", "guess", "name", "text", "data", "value"];
/// Programs differ on which of these is yes.
const UNSIDED_KEYS: [&str; 2] = ["left", "right"];

/// A node while it is read. Its keys come in any order, so branches are indices into a list.
#[derive(Default)]
struct Draft {
    line: usize,
    text: Option<String>,
    /// Yes, then no.
    branches: [Option<usize>; 2],
    has_keys: bool,
    has_question_key: bool,
    has_branch_key: bool,
}

struct Reader<'a> {
    rest: &'a str,
    line: usize,
    drafts: Vec<Draft>,
    /// The objects whose closing brace is still to come, outermost first.
    open: Vec<usize>,
}

pub(super) fn read(text: &str) -> Result<Vec<Node<'static>>, ParseError> {
    let mut reader =
        Reader { rest: text.trim_end(), line: 1, drafts: Vec::new(), open: Vec::new() };
    reader.advance(0);
    reader.node()?;
    while let Some(&object) = reader.open.last() {
        if reader.take('}') {
            reader.open.pop();
        } else {
            reader.member(object)?;
        }
    }
    match reader.rest.lines().next() {
        Some(more) => Err(Cause::LeftOver(more.into()).at(reader.line)),
        None => in_preorder(reader.drafts),
    }
}

impl Reader<'_> {
    /// Reads a bare thing, or the opening of an object, and gives its index.
    fn node(&mut self) -> Result<usize, ParseError> {
        let (index, line) = (self.drafts.len(), self.line);
        let mut draft = Draft { line, ..Draft::default() };
        if self.open.len() > MAX_DEPTH {
            return Err(Cause::TooDeep.at(line));
        } else if self.take('{') {
            self.open.push(index);
        } else {
            draft.text = Some(self.value("an object or a text in quotes")?);
        }
        self.drafts.push(draft);
        Ok(index)
    }

    fn member(&mut self, object: usize) -> Result<(), ParseError> {
        if mem::replace(&mut self.drafts[object].has_keys, true) {
            self.require(',', "a comma or a closing brace")?;
        }
        let line = self.line;
        let key = self.value::<String>("a key in quotes")?.to_lowercase();
        self.require(':', "a colon")?;
        let repeated = match key.as_str() {
            "yes" | "y" => self.branch(object, 0)?,
            "no" | "n" => self.branch(object, 1)?,
            key if self.rest.starts_with(['{', '[']) || UNSIDED_KEYS.contains(&key) => {
                return Err(Cause::UnknownBranch(key.into()).at(line));
            }
            key if TEXT_KEYS.contains(&key) => self.text(object, key)?,
            _ => self.value("a value").map(|IgnoredAny| false)?,
        };
        if repeated { Err(Cause::Repeated(key.as_str().into()).at(line)) } else { Ok(()) }
    }

    /// Reads a branch, and says whether the object already had it.
    fn branch(&mut self, object: usize, side: usize) -> Result<bool, ParseError> {
        self.drafts[object].has_branch_key = true;
        if self.rest.starts_with("null") {
            self.advance("null".len());
            return Ok(false);
        }
        let child = self.node()?;
        Ok(self.drafts[object].branches[side].replace(child).is_some())
    }

    /// Reads a text, and says whether the object already had one.
    fn text(&mut self, object: usize, key: &str) -> Result<bool, ParseError> {
        let text: Option<String> = self.value("a text in quotes")?;
        let Some(text) = text.filter(|text| !text.is_empty()) else { return Ok(false) };
        self.drafts[object].has_question_key = key == "question";
        Ok(self.drafts[object].text.replace(text).is_some())
    }

    fn value<T: DeserializeOwned>(&mut self, wanted: &'static str) -> Result<T, ParseError> {
        let mut values = serde_json::Deserializer::from_str(self.rest).into_iter();
        match values.next() {
            Some(Ok(value)) => {
                self.advance(values.byte_offset());
                Ok(value)
            }
            Some(Err(error)) if error.is_eof() => Err(Cause::EndsBefore(wanted).at(self.line)),
            _ => Err(self.lacks(wanted)),
        }
    }

    fn require(&mut self, mark: char, wanted: &'static str) -> Result<(), ParseError> {
        if self.take(mark) { Ok(()) } else { Err(self.lacks(wanted)) }
    }

    fn take(&mut self, mark: char) -> bool {
        let found = self.rest.starts_with(mark);
        if found {
            self.advance(mark.len_utf8());
        }
        found
    }

    /// Moves past `bytes` and the white space after them.
    fn advance(&mut self, bytes: usize) {
        let rest = self.rest[bytes..].trim_start();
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

fn in_preorder(mut drafts: Vec<Draft>) -> Result<Vec<Node<'static>>, ParseError> {
    let mut nodes = Vec::with_capacity(drafts.len());
    let mut pending = vec![0];
    while let Some(index) = pending.pop() {
        let draft = mem::take(&mut drafts[index]);
        let kind = match draft.branches {
            [Some(yes), Some(no)] => {
                pending.extend([no, yes]);
                Kind::Question
            }
            // Programs with one class for all nodes save a thing as a question with null branches.
            [None, None] if draft.has_branch_key || !draft.has_question_key => Kind::Leaf,
            _ => return Err(Cause::MissingBranch.at(draft.line)),
        };
        let text = draft.text.ok_or(Cause::NoText.at(draft.line))?;
        nodes.push(Node::new(draft.line, kind, text.trim().to_owned()));
    }
    Ok(nodes)
}

pub(super) fn write<'a>(
    nodes: impl Iterator<Item = (Kind, Cow<'a, str>)>,
) -> Result<String, WriteError> {
    let new_line = |depth: usize| format!("\n{}", "  ".repeat(depth));
    let mut file = String::new();
    // For each open question, whether its no branch has begun.
    let mut open = Vec::new();
    for (kind, text) in nodes {
        let text = serde_json::Value::from(text).to_string();
        match kind {
            Kind::Question if open.len() == MAX_DEPTH => return Err(WriteError::TooDeep),
            Kind::Question => {
                open.push(false);
                let line = new_line(open.len());
                file += &format!("{{{line}\"question\": {text},{line}\"yes\": ");
            }
            // A bare string could not be told from the start of a table.
            Kind::Leaf if open.is_empty() => file += &format!("{{\"thing\": {text}}}"),
            Kind::Leaf => {
                file += &text;
                while open.pop_if(|in_no_branch| *in_no_branch).is_some() {
                    file += &format!("{}}}", new_line(open.len()));
                }
                if open.pop().is_some() {
                    open.push(true);
                    file += &format!(",{}\"no\": ", new_line(open.len()));
                }
            }
        }
    }
    Ok(file + "\n")
}
