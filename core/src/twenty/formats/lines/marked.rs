//! The forms in which a marker says what each node is: `qa`, `qa-line` and `hash-q`.

use super::line::Line;
use crate::{
    text::after,
    twenty::formats::{
        error::{Cause, ParseError},
        nodes::{Kind, Node},
    },
};

const WORDS: [(&str, Kind); 9] = [
    ("q", Kind::Question),
    ("question", Kind::Question),
    ("internal node", Kind::Question),
    ("a", Kind::Leaf),
    ("answer", Kind::Leaf),
    ("animal", Kind::Leaf),
    ("g", Kind::Leaf),
    ("guess", Kind::Leaf),
    ("leaf", Kind::Leaf),
];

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
        WORDS.iter().find_map(|&(word, kind)| {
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

/// Each marker has a line of its own, above its text or, in the whole file, below it.
pub fn read_qa<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, ParseError> {
    let alone = |line: &Line<'a>| Marker::on(line.text).filter(|marker| marker.text.is_empty());
    let is_below = alone(&lines[0]).is_none()
        && lines
            .get(1)
            .and_then(alone)
            .is_some_and(|it| it.is_question() && it.style.end.is_none());
    let style = lines.get(usize::from(is_below)).and_then(alone).map(|marker| marker.style);
    let node = |pair: &[Line<'a>]| {
        let (marker, text) =
            if is_below { (pair.last(), pair.first()) } else { (pair.first(), pair.get(1)) };
        let marker = marker.unwrap_or(&pair[0]);
        let Some(Marker { kind, .. }) = alone(marker).filter(|it| Some(it.style) == style) else {
            return Err(marker.unexpected("Q: or A: on a line of its own"));
        };
        let line = text.ok_or_else(|| Cause::EndsBefore("a text").at(marker.number))?;
        Ok(Node::new(line.number, kind, line.text))
    };
    lines.chunks(2).map(node).collect()
}

pub fn read_qa_line<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, ParseError> {
    // One file keeps to one style: among colons, "A cat" is a line that has lost its marker.
    let style = Marker::on(lines[0].text).map(|marker| marker.style);
    let node = |line: &Line<'a>| match (Marker::on(line.text), style) {
        (Some(marker), Some(style)) if marker.style == style => {
            Ok(Node::new(line.number, marker.kind, marker.text))
        }
        (_, Some(Style { end: None, .. })) => Err(line.unexpected("Q or A in front of the text")),
        _ => Err(line.unexpected("Q: or A: in front of the text")),
    };
    lines.iter().map(node).collect()
}

pub fn read_hash_q<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, ParseError> {
    let node =
        |line: &Line<'a>| match Marker::on(line.text).filter(|it| it.style.start == Some('#')) {
            Some(Marker { text: "", .. }) => Err(line.unexpected("#Q: and a question")),
            Some(marker) => Ok(Node::new(line.number, marker.kind, marker.text)),
            None => Ok(Node::new(line.number, Kind::Leaf, line.text)),
        };
    lines.iter().map(node).collect()
}
