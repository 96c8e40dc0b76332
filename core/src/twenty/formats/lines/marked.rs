//! Reads the forms in which a marker such as `Q:` says what a node is: `qa`, `qa-line` and `hash-q`.

use super::line::Line;
use crate::{
    FileError,
    text::after,
    twenty::formats::nodes::{Kind, Node},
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

/// Each marker has a line of its own, above its text.
pub fn read_qa<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, FileError> {
    let alone = |line: &Line<'a>| Marker::on(line.text).filter(|marker| marker.text.is_empty());
    let style = alone(&lines[0]).map(|marker| marker.style);
    let node = |pair: &[Line<'a>]| match (alone(&pair[0]), pair.get(1)) {
        (Some(marker), Some(line)) if Some(marker.style) == style => {
            Ok(Node::new(line.number, marker.kind, line.text))
        }
        (Some(_), None) => Err(pair[0].refuse("the file is cut short: a text must follow")),
        _ => Err(pair[0].unexpected("Q: or A: on a line of its own")),
    };
    lines.chunks(2).map(node).collect()
}

pub fn read_qa_line<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, FileError> {
    // One file keeps to one style: among colons, "A cat" is a line that has lost its marker.
    let style = Marker::on(lines[0].text).map(|marker| marker.style);
    let node = |line: &Line<'a>| match (Marker::on(line.text), style) {
        (Some(marker), Some(style)) if marker.style == style => {
            Ok(Node::new(line.number, marker.kind, marker.text))
        }
        _ => Err(line.unexpected("Q: or A: in front of the text, in one style throughout")),
    };
    lines.iter().map(node).collect()
}

pub fn read_hash_q<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, FileError> {
    let node =
        |line: &Line<'a>| match Marker::on(line.text).filter(|it| it.style.start == Some('#')) {
            Some(Marker { text: "", .. }) => Err(line.unexpected("#Q: and a question")),
            Some(marker) => Ok(Node::new(line.number, marker.kind, marker.text)),
            None => Ok(Node::new(line.number, Kind::Leaf, line.text)),
        };
    lines.iter().map(node).collect()
}
