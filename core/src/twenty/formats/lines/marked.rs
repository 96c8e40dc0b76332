//! Reads the forms in which a marker such as `Q:` says what a node is: `qa`, `qa-line` and `hash-q`.

use super::Line;
use crate::{
    FileError,
    file_error::quoted,
    text::after,
    twenty::formats::{
        format::Format,
        nodes::{Kind, Node},
    },
};

const QUESTION_WORDS: [&str; 3] = ["q", "question", "internal node"];
const LEAF_WORDS: [&str; 6] = ["a", "answer", "animal", "g", "guess", "leaf"];

/// The signs around a marker's word, as in `Q:`, `#Q` or `[Q]`.
#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub start: Option<char>,
    pub end: Option<char>,
}

/// A line that starts by saying what kind of node it has.
pub struct Marker<'a> {
    kind: Kind,
    pub style: Style,
    /// The rest of the line, which may be empty.
    pub text: &'a str,
}

impl<'a> Marker<'a> {
    pub fn on(line: &'a str) -> Option<Self> {
        let sign = |text: &str, signs: &str| text.chars().next().filter(|&it| signs.contains(it));
        let start = sign(line, "#[(");
        let line = &line[start.map_or(0, char::len_utf8)..];
        QUESTION_WORDS.iter().chain(&LEAF_WORDS).find_map(|word| {
            let kind = if LEAF_WORDS.contains(word) { Kind::Leaf } else { Kind::Question };
            let rest = after(line, word)?;
            let end = sign(rest.trim_start(), ":|,;=.)]>-");
            let text = rest.trim_start()[end.map_or(0, char::len_utf8)..].trim_start();
            let is_whole_word = rest.is_empty() || text.len() < rest.len();
            is_whole_word.then_some(Self { kind, style: Style { start, end }, text })
        })
    }

    pub fn is_question(&self) -> bool {
        self.kind == Kind::Question
    }
}

pub fn read<'a>(lines: &[Line<'a>], format: Format) -> Result<Vec<Node<'a>>, FileError> {
    // One file keeps to one style: among colons, "A cat" is a line that has lost its marker.
    let style = Marker::on(lines[0].text).map(|marker| marker.style);
    let fits = |marker: &Marker| match format {
        Format::HashQ => marker.style.start == Some('#'),
        _ => Some(marker.style) == style && (format != Format::Qa || marker.text.is_empty()),
    };
    let node = |own: &[Line<'a>]| match (format, Marker::on(own[0].text).filter(fits), own) {
        (Format::Qa, Some(_), [last]) => Err(last.refuse("the file is cut short after a marker")),
        (_, Some(marker), [_, below]) => Ok(Node::new(below.number, marker.kind, below.text)),
        (_, Some(marker), _) => Ok(Node::new(own[0].number, marker.kind, marker.text)),
        (Format::HashQ, None, _) => Ok(Node::new(own[0].number, Kind::Leaf, own[0].text)),
        (_, None, _) => {
            let found = quoted(own[0].text);
            Err(own[0].refuse(&format!("expected Q: or A: as in the form {format}, found {found}")))
        }
    };
    lines.chunks(if format == Format::Qa { 2 } else { 1 }).map(node).collect()
}
