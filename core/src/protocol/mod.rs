//! Core's commands by name, as JSON. It does no I/O, so any front end can serve it.
//!
//! A [`Request`] is parsed once, into a [`Call`]. Before it runs, a call tells the right that it
//! [needs](Need) and what it [costs](Cost), so that a server can refuse it or make it wait. Each
//! command declares both where it is given its name, with [`named`]. A [`Guest`] is a caller with
//! few rights, and all that guests may do or see is decided there.
//!
//! [`serve`] takes all these steps at once:
//!
//! ```
//! use parlor_core::{Clock, Handle, protocol::{self, Need, Request}};
//!
//! let engine = Handle::in_memory(Clock::System)?;
//! let request = Request::parse(br#"{"command":"twenty.new","args":{"tree":"t","thing":"owl"}}"#);
//! let reply = protocol::serve(&engine, &request.unwrap(), |need| need == Need::Read);
//! assert_eq!(reply.unwrap_err().code, "forbidden");
//! # Ok::<(), parlor_core::Error>(())
//! ```

mod account;
mod call;
mod guest;
pub(crate) mod guest_games;
pub(crate) mod guest_trees;
pub(crate) mod guest_undo;
mod message;
mod named;
mod request;
mod schema;
mod serve;
mod terms;

pub use account::Usage;
pub use call::{Audience, Call};
pub use guest::{Belongings, Guest, Visit};
pub use guest_games::ensure_short;
pub use message::Message;
pub use named::{Declaration, Named, named};
pub use request::{Fault, Request, VERSION};
pub use schema::schema;
pub use serve::{Subscribe, Subscribed, Unsubscribed, commands, prepare, serve};
pub use terms::{Cost, Need};
