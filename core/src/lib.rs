//! The rules and the engine of parlor: Twenty Questions, Snake and a language identifier on one
//! event log.
//!
//! A [`Handle`] leads to the thread that owns the log. Each [`Command`] is a plain struct in its
//! game's module, with a reply of its own type.
//!
//! ```
//! use parlor_core::{Clock, Handle, twenty};
//!
//! let engine = Handle::in_memory(Clock::System)?;
//! let step = engine.call(twenty::Start { tree: Some("starter".parse()?), ..Default::default() })?;
//! let step = engine.call(twenty::Reply { game: step.game, text: "yes".into() })?;
//! assert_eq!(step.prompt.unwrap().text(), "Is it a mammal?");
//! # Ok::<(), parlor_core::Error>(())
//! ```

pub mod frontend;
pub mod history;
pub mod input;
pub mod lang;
pub mod snake;
pub mod spreadsheet;
pub mod testkit;
pub mod twenty;

mod engine;
mod error;
mod stream;
mod text;

pub use engine::{
    Changed, Clock, Command, Follower, Handle, Listing, Opening, Reversal, default_log_path,
};
pub use error::{Error, Result};
pub use parlor_store::{Hash, Head, Seq};
pub use spreadsheet::csv_cell;
pub use stream::{GameId, GameKind, Name, Stream};
pub use text::{BadText, Text, counted};
