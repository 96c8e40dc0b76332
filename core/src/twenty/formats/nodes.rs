//! The preorder list of nodes that lies between every form of file and an [`Outline`].

use std::borrow::Cow;

use super::{
    error::{Cause, ParseError},
    guess::{self, Guesses},
};
use crate::{
    Text,
    twenty::{Entry, Outline, Unbalanced},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Question,
    Leaf,
}

/// A node as the file has it, its text not yet checked.
pub(super) struct Node<'a> {
    pub line: usize,
    pub kind: Kind,
    pub text: Cow<'a, str>,
}

impl<'a> Node<'a> {
    pub fn new(line: usize, kind: Kind, text: impl Into<Cow<'a, str>>) -> Self {
        Self { line, kind, text: text.into() }
    }
}

/// Makes one whole tree of `nodes`, or names the line at which they are not one.
pub(super) fn assemble(nodes: &[Node], guesses: Guesses) -> Result<Outline, ParseError> {
    let mut leaves = nodes.iter().filter(|node| node.kind == Kind::Leaf);
    let unwrap = match guesses {
        Guesses::Any => true,
        Guesses::AllOrNone => leaves.all(|leaf| guess::thing_in(&leaf.text).is_some()),
    };
    let entry = |node: &Node| {
        let thing = || guess::thing_in(&node.text).filter(|_| unwrap).unwrap_or(&node.text);
        let entry = match node.kind {
            Kind::Question => Text::new(&node.text).map(Entry::Question),
            Kind::Leaf => Text::new(thing()).map(Entry::Thing),
        };
        entry.map_err(|bad| Cause::from(bad).at(node.line))
    };
    let entries: Vec<_> = nodes.iter().map(entry).collect::<Result<_, _>>()?;
    Outline::try_from(entries).map_err(|unbalanced| match unbalanced {
        Unbalanced::LeftOver(index) => {
            Cause::LeftOver((*nodes[index].text).into()).at(nodes[index].line)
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

/// The texts to write so that [`assemble`] with [`Guesses::AllOrNone`] gives `outline` back.
pub(super) fn take_apart(outline: &Outline) -> impl Iterator<Item = (Kind, Cow<'_, str>)> {
    let wrap = outline.entries().iter().all(|entry| match entry {
        Entry::Question(_) => true,
        Entry::Thing(thing) => guess::thing_in(thing).is_some(),
    });
    outline.entries().iter().map(move |entry| match entry {
        Entry::Question(question) => (Kind::Question, question.as_str().into()),
        Entry::Thing(thing) if wrap => (Kind::Leaf, guess::around(thing).into()),
        Entry::Thing(thing) => (Kind::Leaf, thing.as_str().into()),
    })
}
