//! A file may label its branches `yes:` and `no:`, and then list them in either order. This takes
//! the labels off, and puts each yes branch first.

use crate::{
    FileError,
    text::after,
    twenty::formats::{
        nodes::{Kind, Node},
        options::Side,
        words::{answer_in, folded},
    },
};

const ENGLISH: [(&str, bool); 4] = [("yes", true), ("y", true), ("no", false), ("n", false)];
/// What may stand between a label and the text.
const ENDS: [&str; 7] = [":", "->", "=>", "→", "- ", "]", ")"];

/// What a label says, and the rest of its line.
type Label<'a> = (bool, &'a str);

/// Moves each branch's label from its text to its `label`.
pub(super) fn take_labels(nodes: &mut [Node]) {
    // The looser forms could be part of a name, as in "No Doubt", so every branch must have one.
    let is_labelled = |node: &Node| any_label(node.text).is_some();
    let split = if nodes[1..].iter().all(is_labelled) { any_label } else { plain_label };
    for node in &mut nodes[1..] {
        if let Some((says, text)) = split(node.text) {
            node.label = Some(says);
            node.text = text;
        }
    }
}

/// `yes: text`, `[no] text` and the like.
fn plain_label(line: &str) -> Option<Label<'_>> {
    let line = line.trim_start_matches(['[', '(']);
    ENGLISH.into_iter().find_map(|(word, says)| Some((says, after_end(after(line, word)?)?)))
}

/// Also `Y text`, `If no, text`, `nein: text` and `text (no)`.
fn any_label(line: &str) -> Option<Label<'_>> {
    let says = |word: &str| {
        let word = folded(word);
        answer_in(&word).or(ENGLISH.into_iter().find(|it| it.0 == word).map(|it| it.1))
    };
    let is_english = |word: &str| ENGLISH.iter().any(|it| it.0.eq_ignore_ascii_case(word));
    let before = || {
        let condition = after(line, "if ");
        let line = condition.unwrap_or(line).trim_start_matches(['[', '(']);
        let (word, rest) = line.split_at(line.find(|letter: char| !letter.is_alphabetic())?);
        let bare =
            rest.strip_prefix([' ', ',']).filter(|_| is_english(word) || condition.is_some());
        Some((says(word)?, after_end(rest).or(bare)?.trim_start()))
    };
    let behind = || {
        let (text, word) = line.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
        // "Ne" and "Si" mean no and yes in some languages, but "neon (Ne)" has no label.
        Some((says(word).filter(|_| is_english(word) || word.len() > 2)?, text.trim_end()))
    };
    before().or_else(behind)
}

fn after_end(rest: &str) -> Option<&str> {
    ENDS.into_iter().find_map(|end| rest.trim_start().strip_prefix(end)).map(str::trim_start)
}

/// The nodes with each yes branch before its no branch. Labels decide, and `yes` where there are
/// none. Nodes that make no tree stay as they are, and are refused later.
pub fn yes_first(nodes: Vec<Node<'_>>, yes: Side) -> Result<Vec<Node<'_>>, FileError> {
    let Some(ends) = branch_ends(&nodes).filter(|ends| ends[0] == nodes.len()) else {
        return Ok(nodes);
    };
    let mut ordered = Vec::new();
    let mut waiting = vec![0];
    while let Some(at) = waiting.pop() {
        ordered.push(nodes[at]);
        if nodes[at].kind == Kind::Question {
            let first = at + 1;
            let second = ends[at + 1];
            waiting.extend(match (nodes[first].label, nodes[second].label) {
                (None, None) if yes == Side::Right => [first, second],
                (Some(false), Some(true)) => [first, second],
                (None | Some(true), None | Some(false)) => [second, first],
                _ => {
                    let cause = "the labels on this question's branches are not one yes and one no";
                    return Err(FileError::at(nodes[at].line, cause));
                }
            });
        }
    }
    Ok(ordered)
}

/// For each node, the index just past its subtree. `None` if a question lacks a branch.
fn branch_ends(nodes: &[Node]) -> Option<Vec<usize>> {
    let mut ends = vec![0; nodes.len()];
    for (at, node) in nodes.iter().enumerate().rev() {
        ends[at] = match node.kind {
            Kind::Leaf => at + 1,
            Kind::Question => *ends.get(*ends.get(at + 1)?)?,
        };
    }
    Some(ends)
}
