//! What goes over the pipe.

use parlor_core::{Name, Seq, history::Entry};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// Raised only by a change that would break a client.
pub(crate) const PROTOCOL: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request<'a> {
    /// Echoed in the reply.
    #[serde(rename = "id")]
    _id: Option<&'a RawValue>,
    pub command: String,
    #[serde(borrow)]
    pub args: Option<&'a RawValue>,
    pub protocol: Option<u32>,
    pub player: Option<Name>,
    pub at: Option<Seq>,
}

/// The id of a request, which may be wrong in every other way.
#[derive(Deserialize)]
pub(crate) struct Identified<'a> {
    #[serde(borrow)]
    pub id: Option<&'a RawValue>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Message<'a> {
    Reply { id: Option<&'a RawValue>, ok: Box<RawValue> },
    Failure { id: Option<&'a RawValue>, error: Fault },
    Event { event: Entry },
}

#[derive(Debug, Serialize)]
pub(crate) struct Fault {
    pub code: &'static str,
    pub message: String,
}

impl Fault {
    pub(crate) fn bad_request(cause: impl ToString) -> Self {
        Self { code: "bad_request", message: cause.to_string() }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(cause: serde_json::Error) -> Self {
        Self::bad_request(cause)
    }
}

impl From<parlor_core::Error> for Fault {
    fn from(error: parlor_core::Error) -> Self {
        Self { code: error.code(), message: error.to_string() }
    }
}
