//! Core's commands by name, as JSON. It does no I/O, so any front end can serve it.
//!
//! Each command declares a [`Need`], and the front end says whether its caller has that right.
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

mod message;
mod named;
mod request;
mod schema;
mod serve;

pub use message::Message;
pub use named::{Named, Need, named};
pub use request::{Fault, Request, VERSION};
pub use schema::schema;
pub use serve::{Subscribe, Subscribed, Unsubscribed, commands, serve};
