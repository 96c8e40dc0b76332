//! A named tree: what it knows, how it changes, and what can be asked of it.

mod commands;
mod events;
mod evidence;
mod lookup;
mod nodes;
mod queries;
mod renumber;
mod rewordings;
mod shipped;
mod state;
mod stats;
mod story;

pub use commands::{Import, New, Rebalance, Remove, Reword, Source};
pub use events::{Lesson, Origin, Testimony, TreeEvent};
pub use nodes::NodeId;
pub use queries::{Export, Find, List, NodeInfo, Shape, Show, TreeSummary};
pub use stats::{Contradiction, Duplicate, Growth, Stats, TreeStats};
pub use story::{Blame, BlameLine, Diff, Difference, History, HistoryEntry};

pub(crate) use evidence::Evidence;
pub(super) use evidence::{Spellings, recall};
pub(super) use lookup::load;
pub(super) use nodes::{Nodes, Slot};
pub(crate) use renumber::Renumbering;
pub(super) use shipped::DEFAULT_TREE;
pub(crate) use state::Tree;
