//! All that is known of a tree's things, from its tables, paths, lessons and rounds.
//!
//! [`Evidence`] is a second state of the tree's stream. It keeps every *vote*, which is one yes or
//! no on one question about one thing, and notes which changes are in force. Which votes count, and
//! under which wording, is worked out only when they are recalled. So the same changes in force
//! always give the same knowledge, however often they were undone and redone on the way.

mod recall;
mod recent;
mod rewordings;
mod shares;
mod standing;
mod state;

pub(crate) use recall::{Spellings, recall};
pub(crate) use recent::RecentRounds;
pub use shares::{Share, Testimony, Vote};
pub(crate) use shares::{Texts, VotesByCell};
pub(crate) use standing::Standing;
pub use state::Evidence;
