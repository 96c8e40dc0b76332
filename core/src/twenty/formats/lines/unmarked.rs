//! The forms made of bare lines: `plain`, `null-markers` and `indented`.

use super::{
    labels::{take_labels, yes_first},
    line::Line,
};
use crate::{
    text::after,
    twenty::formats::{
        error::{Cause, ParseError},
        nodes::{Kind, Node},
        words::ends_in_question_mark,
    },
};

/// What some programs put right in front of each question and each thing.
const SIGNS: [(&str, &str); 14] = [
    ("Q", "A"),
    ("1", "0"),
    ("0", "1"),
    ("?", "!"),
    ("*", ""),
    ("?", ""),
    ("#", ""),
    ("@", ""),
    ("+", ""),
    ("!", ""),
    ("", "*"),
    ("", "#"),
    ("", "@"),
    ("", "!"),
];

/// The nodes, if one pair of [`SIGNS`] fits every line and gives one more thing than questions.
pub fn by_signs<'a>(lines: &[Line<'a>]) -> Option<Vec<Node<'a>>> {
    SIGNS.into_iter().find_map(|(question, thing)| {
        let node = |line: &Line<'a>| {
            let signs = [(question, Kind::Question), (thing, Kind::Leaf)];
            let fitting = signs.into_iter().filter(|(sign, _)| line.text.starts_with(sign));
            let (sign, kind) = fitting.max_by_key(|(sign, _)| sign.len())?;
            Some(Node::new(line.number, kind, &line.text[sign.len()..]))
        };
        // The Q of "Quick?" is no sign.
        node(&lines[0]).filter(|it| {
            it.kind == Kind::Question && !(question == "Q" && it.text.starts_with('u'))
        })?;
        let nodes: Vec<_> = lines.iter().map(node).collect::<Option<_>>()?;
        let questions = nodes.iter().filter(|node| node.kind == Kind::Question).count();
        (2 * questions + 1 == nodes.len()).then_some(nodes)
    })
}

pub fn read_plain<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, ParseError> {
    if let Some(nodes) = by_signs(lines) {
        return Ok(nodes);
    }
    let mut lines = without_bullets(lines);
    let labels = take_labels(&mut lines);
    let node = |line: &Line<'a>| {
        let kind = if ends_in_question_mark(line.text) { Kind::Question } else { Kind::Leaf };
        Node::new(line.number, kind, line.text)
    };
    yes_first(refuse_if_cut_short(lines.iter().map(node).collect())?, &labels)
}

/// What the file writes for a branch that is not there.
pub fn null_marker(lines: &[Line]) -> Option<&'static str> {
    let is = |line: &Line, marker: &str| line.text.eq_ignore_ascii_case(marker);
    let occurs = |marker: &&str| lines.iter().any(|line| is(line, marker));
    // These could be things, so it takes a pair of them.
    let is_paired =
        |marker: &&str| lines.windows(2).any(|pair| pair.iter().all(|it| is(it, marker)));
    let likely = ["null", "#"].into_iter().find(occurs);
    likely.or_else(|| ["none", "nil", "nullptr", "-1", "-", "$", "*"].into_iter().find(is_paired))
}

pub fn read_null_markers<'a>(mut lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, ParseError> {
    let marker = null_marker(lines).unwrap_or("null");
    let mut nodes = Vec::new();
    let is_null = |line: &Line| line.text.eq_ignore_ascii_case(marker);
    while let [line, rest @ ..] = lines {
        let nulls = rest.iter().take(2).take_while(|line| is_null(line)).count();
        let kind = match nulls {
            _ if is_null(line) => return Err(Cause::StrayNull.at(line.number)),
            0 => Kind::Question,
            1 => return Err(Cause::StrayNull.at(rest[0].number)),
            _ => Kind::Leaf,
        };
        nodes.push(Node::new(line.number, kind, line.text));
        lines = &rest[nulls..];
    }
    Ok(nodes)
}

/// A branch that an indented question still waits for.
#[derive(Clone, Copy)]
struct Awaited {
    question_line: usize,
    indent_columns: usize,
}

pub fn read_indented<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, ParseError> {
    let mut lines = without_bullets(lines);
    let mut nodes = Vec::new();
    let labels = take_labels(&mut lines);
    let mut awaited = Vec::<Awaited>::new();
    for (index, line) in lines.iter().enumerate() {
        if let Some(branch) = awaited.pop().filter(|it| it.indent_columns != line.indent_columns) {
            return Err(Cause::Misaligned(branch.question_line).at(line.number));
        }
        let child = lines.get(index + 1).filter(|next| next.indent_columns > line.indent_columns);
        if let Some(&Line { indent_columns, .. }) = child {
            awaited.extend([Awaited { question_line: line.number, indent_columns }; 2]);
        }
        nodes.push(Node::new(line.number, child.map_or(Kind::Leaf, |_| Kind::Question), line.text));
    }
    yes_first(refuse_if_cut_short(nodes)?, &labels)
}

/// Turns the bullets or the drawn twigs into indentation, if every branch has some.
fn without_bullets<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let bare = |line: &Line<'a>| {
        let text = line.text.trim_start_matches(|sign| "-*•+>|`\\│├└─ \t".contains(sign));
        let columns = line.text[..line.text.len() - text.len()].chars().count();
        let indent_columns = line.indent_columns + columns;
        (columns > 0).then_some(Line { text, indent_columns, ..*line })
    };
    let is_list = lines.len() > 1 && lines[1..].iter().all(|line| bare(line).is_some());
    lines.iter().map(|line| bare(line).filter(|_| is_list).unwrap_or(*line)).collect()
}

/// Without markers, a file cut off in or just after a question can look whole, with that question
/// as its last leaf. The sign is that no other leaf is written that way.
fn refuse_if_cut_short(nodes: Vec<Node>) -> Result<Vec<Node>, ParseError> {
    if let [earlier @ .., last] = &nodes[..]
        && last.kind == Kind::Leaf
        && !earlier.is_empty()
    {
        let leaves = || earlier.iter().filter(|node| node.kind == Kind::Leaf);
        let only_last =
            |sign: fn(&str) -> bool| sign(last.text) && !leaves().any(|leaf| sign(leaf.text));
        let is_guess =
            ["is it a ", "is it an "].iter().any(|start| after(last.text, start).is_some());
        if only_last(ends_in_question_mark) || (only_last(opens_like_a_question) && !is_guess) {
            return Err(Cause::EndsInQuestion(last.text.into()).at(last.line));
        }
    }
    Ok(nodes)
}

fn opens_like_a_question(text: &str) -> bool {
    ["is it", "does it", "can it", "has it"].iter().any(|start| after(text, start).is_some())
}
