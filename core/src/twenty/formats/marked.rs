//! The forms in which a marker says what each node is: `qa`, `qa-line` and `hash-q`.

use std::borrow::Cow;

use super::{
    error::{Cause, ParseError},
    lines::{Line, after},
    nodes::{Kind, Node},
};

const WORDS: [(&str, Kind); 4] = [
    ("q", Kind::Question),
    ("a", Kind::Leaf),
    ("question", Kind::Question),
    ("answer", Kind::Leaf),
];

/// Splits `Q: text` into the kind of node and its text, which may be empty.
pub(super) fn colon_marker(line: &str) -> Option<(Kind, &str)> {
    WORDS.iter().find_map(|&(word, kind)| {
        Some((kind, after(line, word)?.trim_start().strip_prefix(':')?.trim_start()))
    })
}

/// Splits `Q text`.
pub(super) fn space_marker(line: &str) -> Option<(Kind, &str)> {
    let marked = |marker, kind| Some((kind, after(line, marker)?.trim_start()));
    marked("q ", Kind::Question).or_else(|| marked("a ", Kind::Leaf))
}

/// Splits `#Q:text`.
pub(super) fn hash_marker(line: &str) -> Option<(Kind, &str)> {
    colon_marker(line.strip_prefix('#')?)
}

pub(super) fn read_qa<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, ParseError> {
    let node = |pair: &[Line<'a>]| {
        let Some((kind, "")) = colon_marker(pair[0].text) else {
            return Err(pair[0].is_not("Q: or A: on a line of its own"));
        };
        let line = pair.get(1).ok_or_else(|| Cause::EndsBefore("a text").at(pair[0].number))?;
        Ok(Node::new(line.number, kind, line.text))
    };
    lines.chunks(2).map(node).collect()
}

pub(super) fn read_qa_line<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, ParseError> {
    // One file keeps to one marker: among colons, "A cat" is a line that has lost its marker.
    let spaced = colon_marker(lines[0].text).is_none() && space_marker(lines[0].text).is_some();
    let node = |line: &Line<'a>| {
        let marked = if spaced {
            space_marker(line.text).ok_or_else(|| line.is_not("Q or A in front of the text"))
        } else {
            colon_marker(line.text).ok_or_else(|| line.is_not("Q: or A: in front of the text"))
        };
        marked.map(|(kind, text)| Node::new(line.number, kind, text))
    };
    lines.iter().map(node).collect()
}

pub(super) fn read_hash_q<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, ParseError> {
    let node = |line: &Line<'a>| match hash_marker(line.text) {
        Some((kind, text)) => Ok(Node::new(line.number, kind, text)),
        None if after("#q:", line.text).is_some() => Err(line.is_not("#Q: and a question")),
        None => Ok(Node::new(line.number, Kind::Leaf, line.text)),
    };
    lines.iter().map(node).collect()
}

/// Writes each node as its marker, then `gap`, then its text.
pub(super) fn write<'a>(nodes: impl Iterator<Item = (Kind, Cow<'a, str>)>, gap: &str) -> String {
    let mut file = String::new();
    for (kind, text) in nodes {
        file.extend([if kind == Kind::Question { "Q:" } else { "A:" }, gap, &text, "\n"]);
    }
    file
}
