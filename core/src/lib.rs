//! The rules and the engine of parlor: Twenty Questions, Snake and a language identifier on one
//! event log.
//!
//! A front end sends commands to the engine, which owns the log, through a [`Handle`]. Each
//! [`Command`] is a plain struct in its game's module, with a reply of its own type. [`engine`]
//! explains the event sourcing beneath them, [`Game`] is what a game implements, and [`protocol`]
//! serves the commands by name.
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

pub mod engine;
pub mod frontend;
pub mod history;
pub mod input;
pub mod protocol;
pub mod room;
pub mod spreadsheet;
pub mod testkit;

mod catalog;
mod document;
mod error;
mod file_error;
mod game;
mod search_key;
mod stream;
mod text;

pub mod lang;
pub mod snake;
pub mod twenty;

#[cfg(test)]
mod nim;

catalog::games! {
    Twenty "twenty" plays Round(crate::twenty::Round) teaches Tree "tree/" (crate::twenty::Tree);
    Snake "snake" plays Snake(crate::snake::SnakeState);
    Lang "lang" plays Sitting(crate::lang::Sitting) teaches Language "language/" (crate::lang::Language);
    Ask "ask" plays Asking(crate::twenty::ask::Asking);
    #[cfg(test)] Nim "nim" plays Nim(crate::nim::Nim);
}

pub use engine::{Changed, Clock, Command, Follower, Handle, Listing, Opening, default_log_path};
pub use error::{Error, Result};
pub use file_error::{Choice, FileError};
pub use game::{Ending, Game, Renumber, Subject};
pub use history::{Retraction, Reversal};
pub use parlor_store::{Hash, Head, Seq, Version, replace_private_file};
pub use search_key::SearchKey;
pub use spreadsheet::csv_cell;
pub use stream::{GameId, Name};
pub use text::{BadText, Text, counted, fold_case};
