//! Finding the command that a request names.
//!
//! The protocol's own commands are here too: `hello`, `subscribe` and `unsubscribe`.

use parlor_store::Seq;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Call, Fault, Named, Need, Request, VERSION, named};
use crate::{
    Command, Game, GameKind, Handle, Result, by_game,
    history::{self, Filter},
    room,
};

pub(super) const HELLO: &dyn Named = &named::<Hello>("hello", |_| Need::Read).open_to_guests();

/// The commands of every game, and those of history and of the room.
pub fn commands() -> impl Iterator<Item = &'static dyn Named> {
    let of_games = GameKind::ALL.into_iter().flat_map(|kind| by_game!(kind, G => G::COMMANDS));
    of_games.chain(history::COMMANDS).chain(room::COMMANDS).copied()
}

/// Finds the request's command, and reads its arguments.
pub fn prepare(request: &Request) -> Result<Call, Fault> {
    let wanted = &request.command;
    let Some(command) = commands().chain([HELLO]).find(|command| command.name() == wanted) else {
        let message = format!("there is no command {wanted:?}; hello lists them");
        return Err(Fault { code: "unknown_command", message });
    };
    command.prepare(request)
}

/// Runs a request, if `allows` grants what it needs. It blocks as [`Handle::call`] does.
pub fn serve(
    engine: &Handle,
    request: &Request,
    allows: impl FnOnce(Need) -> bool,
) -> Result<Box<RawValue>, Fault> {
    prepare(request)?.run(engine, allows)
}

/// Asks what this parlor offers.
#[derive(Deserialize, JsonSchema)]
struct Hello;

#[derive(Serialize, JsonSchema)]
struct Greeting {
    /// The names of the commands.
    commands: Vec<&'static str>,
    /// The newest event.
    head: Seq,
    /// The version of the protocol.
    protocol: u32,
}

impl Command for Hello {
    type Reply = Greeting;

    fn run(self, engine: &Handle) -> Result<Greeting> {
        let commands = commands().map(Named::name).collect();
        Ok(Greeting { commands, head: engine.head()?, protocol: VERSION })
    }
}

/// Asks to be sent events. A front end serves this itself, since it must keep the connection.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Subscribe {
    /// Which events.
    #[serde(default)]
    pub filter: Filter,
    /// Send everything after this event. Without it, only events from now on are sent.
    pub after: Option<Seq>,
}

/// The reply to `subscribe`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Subscribed {
    /// The events after this one will be sent.
    pub after: Seq,
}

/// The reply to `unsubscribe`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Unsubscribed {
    /// Whether there was a subscription to end.
    pub was_subscribed: bool,
}
