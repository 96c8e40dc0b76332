//! An append-only, hash-chained event log in SQLite. It knows bytes, not games.
//!
//! Events are stored in [`Row`]s, each of which belongs to a named stream and holds the hash of the
//! row before. A [`Transaction`] appends rows, and a [`Query`] reads them and checks their hashes.
//! Any number of processes can share one [`Log`].
//!
//! ```
//! use parlor_store::{Draft, Log, Query};
//!
//! let mut log = Log::in_memory()?;
//! let mut transaction = log.begin()?;
//! let draft = Draft { stream: "greetings".into(), count: 1, events: b"hi".into(), ..Draft::default() };
//! transaction.append(draft, 0)?;
//! transaction.commit()?;
//!
//! let row = log.page(&mut Query::stream("greetings"))?.remove(0)?;
//! assert_eq!(row.events, b"hi");
//! # Ok::<(), parlor_store::Error>(())
//! ```

mod copy;
mod error;
mod file;
mod loader;
mod log;
mod position;
mod query;
mod remains;
mod row;
mod snapshot;
mod tally;
mod transaction;

pub use error::{Damage, Error};
pub use file::{
    connect::FORMAT,
    guard::{open_user_file, refuse_log_file},
    new::NewFile,
    private::replace_private_file,
};
pub use loader::Loader;
pub use log::{Generation, Log};
pub use position::{Seq, Version};
pub use query::Query;
pub use remains::Remains;
pub use row::{Draft, Hash, Head, Row};
pub use snapshot::Snapshot;
pub use transaction::Transaction;
