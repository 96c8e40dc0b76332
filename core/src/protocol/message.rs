//! What a client receives: the reply to a request, a failure, or an event that it subscribed to.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;

use super::Fault;
use crate::history::Entry;

/// One message to a client.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Message<'a> {
    /// A request succeeded.
    Reply {
        /// The request's id.
        id: Option<&'a RawValue>,
        /// The command's reply.
        ok: Box<RawValue>,
    },
    /// A request failed, or a subscription ended.
    Failure {
        /// The request's id.
        id: Option<&'a RawValue>,
        /// What went wrong.
        error: Fault,
    },
    /// Something happened that the client subscribed to.
    Event {
        /// The event.
        event: Box<Entry>,
    },
}

impl<'a> Message<'a> {
    /// The answer to the request with this id.
    pub fn answer(id: Option<&'a RawValue>, outcome: Result<Box<RawValue>, Fault>) -> Self {
        match outcome {
            Ok(ok) => Self::Reply { id, ok },
            Err(error) => Self::Failure { id, error },
        }
    }
}
