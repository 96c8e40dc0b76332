//! The `yes:` and `no:` that a file may put on its branches, in either order.

use super::line::Line;
use crate::{
    text::after,
    twenty::formats::{
        error::{Cause, ParseError},
        nodes::{Kind, Node},
        words::{answer_in, folded},
    },
};

const ENGLISH: [(&str, bool); 4] = [("yes", true), ("y", true), ("no", false), ("n", false)];
const ENDS: [&str; 7] = [":", "->", "=>", "→", "- ", "]", ")"];

/// What a label says, and the rest of its line.
type Label<'a> = (bool, &'a str);

/// Takes the labels off the branches, and gives what each line's said.
pub(super) fn take_labels(lines: &mut [Line]) -> Vec<Option<bool>> {
    // The less plain forms may be part of a name, unless every branch has one.
    let is_labelled = |line: &Line| any_label(line.text).is_some();
    let label = if lines[1..].iter().all(is_labelled) { any_label } else { plain_label };
    let take = |line: &mut Line| {
        let says;
        (says, line.text) = label(line.text)?;
        Some(says)
    };
    [None].into_iter().chain(lines[1..].iter_mut().map(take)).collect()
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
        // "Ne" and "Si" say no and yes too, but behind a name they are its symbol.
        Some((says(word).filter(|_| is_english(word) || word.len() > 2)?, text.trim_end()))
    };
    before().or_else(behind)
}

fn after_end(rest: &str) -> Option<&str> {
    ENDS.into_iter().find_map(|end| rest.trim_start().strip_prefix(end)).map(str::trim_start)
}

/// The nodes with each yes branch before its no branch. Those that are no tree stay as they are.
pub(super) fn yes_first<'a>(
    nodes: Vec<Node<'a>>,
    labels: &[Option<bool>],
) -> Result<Vec<Node<'a>>, ParseError> {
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
            waiting.extend(match (labels[first], labels[second]) {
                (Some(false), Some(true)) => [first, second],
                (None | Some(true), None | Some(false)) => [second, first],
                _ => return Err(Cause::UnclearLabels.at(nodes[at].line)),
            });
        }
    }
    Ok(ordered)
}

/// For each node, the place after the last one beneath it.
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
