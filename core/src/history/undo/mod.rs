//! Taking changes back, and bringing them back. Each is one more event, and nothing is rewritten.
//!
//! A command goes through three stages:
//!
//! 1. `selection` or `retract` works out which changes the person means, as a [`Request`] to each
//!    tree or language.
//! 2. The tree or the language plans the events that meet the request. See [`Undoable`].
//! 3. `commands` writes those events, or describes them in a dry run.
//!
//! Each tree and language keeps a [`Ledger`], which says which of its changes are in force.

mod action;
mod commands;
mod ledger;
mod reader;
mod reissue;
mod request;
mod retract;
mod selection;
mod stacks;

pub(crate) use action::in_the_way;
pub(super) use action::rows as change_rows;
pub use commands::{Redo, Reversed, Undo};
pub(crate) use ledger::{Entry as LedgerEntry, Ledger};
pub(crate) use reader::Reader;
pub(crate) use reissue::reissue;
pub use request::{Direction, Retraction, Reversal};
pub(crate) use request::{Planned, Request, Undoable};
