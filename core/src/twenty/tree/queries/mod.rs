//! The commands that only read a tree: its shape, its names, its figures and how it came to be.

mod blame;
mod diff;
mod history;
mod names;
mod search;
mod shape;
mod stats;
mod teachers;

pub use blame::{Blame, BlameLine};
pub(super) use diff::differences;
pub use diff::{Diff, Difference};
pub use history::{Changes, History, HistoryEntry};
pub use names::{Suggest, ThingNames, Things};
pub use search::{Find, Found};
pub use shape::{Export, List, NodeInfo, Shape, Show, TreeSummary};
pub use stats::{Contradiction, Duplicate, Stats, TreeStats};
pub(super) use teachers::Contributions;
pub use teachers::{Teacher, Teachers};
