//! Every reader of trees gives a list of nodes in preorder. This checks that the list is one whole
//! tree, tidies its texts and makes an [`Outline`] of it.

use std::borrow::Cow;

use super::{
    guess::{self, Guesses},
    numbers::bracketed,
};
use crate::{
    FileError, Text,
    file_error::quoted,
    twenty::{Entry, Outline, Unbalanced},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Question,
    Leaf,
}

/// A node as the file has it, its text not yet checked.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub line: usize,
    pub kind: Kind,
    pub text: &'a str,
    /// The answer that leads to it, if its line is labelled `yes:` or `no:`.
    pub label: Option<bool>,
}

impl<'a> Node<'a> {
    pub fn new(line: usize, kind: Kind, text: &'a str) -> Self {
        Self { line, kind, text, label: None }
    }
}

/// Makes one whole tree of `nodes`, or names the line at which they are not one.
pub(super) fn assemble<'a>(
    nodes: &[Node<'a>],
    guesses: Guesses,
    notes: &mut Vec<String>,
) -> Result<Outline, FileError> {
    let numbered = numbered_kinds(nodes.iter().map(|node| (node.kind, node.text)));
    let text = |node: &Node<'a>| match bracketed(node.text) {
        Some((_, text)) if numbered.contains(&node.kind) => text,
        _ => node.text,
    };
    let leaves = || nodes.iter().filter(|node| node.kind == Kind::Leaf);
    let is_guess = |leaf| guess::thing_in(text(leaf)).is_some();
    let are_guesses = match guesses {
        Guesses::Any => leaves().any(is_guess),
        Guesses::AllOrNone => leaves().all(is_guess),
    };
    notes.extend(numbered.first().map(|_| "dropped the numbers in brackets".into()));
    notes.extend(
        are_guesses.then(|| "took the things out of guesses such as \"Is it a cat?\"".into()),
    );
    let entry = |node: &Node<'a>| {
        let thing = || guess::thing_in(text(node)).filter(|_| are_guesses).unwrap_or(text(node));
        let entry = match node.kind {
            Kind::Question => Text::new(text(node)).map(Entry::Question),
            Kind::Leaf => Text::new(thing()).map(Entry::Thing),
        };
        entry.map_err(|bad| FileError::at(node.line, bad))
    };
    let entries: Vec<_> = nodes.iter().map(entry).collect::<Result<_, _>>()?;
    Outline::try_from(entries).map_err(|unbalanced| match unbalanced {
        Unbalanced::LeftOver(index) => left_over(nodes[index].text, nodes[index].line),
        Unbalanced::CutShort => cut_short(nodes),
    })
}

pub(super) fn left_over(text: &str, line: usize) -> FileError {
    FileError::at(line, format!("the tree is complete, but {} is left over", quoted(text)))
}

fn cut_short(nodes: &[Node]) -> FileError {
    let mut lines_owed_a_branch = Vec::new();
    for node in nodes {
        lines_owed_a_branch.pop();
        if node.kind == Kind::Question {
            lines_owed_a_branch.extend([node.line; 2]);
        }
    }
    let question = lines_owed_a_branch.pop().unwrap_or(1);
    let cause = format!("the file is cut short: the question on line {question} lacks a branch");
    FileError::at(nodes.last().map_or(1, |node| node.line), cause)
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
        Entry::Thing(thing) => guess::thing_in(thing).is_some(),
    });
    let nodes = Vec::from_iter(outline.entries().iter().map(|entry| match entry {
        Entry::Question(question) => (Kind::Question, Cow::from(question.as_str())),
        Entry::Thing(thing) if read_as_guesses => (Kind::Leaf, guess::as_guess(thing).into()),
        Entry::Thing(thing) => (Kind::Leaf, thing.as_str().into()),
    }));
    let numbered = numbered_kinds(nodes.iter().map(|(kind, text)| (*kind, &**text)));
    nodes.into_iter().enumerate().map(move |(index, (kind, text))| {
        (kind, if numbered.contains(&kind) { format!("({index}) {text}").into() } else { text })
    })
}
