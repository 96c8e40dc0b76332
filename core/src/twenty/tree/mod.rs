//! A named tree: what it knows, how it changes, and what can be asked of it.

mod commands;
mod events;
mod evidence;
mod lookup;
mod names;
mod nodes;
mod queries;
mod renumber;
mod rewordings;
mod shipped;
mod state;
mod stats;
mod story;
mod subject;

pub use commands::{Describe, Import, New, Rebalance, Remove, Reword, Source};
pub use events::{Lesson, Origin, Testimony, TreeEvent};
pub use names::{Suggest, ThingNames, Things};
pub use nodes::NodeId;
pub use queries::{Export, Find, List, NodeInfo, Shape, Show, TreeSummary};
pub use stats::{Contradiction, Duplicate, Growth, Stats, TreeStats};
pub use story::{Blame, BlameLine, Diff, Difference, History, HistoryEntry};

pub use evidence::Evidence;
pub(super) use evidence::{Spellings, recall};
pub(super) use lookup::load;
pub(super) use nodes::Nodes;
use nodes::Slot;
pub(super) use shipped::DEFAULT_TREE;
pub use state::Tree;
