//! Every reader of trees gives a list of nodes in preorder. This checks that the list is one whole
//! tree, puts each yes branch first, tidies the texts and makes an [`Outline`] of it.

use std::borrow::Cow;

use super::{format::Format, options::Side, words::thing_guessed};
use crate::{
    FileError, Text,
    file_error::quoted,
    twenty::{Entry, Outline},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Question,
    Leaf,
}

/// What a file calls a branch.
#[derive(Clone, Copy)]
pub enum Branch {
    Answer(bool),
    /// Programs differ on which side is yes, so the user must say.
    Side(Side),
}

/// A node as the file has it, its text not yet checked.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub line: usize,
    pub kind: Kind,
    pub text: &'a str,
    /// The branch that leads to it, if the file names that.
    pub label: Option<Branch>,
}

impl<'a> Node<'a> {
    pub fn new(line: usize, kind: Kind, text: &'a str) -> Self {
        Self { line, kind, text, label: None }
    }
}

/// Makes one whole tree of `nodes`, or names the line at which they are not one.
pub(super) fn assemble<'a>(
    nodes: &[Node<'a>],
    format: Format,
    yes: Option<Side>,
    notes: &mut Vec<String>,
) -> Result<Outline, FileError> {
    let nodes = yes_first(nodes, yes)?;
    let numbered = numbered_kinds(nodes.iter().map(|node| (node.kind, node.text)));
    let text = |node: &Node<'a>| match bracketed(node.text) {
        Some((_, text)) if numbered.contains(&node.kind) => text,
        _ => node.text,
    };
    let mut leaves = nodes.iter().filter(|node| node.kind == Kind::Leaf);
    let is_guess = |leaf| thing_guessed(text(leaf)).is_some();
    // An export must be able to hold one thing that is named "Is it a cat".
    let is_exported = Format::WRITABLE.contains(&format);
    let are_guesses = if is_exported { leaves.all(is_guess) } else { leaves.any(is_guess) };
    notes.extend(numbered.first().map(|_| "dropped the numbers in brackets".into()));
    notes.extend(
        are_guesses.then(|| "took the things out of guesses such as \"Is it a cat?\"".into()),
    );
    let entry = |node: &Node<'a>| {
        let thing = || thing_guessed(text(node)).filter(|_| are_guesses).unwrap_or(text(node));
        let entry = match node.kind {
            Kind::Question => Text::new(text(node)).map(Entry::Question),
            Kind::Leaf => Text::new(thing()).map(Entry::Thing),
        };
        entry.map_err(|bad| FileError::at(node.line, bad))
    };
    let entries: Vec<_> = nodes.iter().map(entry).collect::<Result<_, _>>()?;
    Ok(Outline::try_from(entries).expect("the nodes are one whole tree"))
}

/// The nodes with each yes branch before its no branch. Labels decide, and `yes` where they do not.
fn yes_first<'a>(nodes: &[Node<'a>], yes: Option<Side>) -> Result<Vec<Node<'a>>, FileError> {
    let second_branch = second_branches(nodes)?;
    let mut ordered = Vec::new();
    let mut pending = vec![0];
    while let Some(at) = pending.pop() {
        ordered.push(nodes[at]);
        let refuse = |cause| FileError::at(nodes[at].line, cause);
        let is_yes = |branch: usize, place| match (nodes[branch].label, yes) {
            (None, _) => Ok(place == yes.unwrap_or(Side::Left)),
            (Some(Branch::Answer(says)), _) => Ok(says),
            (Some(Branch::Side(side)), Some(yes)) => Ok(side == yes),
            (Some(Branch::Side(_)), None) => Err(refuse("programs differ on which branch is yes")
                .or("yes", "left", "Left, or first, means yes")
                .or("yes", "right", "Right, or second, means yes")),
        };
        let Some(second) = second_branch[at] else { continue };
        pending.extend(match (is_yes(at + 1, Side::Left)?, is_yes(second, Side::Right)?) {
            (true, false) => [second, at + 1],
            (false, true) => [at + 1, second],
            _ => return Err(refuse("this question's branches are not one yes and one no")),
        });
    }
    Ok(ordered)
}

/// For each question, the index at which its second branch starts. The first follows it directly.
fn second_branches(nodes: &[Node]) -> Result<Vec<Option<usize>>, FileError> {
    let mut second_branch = vec![None; nodes.len()];
    // A question is listed once for each branch that it still lacks.
    let mut lacking = Vec::<usize>::new();
    for (at, node) in nodes.iter().enumerate() {
        if at > 0 {
            second_branch[lacking.pop().ok_or_else(|| left_over(node))?] = Some(at);
        }
        if node.kind == Kind::Question {
            lacking.extend([at; 2]);
        }
    }
    let Some(line) = lacking.pop().map(|at| nodes[at].line) else { return Ok(second_branch) };
    let cause = format!("the file is cut short: the question on line {line} lacks a branch");
    Err(FileError::at(nodes[nodes.len() - 1].line, cause))
}

fn left_over(node: &Node) -> FileError {
    FileError::at(
        node.line,
        format!("the tree is complete, but {} is left over", quoted(node.text)),
    )
}

/// Splits `(9) text`, `[9]text` or `text (9)` into the number and the text.
pub(super) fn bracketed(node: &str) -> Option<(u64, &str)> {
    let before = node.strip_prefix(['(', '[']).and_then(|rest| rest.split_once([')', ']']));
    let after = node.strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '[']));
    let splits = before.into_iter().chain(after.map(|(text, digits)| (digits, text)));
    let mut with_text = splits.filter(|(_, text)| !text.is_empty());
    with_text.find_map(|(digits, text)| Some((digits.trim().parse().ok()?, text.trim())))
}

/// The kinds of node that lose a number such as `(9)`. Questions do if every question has one.
/// Leaves do if every node has one, so that "Dune (1965)" is left alone.
fn numbered_kinds<'a>(nodes: impl Iterator<Item = (Kind, &'a str)> + Clone) -> Vec<Kind> {
    let is_numbered = |&kind: &Kind| {
        let mut texts = nodes.clone().filter(|node| node.0 == kind).peekable();
        texts.peek().is_some() && texts.all(|(_, text)| bracketed(text).is_some())
    };
    [Kind::Question, Kind::Leaf].into_iter().take_while(is_numbered).collect()
}

/// The texts to write so that [`assemble`] gives `outline` back. If every real text looks numbered
/// or like a guess, reading would strip it, so it is written with an extra number or "Is it …?".
pub(super) fn texts_to_write(outline: &Outline) -> impl Iterator<Item = (Kind, Cow<'_, str>)> {
    let read_as_guesses = outline.entries().iter().all(|entry| match entry {
        Entry::Question(_) => true,
        Entry::Thing(thing) => thing_guessed(thing).is_some(),
    });
    let nodes = Vec::from_iter(outline.entries().iter().map(|entry| match entry {
        Entry::Question(question) => (Kind::Question, Cow::from(question.as_str())),
        Entry::Thing(thing) if read_as_guesses => (Kind::Leaf, format!("Is it {thing}?").into()),
        Entry::Thing(thing) => (Kind::Leaf, thing.as_str().into()),
    }));
    let numbered = numbered_kinds(nodes.iter().map(|(kind, text)| (*kind, &**text)));
    nodes.into_iter().enumerate().map(move |(index, (kind, text))| {
        (kind, if numbered.contains(&kind) { format!("({index}) {text}").into() } else { text })
    })
}
