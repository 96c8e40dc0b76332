//! A named tree: what it knows, how it changes, and what can be asked of it.

mod commands;
mod edit;
mod events;
mod evidence;
mod lookup;
mod misfiling;
mod names;
mod nodes;
mod obstacles;
mod queries;
mod rebuild;
mod recall;
mod renumber;
mod rewordings;
mod search;
mod shipped;
mod state;
mod stats;
mod story;
mod subject;
mod surgery;
mod teachers;
mod typos;
mod votes;

pub use commands::{Describe, Import, New, Remove, Reword, Source};
pub use events::{Cleanup, Lesson, Merger, Origin, TreeEvent};
pub use names::{Suggest, ThingNames, Things};
pub use nodes::NodeId;
pub use queries::{Export, List, NodeInfo, Shape, Show, TreeSummary};
pub use rebuild::{Fact, Lack, Merge, Merging, Other, Reach, Rebalance, Rebalanced};
pub use search::{Find, Found, SearchKey};
pub use stats::{Contradiction, Duplicate, Stats, TreeStats};
pub use story::{Blame, BlameLine, Changes, Diff, Difference, History, HistoryEntry};
pub use surgery::{Graft, Piece, Surgery};
pub use teachers::{Teacher, Teachers};
pub use votes::{Share, Testimony, Vote};

pub use evidence::Evidence;
pub(super) use lookup::{expect_planted, load};
pub(super) use nodes::Nodes;
use nodes::Slot;
pub(super) use recall::Spellings;
use recall::recall;
pub(super) use shipped::DEFAULT_TREE;
pub use state::{Growth, Tree};
