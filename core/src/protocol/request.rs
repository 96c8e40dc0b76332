//! What a client sends: a command's name with its arguments. A request that fails gets a [`Fault`].

use parlor_store::Seq;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, value::RawValue};

use crate::{Error, Handle, Name};

/// The version of the protocol. It is raised only by a change that would break a client.
pub const VERSION: u32 = 1;

/// One request.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Request<'a> {
    /// Any value, which comes back in the reply.
    #[serde(borrow)]
    pub id: Option<&'a RawValue>,
    /// The command's name.
    pub command: String,
    /// Its arguments, as an object.
    #[serde(borrow)]
    pub args: Option<&'a RawValue>,
    /// The version that the client was written for.
    pub protocol: Option<u32>,
    /// A name to record with the game or the change that the command starts.
    pub player: Option<Name>,
    /// Read the world as it stood just after this event.
    pub at: Option<Seq>,
}

impl<'a> Request<'a> {
    /// Reads a request, and refuses one for another version of the protocol.
    pub fn parse(json: &'a [u8]) -> Result<Self, Fault> {
        let request: Self = serde_json::from_slice(json)?;
        if request.protocol.is_some_and(|wanted| wanted != VERSION) {
            let message = format!("this parlor speaks protocol {VERSION}");
            return Err(Fault { code: "unsupported_protocol", message });
        }
        Ok(request)
    }

    /// Finds the id of a request that cannot be parsed, so that its error can still carry the id.
    pub fn id_of(json: &'a [u8]) -> Option<&'a RawValue> {
        #[derive(Deserialize)]
        struct Identified<'a> {
            #[serde(borrow)]
            id: Option<&'a RawValue>,
        }
        serde_json::from_slice::<Identified>(json).ok()?.id
    }

    /// Reads the arguments. A command that takes none accepts both `{}` and no `args` at all.
    pub fn args<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        let args = self.args.map_or("{}", RawValue::get);
        let is_empty = || serde_json::from_str::<Map<_, _>>(args).is_ok_and(|args| args.is_empty());
        // serde reads a struct without fields from `null`, and not from `{}`.
        Ok(serde_json::from_str(args).or_else(|cause| match serde_json::from_str("null") {
            Ok(command) if is_empty() => Ok(command),
            _ => Err(cause),
        })?)
    }

    /// A handle that records the request's player, and reads the moment that it asks for.
    pub fn handle(&self, engine: &Handle) -> Result<Handle, Fault> {
        handle_for(engine, self.player.as_ref(), self.at)
    }
}

pub(super) fn handle_for(
    engine: &Handle,
    player: Option<&Name>,
    at: Option<Seq>,
) -> Result<Handle, Fault> {
    let engine = engine.as_player(player.or(engine.player()).cloned());
    Ok(match at {
        Some(seq) => engine.at(seq)?,
        None => engine,
    })
}

/// Why a request failed.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Fault {
    /// A stable word for programs to match on.
    pub code: &'static str,
    /// The cause, for people.
    pub message: String,
}

impl Fault {
    /// The request is malformed.
    pub fn bad_request(cause: impl ToString) -> Self {
        Self { code: "bad_request", message: cause.to_string() }
    }

    /// The caller lacks the right.
    pub fn forbidden(cause: impl ToString) -> Self {
        Self { code: "forbidden", message: cause.to_string() }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(cause: serde_json::Error) -> Self {
        Self::bad_request(cause)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { code: error.code(), message: error.to_string() }
    }
}
