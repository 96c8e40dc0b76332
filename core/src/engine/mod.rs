//! The command channel, and the thread that owns the log. It knows streams and states, not games.

mod bookends;
mod cache;
mod event;
mod handle;
mod ledger;
mod replica;
mod rows;
mod state;
mod view;
mod worker;
mod writer;

pub use event::Opening;
pub use handle::{Command, Follower, Handle};
pub use ledger::Reversal;
pub use rows::Listing;
pub use worker::{Clock, default_log_path};
pub use writer::Changed;

pub(crate) use bookends::Bookends;
pub(crate) use event::{Event, Mark, Words, decode, draft, stream_of, summary};
pub(crate) use ledger::{Ledger, Undoable};
pub(crate) use replica::Replica;
pub(crate) use rows::Rows;
pub(crate) use state::{Stamp, State, Violation, ensure};
pub(crate) use view::View;
pub(crate) use writer::Writer;
