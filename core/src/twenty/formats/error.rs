//! Why a file is refused, in words that say what to mend.

use std::fmt;

use super::{
    format::Format,
    limits::{MAX_FILE_BYTES, MAX_JSON_DEPTH, MAX_LINES, MAX_NESTING, MAX_VALUES},
};
use crate::BadText;

/// Where and why a file was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    line: usize,
    cause: Cause,
}

/// The option that would settle what a file leaves in doubt. The message of such an error ends by
/// asking for it, so a front end can go on with "with" and its own name for the option.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remedy {
    /// [`ReadOptions::format`](super::ReadOptions::format).
    NameFormat,
    /// [`ReadOptions::yes`](super::ReadOptions::yes).
    NameYesSide,
}

impl ParseError {
    /// The option with which the same file might be read.
    pub fn remedy(&self) -> Option<Remedy> {
        match self.cause {
            Cause::Unrecognised(_) | Cause::Numbered | Cause::StrayNull => Some(Remedy::NameFormat),
            Cause::WhichSide => Some(Remedy::NameYesSide),
            _ => None,
        }
    }
}

/// Why a tree cannot be written.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    /// The form is only read, or holds tables.
    #[error("a tree cannot be written as {0}; use qa, qa-line or json")]
    NotForTrees(Format),
    /// The tree is deeper than other programs' JSON readers can follow.
    #[error("JSON holds a tree at most {} questions deep; use qa", MAX_JSON_DEPTH)]
    TooDeep,
    /// The table could not be read back.
    #[error("its table would pass the limit of {0} {1}; use qa")]
    TableTooLarge(usize, &'static str),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("the file has more than the limit of {} lines", MAX_LINES)]
    TooManyLines,
    #[error(transparent)]
    Text(#[from] BadText),

    #[error("{0} starts no known form of tree or table; if it should, name the form")]
    Unrecognised(Excerpt),
    #[error("XML is not read; save the tree as qa or json")]
    Xml,
    #[error(
        "the nodes are numbered, so the order of the lines may not be the shape of the tree; if it is, name the form"
    )]
    Numbered,
    #[error("this is a table, where a tree is needed")]
    TableForTree,

    #[error("the file is cut short: the question on line {0} lacks a branch")]
    CutShort(usize),
    #[error("the file is cut short: {0} must follow")]
    EndsBefore(&'static str),
    #[error("the file seems cut short: it ends with the question {0}")]
    EndsInQuestion(Excerpt),
    #[error("the tree is complete, but {0} is left over")]
    LeftOver(Excerpt),
    #[error("expected {0}, found {1}")]
    Expected(&'static str, Excerpt),
    #[error("the indentation does not give the question on line {0} exactly two branches")]
    Misaligned(usize),
    #[error("the labels on this question's branches are not one yes and one no")]
    UnclearLabels,
    #[error("a question needs both a yes and a no branch")]
    MissingBranch,
    #[error(
        "this null marker is not one of a pair after a thing; if it is a thing's name, name the form"
    )]
    StrayNull,

    #[error("this is not YAML that can be read: {0}")]
    Yaml(String),
    #[error("the file is nested deeper than the limit of {} levels", MAX_NESTING)]
    TooDeep,
    #[error("the file has more than the limit of {} values", MAX_VALUES)]
    TooManyValues,
    #[error("with its repeated parts written out, the file would pass the limit of {} MB", MAX_FILE_BYTES >> 20)]
    TooManyAliases,
    #[error("there is no tree here with branches called yes and no, and no one list of things")]
    NoTree,
    #[error("a second tree starts here; save each in a file of its own")]
    SecondTree,
    #[error(
        "programs differ on whether yes is the left (first) branch or the right one; say which"
    )]
    WhichSide,
    #[error(
        "the key {0} does not say which answer leads to it; call the branches \"yes\" and \"no\""
    )]
    UnknownBranch(Excerpt),
    #[error("a question has more branches than one for yes and one for no")]
    TooManyBranches,
    #[error("the key {0} gives the node a second text")]
    Repeated(Excerpt),
    #[error("a branch leads to a list, where one thing or one question is needed")]
    SeveralThings,
    #[error("the node has no \"question\" or \"thing\"")]
    NoText,
    #[error("the node's text may be under {0} or {1}; call its key \"question\" or \"thing\"")]
    WhichText(Excerpt, Excerpt),
    #[error("this node has the id of an earlier one")]
    RepeatedId,
    #[error("a branch leads to {0}, and no node has that id")]
    NoSuchNode(Excerpt),
    #[error("two branches lead to the same question, so this is no tree")]
    ReachedTwice,
    #[error("no branch leads from the first question to this node")]
    Unreached,

    #[error("a table starts with a row of questions, separated by commas, semicolons or tabs")]
    NoHeadings,
    #[error("each row is one answer; a table has a row per thing and a column per question")]
    RowPerAnswer,
    #[error("no column holds answers, such as yes and no, or a few categories")]
    NoAnswers,
    #[error(
        "among so many zeros, -1 may mean no or unknown; write 0 for no and leave unknown empty"
    )]
    UnclearMinus,
    #[error("beside another way to say yes, x may mean yes or no; write yes or no")]
    UnclearCross,
    #[error("the table has no rows below its questions")]
    NoRows,
    #[error("the row has answers, but no thing in column {0}")]
    NoThing(usize),
    #[error("column {0} holds {1}, but has no question above it")]
    NoQuestion(usize, Excerpt),
    #[error("the row is cut short: it has {found} of {wanted} cells")]
    ShortRow { found: usize, wanted: usize },
    #[error("{cell} under {question} is not an answer; write yes or no, 1 or 0, or leave it empty")]
    NotAnAnswer { cell: Excerpt, question: Excerpt },
    #[error("the table has more than the limit of {0} {1}")]
    TableTooLarge(usize, &'static str),
}

impl Cause {
    pub fn at(self, line: usize) -> ParseError {
        ParseError { line, cause: self }
    }
}

/// The start of some text from the file, shown in quotes with control characters escaped.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Excerpt(String);

impl From<&str> for Excerpt {
    fn from(text: &str) -> Self {
        const MAX_CHARS: usize = 40;
        match text.char_indices().nth(MAX_CHARS) {
            Some((end, _)) => Self(format!("{}…", &text[..end])),
            None => Self(text.to_owned()),
        }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}
