//! Twenty Questions: parlor guesses what the player is thinking of, and learns when it fails.
//!
//! - `round` is the conversation of one game, from the first question to the lesson.
//! - [`ask`] is the game the other way round, in which parlor keeps the secret.
//! - `tree` is what outlasts the rounds: a decision tree, its evidence, and the changes to both.
//! - `guesser` chooses the moves of a forgiving round, and `grow` builds a tree. Both work from
//!   `knowledge`, which is the evidence counted as votes.
//! - `names` finds the things that a typed name may mean.
//! - `deck` is the table of things that ships with parlor, and `sense` says which of its questions
//!   suit which things.
//! - [`formats`] reads and writes files of trees and tables, and [`picture`] draws trees.

pub mod ask;
pub mod formats;
pub mod picture;

mod answer;
mod deck;
mod game;
mod grow;
mod guesser;
mod knowledge;
mod names;
mod outline;
mod packed;
mod round;
#[cfg(test)]
mod samples;
mod sense;
mod source_file;
mod table;
mod tree;
mod votes;
mod winner;
mod wording;

pub use answer::Answer;
pub use outline::{Entry, Outline, Unbalanced};
pub use packed::PackedTables;
pub use round::{
    Candidate, Choice, Excerpt, ExcerptNode, Exchange, Explain, Explained, Mode, Moment, Odds,
    Prompt, Reply, ReplyToStep, Resume, Round, RoundEvent, RoundResult, Said, Settings, Split,
    Start, Step, Suspect, UsualSettings, farewell, opening,
};
pub use source_file::{ReadFile, SourceFile, read_source};
pub use table::{Table, TableRow};
pub use tree::{
    Blame, BlameLine, Changes, Cleanup, Contradiction, Describe, Diff, Difference, Duplicate,
    Evidence, Export, Fact, Find, Found, Graft, Growth, History, HistoryEntry, Import, Lack,
    Lesson, List, Merge, Merger, Merging, New, NodeId, NodeInfo, Objection, Origin, Other, Piece,
    Reach, Rebalance, Rebalanced, Remove, Revert, Reword, Shape, Share, Show, Source, Stats,
    Suggest, Surgery, Teacher, Teachers, Testimony, ThingNames, Things, Tree, TreeEvent, TreeStats,
    TreeSummary, Upgrade, Vote,
};
pub use winner::{MAX_TURNS, Winner};

pub(crate) use round::{TreeWrite, refit_time};
pub(crate) use tree::{DEFAULT_TREE, Withdrawal, tree_if_known};

use grow::grow;
use guesser::{Guesser, Move, Turn};
use knowledge::{Knowledge, TooManyCells};
use votes::Votes;
