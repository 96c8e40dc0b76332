//! Twenty Questions.

pub mod formats;
pub mod picture;

mod answer;
mod deck;
mod grow;
mod guesser;
mod knowledge;
mod outline;
mod packed;
mod round;
#[cfg(test)]
mod samples;
mod table;
mod tally;
mod tree;
mod winner;
mod wording;

pub use answer::Answer;
pub use outline::{Entry, Outline, Unbalanced};
pub use packed::PackedTables;
pub use round::{
    CLOSING, Candidate, LastTree, Leave, Mode, OPENING, Prompt, Reply, RoundEvent, RoundResult,
    Start, Step,
};
pub use table::{Table, TableRow};
pub use tree::{
    Blame, BlameLine, Contradiction, Diff, Difference, Duplicate, Export, Find, Growth, History,
    HistoryEntry, Import, Lesson, List, New, NodeId, NodeInfo, Origin, Rebalance, Remove, Reword,
    Shape, Show, Source, Stats, Testimony, TreeEvent, TreeStats, TreeSummary,
};
pub use winner::{MAX_TURNS, Winner};

pub(crate) use round::Round;
pub(crate) use tree::{Evidence, Renumbering, Tree};

use grow::grow;
use guesser::{Guesser, Move, Turn};
use knowledge::{Knowledge, TooManyCells};
use tally::Tally;
