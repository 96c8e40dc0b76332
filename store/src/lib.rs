//! An append-only, hash-chained event log in SQLite. It knows bytes, not games.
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

mod connect;
mod copy;
mod error;
mod loader;
mod log;
mod new_file;
mod position;
mod query;
mod remains;
mod row;
mod snapshot;
mod tally;
mod transaction;

pub use connect::FORMAT;
pub use error::{Damage, Error};
pub use loader::Loader;
pub use log::Log;
pub use new_file::NewFile;
pub use position::{Seq, Version};
pub use query::Query;
pub use remains::Remains;
pub use row::{Draft, Hash, Head, Row};
pub use snapshot::Snapshot;
pub use transaction::Transaction;
