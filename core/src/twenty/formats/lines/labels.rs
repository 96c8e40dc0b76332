//! A file may label its branches `yes:` and `no:`, and then list them in either order. This moves
//! the labels out of the texts.

use crate::{
    text::after,
    twenty::formats::{
        nodes::{Branch, Node},
        words::{answer_in, folded, is_among},
    },
};

/// What may stand between a label and the text.
const ENDS: [&str; 7] = [":", "->", "=>", "→", "- ", "]", ")"];

/// Moves each branch's label from its text to its `label`.
pub(super) fn take_labels(nodes: &mut [Node]) {
    // The looser forms could be part of a name, as in "No Doubt", so every branch must have one.
    let is_loose = nodes[1..].iter().all(|node| label_on(node.text, true).is_some());
    for node in &mut nodes[1..] {
        if let Some((says, text)) = label_on(node.text, is_loose) {
            node.label = Some(Branch::Answer(says));
            node.text = text.trim();
        }
    }
}

/// What a label such as `yes:` or `[no]` says, and the rest of its line. The loose forms are
/// `Y text`, `If no, text`, `nein: text` and `text (no)`.
fn label_on(line: &str, is_loose: bool) -> Option<(bool, &str)> {
    let is_english = |word: &str| is_among(&folded(word), "yes y no n");
    let says = |word: &str| match is_english(word) {
        true => Some(word.starts_with(['y', 'Y'])),
        false => answer_in(&folded(word)).filter(|_| is_loose),
    };
    let before = || {
        let condition = after(line, "if ").filter(|_| is_loose);
        let line = condition.unwrap_or(line).trim_start_matches(['[', '(']);
        let (word, rest) = line.split_at(line.find(|letter: char| !letter.is_alphabetic())?);
        let ended = ENDS.into_iter().find_map(|end| rest.trim_start().strip_prefix(end));
        let may_be_bare = is_loose && is_english(word) || condition.is_some();
        Some((says(word)?, ended.or(rest.strip_prefix([' ', ',']).filter(|_| may_be_bare))?))
    };
    before().or_else(|| {
        let (text, word) = line.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
        // "Ne" and "Si" mean no and yes in some languages, but "neon (Ne)" has no label.
        Some((says(word).filter(|_| is_loose && (is_english(word) || word.len() > 2))?, text))
    })
}
