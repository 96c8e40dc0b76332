//! How a command is declared to the protocol: its name, the right that it needs, and its cost.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::value::to_raw_value;

use super::{Call, Cost, Fault, Guest, Need, Request};
use crate::{Command, GameId, Handle};

/// A [`Declaration`] without its command's type, so that all of them fit in one list.
pub trait Named: Sync {
    /// Its name, such as `snake.steer`.
    fn name(&self) -> &'static str;

    /// Reads the command from the request's arguments.
    fn prepare(&self, request: &Request) -> Result<Call, Fault>;

    /// The JSON Schema of its arguments.
    fn args(&self, generator: SchemaGenerator) -> Schema;

    /// The JSON Schema of its reply.
    fn reply(&self, generator: SchemaGenerator) -> Schema;
}

type RunForGuest<C> = fn(C, &Handle, &Guest) -> Result<<C as Command>::Reply, Fault>;

/// All that the protocol knows of the command `C`. [`named`] begins one.
pub struct Declaration<C: Command> {
    name: &'static str,
    need: fn(&C) -> Need,
    cost: fn(&C) -> Cost,
    started: Option<fn(&C::Reply) -> GameId>,
    for_guest: Option<RunForGuest<C>>,
}

/// Gives a command its name, and says from its arguments what right it needs.
pub const fn named<C: Command>(name: &'static str, need: fn(&C) -> Need) -> Declaration<C> {
    Declaration { name, need, cost: |_| Cost::Ordinary, started: None, for_guest: None }
}

impl<C: Command> Declaration<C> {
    /// Says what the command costs, if that is not [`Cost::Ordinary`].
    pub const fn costs(self, cost: fn(&C) -> Cost) -> Self {
        Self { cost, ..self }
    }

    /// Finds in the reply the game that the command started, so that a guest may go on with it.
    /// Every command that needs [`Need::Start`] must have this.
    pub const fn starts(self, game: fn(&C::Reply) -> GameId) -> Self {
        Self { started: Some(game), ..self }
    }

    /// Gives the function that runs the command for a guest, where the right alone does not settle
    /// what they may reach or see. A guest may undo, for example, but only their own lessons.
    pub const fn for_guests(self, run: RunForGuest<C>) -> Self {
        Self { for_guest: Some(run), ..self }
    }
}

impl<C> Named for Declaration<C>
where
    C: Command<Reply: Serialize + JsonSchema> + DeserializeOwned + JsonSchema + Send + 'static,
{
    fn name(&self) -> &'static str {
        self.name
    }

    fn prepare(&self, request: &Request) -> Result<Call, Fault> {
        let Self { name, started, for_guest, .. } = *self;
        let command = request.args::<C>()?;
        let need = (self.need)(&command);
        let cost = (self.cost)(&command);
        debug_assert!(need != Need::Start || started.is_some(), "{name} must declare `starts`");
        let run = move |engine: &Handle, guest: Option<&Guest>| {
            let reply = match (guest, for_guest) {
                (Some(guest), Some(run)) => run(command, engine, guest)?,
                // Core's own undo goes by name, and would let a guest reach a namesake's changes.
                (Some(_), None) if need == Need::Reverse => {
                    return Err(Fault::forbidden(format_args!("a guest may not use {name}")));
                }
                _ => engine.call(command)?,
            };
            if let (Need::Start, Some(guest), Some(game)) = (need, guest, started) {
                guest.note_start(game(&reply));
            }
            Ok(to_raw_value(&reply)?)
        };
        let player = request.player.clone();
        Ok(Call { name, need, cost, player, at: request.at, run: Box::new(run) })
    }

    fn args(&self, generator: SchemaGenerator) -> Schema {
        generator.into_root_schema_for::<C>()
    }

    fn reply(&self, generator: SchemaGenerator) -> Schema {
        generator.into_root_schema_for::<C::Reply>()
    }
}
