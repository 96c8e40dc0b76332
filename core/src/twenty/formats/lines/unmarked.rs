//! Reads the forms whose lines have no marker: `plain`, `null-markers` and `indented`.

use super::{Line, labels::take_labels};
use crate::{
    FileError,
    file_error::quoted,
    text::after,
    twenty::formats::{
        nodes::{Kind, Node},
        words::ends_in_question_mark,
    },
};

/// The nodes of a file in which a sign starts every question or every thing, as in `*Can it fly?`,
/// or in which both have one. The signs must give one more thing than questions, as a tree has.
pub fn by_signs<'a>(lines: &[Line<'a>]) -> Option<Vec<Node<'a>>> {
    let both = [("Q", "A"), ("1", "0"), ("0", "1"), ("?", "!")];
    let one = ["*", "?", "#", "@", "+", "!"].into_iter().flat_map(|sign| [(sign, ""), ("", sign)]);
    both.into_iter().chain(one).find_map(|(question, thing)| {
        let node = |line: &Line<'a>| {
            let signs = [(question, Kind::Question), (thing, Kind::Leaf)];
            let fitting = signs.into_iter().filter(|(sign, _)| line.text.starts_with(sign));
            let (sign, kind) = fitting.max_by_key(|(sign, _)| sign.len())?;
            Some(Node::new(line.number, kind, &line.text[sign.len()..]))
        };
        // The Q of "Quick?" is part of a word.
        node(&lines[0])
            .filter(|it| it.kind == Kind::Question && !lines[0].text.starts_with("Qu"))?;
        let nodes: Vec<_> = lines.iter().map(node).collect::<Option<_>>()?;
        let questions = nodes.iter().filter(|node| node.kind == Kind::Question).count();
        (2 * questions + 1 == nodes.len()).then_some(nodes)
    })
}

pub fn read_plain<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, FileError> {
    if let Some(nodes) = by_signs(lines) {
        return Ok(nodes);
    }
    let node = |line: &Line<'a>| Node::new(line.number, Kind::Leaf, line.text);
    let mut nodes = Vec::from_iter(without_bullets(lines).iter().map(node));
    take_labels(&mut nodes);
    for node in nodes.iter_mut().filter(|node| ends_in_question_mark(node.text)) {
        node.kind = Kind::Question;
    }
    refuse_if_cut_short(nodes)
}

/// What the file writes for a branch that is not there.
pub fn null_marker(lines: &[Line]) -> Option<&'static str> {
    let is = |line: &Line, marker: &str| line.text.eq_ignore_ascii_case(marker);
    let occurs = |marker: &&str| lines.iter().any(|line| is(line, marker));
    // The other markers could be things' names, so they count only where two stand together.
    let is_paired =
        |marker: &&str| lines.windows(2).any(|pair| pair.iter().all(|it| is(it, marker)));
    let likely = ["null", "#"].into_iter().find(occurs);
    likely.or_else(|| ["none", "nil", "nullptr", "-1", "-", "$", "*"].into_iter().find(is_paired))
}

pub fn read_null_markers<'a>(mut lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, FileError> {
    let marker = null_marker(lines).unwrap_or("null");
    let mut nodes = Vec::new();
    let is_null = |line: &Line| line.text.eq_ignore_ascii_case(marker);
    while let [line, rest @ ..] = lines {
        let nulls = rest.iter().take(2).take_while(|line| is_null(line)).count();
        if is_null(line) || nulls == 1 {
            let stray = if is_null(line) { line } else { &rest[0] };
            return Err(stray.refuse("this null marker is not one of a pair after a thing"));
        }
        let kind = if nulls == 0 { Kind::Question } else { Kind::Leaf };
        nodes.push(Node::new(line.number, kind, line.text));
        lines = &rest[nulls..];
    }
    Ok(nodes)
}

pub fn read_indented<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, FileError> {
    let lines = without_bullets(lines);
    let mut nodes = Vec::new();
    // For each branch that is still to come, its question's line and the indentation it must have.
    let mut awaited = Vec::<(usize, usize)>::new();
    for (index, line) in lines.iter().enumerate() {
        if let Some((question, _)) = awaited.pop().filter(|&(_, it)| it != line.indent_columns) {
            let cause = "the indentation does not give the question on line";
            return Err(line.refuse(&format!("{cause} {question} two branches")));
        }
        let child = lines.get(index + 1).filter(|next| next.indent_columns > line.indent_columns);
        awaited.extend(child.iter().flat_map(|child| [(line.number, child.indent_columns); 2]));
        nodes.push(Node::new(line.number, child.map_or(Kind::Leaf, |_| Kind::Question), line.text));
    }
    take_labels(&mut nodes);
    refuse_if_cut_short(nodes)
}

/// Turns bullets, or lines drawn as in `├─`, into indentation, if every branch starts with some.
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

/// Without markers, a file that is cut off at a question looks whole, with that question as its
/// last leaf. So a file is refused if its last leaf reads like a question and no other leaf does.
fn refuse_if_cut_short(nodes: Vec<Node>) -> Result<Vec<Node>, FileError> {
    let mut leaves = nodes.iter().skip(1).filter(|node| node.kind == Kind::Leaf);
    let Some(last) = leaves.next_back() else { return Ok(nodes) };
    let only_last =
        |sign: fn(&str) -> bool| sign(last.text) && !leaves.clone().any(|it| sign(it.text));
    let is_guess = ["is it a ", "is it an "].iter().any(|start| after(last.text, start).is_some());
    if only_last(ends_in_question_mark) || (only_last(opens_like_a_question) && !is_guess) {
        let cause = format!("the file seems cut short at the question {}", quoted(last.text));
        return Err(FileError::at(last.line, cause));
    }
    Ok(nodes)
}

fn opens_like_a_question(text: &str) -> bool {
    ["is it", "does it", "can it", "has it"].iter().any(|start| after(text, start).is_some())
}
