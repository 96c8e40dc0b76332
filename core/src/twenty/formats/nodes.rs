//! The preorder list of nodes that lies between every form of file and an [`Outline`].

use std::borrow::Cow;

use super::{
    error::{Cause, ParseError},
    guess::{self, Guesses},
    numbers::bracketed,
};
use crate::{
    Text,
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
}

impl<'a> Node<'a> {
    pub fn new(line: usize, kind: Kind, text: &'a str) -> Self {
        Self { line, kind, text }
    }
}

/// Makes one whole tree of `nodes`, or names the line at which they are not one.
pub(super) fn assemble<'a>(nodes: &[Node<'a>], guesses: Guesses) -> Result<Outline, ParseError> {
    let numbered = numbered_kinds(nodes.iter().map(|node| (node.kind, node.text)));
    let text = |node: &Node<'a>| match bracketed(node.text) {
        Some((_, text)) if numbered.contains(&node.kind) => text,
        _ => node.text,
    };
    let mut leaves = nodes.iter().filter(|node| node.kind == Kind::Leaf);
    let are_guesses = match guesses {
        Guesses::Any => true,
        Guesses::AllOrNone => leaves.all(|leaf| guess::thing_in(text(leaf)).is_some()),
    };
    let entry = |node: &Node<'a>| {
        let thing = || guess::thing_in(text(node)).filter(|_| are_guesses).unwrap_or(text(node));
        let entry = match node.kind {
            Kind::Question => Text::new(text(node)).map(Entry::Question),
            Kind::Leaf => Text::new(thing()).map(Entry::Thing),
        };
        entry.map_err(|bad| Cause::from(bad).at(node.line))
    };
    let entries: Vec<_> = nodes.iter().map(entry).collect::<Result<_, _>>()?;
    Outline::try_from(entries).map_err(|unbalanced| match unbalanced {
        Unbalanced::LeftOver(index) => {
            Cause::LeftOver(nodes[index].text.into()).at(nodes[index].line)
        }
        Unbalanced::CutShort => cut_short(nodes),
    })
}

fn cut_short(nodes: &[Node]) -> ParseError {
    let mut lines_owed_a_branch = Vec::new();
    for node in nodes {
        lines_owed_a_branch.pop();
        if node.kind == Kind::Question {
            lines_owed_a_branch.extend([node.line; 2]);
        }
    }
    let cause = lines_owed_a_branch.pop().map_or(Cause::Empty, Cause::CutShort);
    cause.at(nodes.last().map_or(1, |node| node.line))
}

/// The kinds of node whose texts hold numbers such as `(9)`: the questions if all of them do, and
/// then the leaves too if all of those do.
fn numbered_kinds<'a>(nodes: impl Iterator<Item = (Kind, &'a str)> + Clone) -> Vec<Kind> {
    let is_numbered = |&kind: &Kind| {
        let mut texts = nodes.clone().filter(|node| node.0 == kind).peekable();
        texts.peek().is_some() && texts.all(|(_, text)| bracketed(text).is_some())
    };
    [Kind::Question, Kind::Leaf].into_iter().take_while(is_numbered).collect()
}

/// The texts to write so that [`assemble`] with [`Guesses::AllOrNone`] gives `outline` back. Where
/// that would take a guess or a number off the tree's own texts, they get one more to lose.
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
