//! A command with its name, and the right that it needs.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::value::{RawValue, to_raw_value};

use super::{Fault, Request};
use crate::{Command, GameId, Handle};

/// The right that a command needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// To read what all players share: trees, languages and scores.
    Read,
    /// To read what happened in one game.
    ReadGame(GameId),
    /// To read the event log, and the list of everyone's games.
    ReadLog,
    /// To start a game. The reply names it in `game`.
    Start,
    /// To go on with a game.
    Play(GameId),
    /// To undo and redo one's own changes.
    Reverse,
    /// To change a tree or a language in any way.
    Change,
    /// To read and write files, with the rights of the user who runs parlor.
    Files,
}

/// A command as the protocol serves it. [`named`] makes one.
pub trait Named: Sync {
    /// Its name, such as `snake.steer`.
    fn name(&self) -> &'static str;

    /// Runs it with the request's arguments, if its need is allowed.
    fn serve(
        &self,
        engine: &Handle,
        request: &Request,
        allows: &mut dyn FnMut(Need) -> bool,
    ) -> Result<Box<RawValue>, Fault>;

    /// The JSON Schema of its arguments.
    fn args(&self, generator: SchemaGenerator) -> Schema;

    /// The JSON Schema of its reply.
    fn reply(&self, generator: SchemaGenerator) -> Schema;
}

/// Gives a command its name, and says from its arguments what right it needs.
pub const fn named<C>(name: &'static str, need: fn(&C) -> Need) -> impl Named + Copy + use<C>
where
    C: Command<Reply: Serialize + JsonSchema> + DeserializeOwned + JsonSchema,
{
    (name, need)
}

impl<C> Named for (&'static str, fn(&C) -> Need)
where
    C: Command<Reply: Serialize + JsonSchema> + DeserializeOwned + JsonSchema,
{
    fn name(&self) -> &'static str {
        self.0
    }

    fn serve(
        &self,
        engine: &Handle,
        request: &Request,
        allows: &mut dyn FnMut(Need) -> bool,
    ) -> Result<Box<RawValue>, Fault> {
        let (name, need) = self;
        let command = request.args::<C>()?;
        if !allows(need(&command)) {
            return Err(Fault::forbidden(format_args!("you may not use {name} like that")));
        }
        Ok(to_raw_value(&request.handle(engine)?.call(command)?)?)
    }

    fn args(&self, generator: SchemaGenerator) -> Schema {
        generator.into_root_schema_for::<C>()
    }

    fn reply(&self, generator: SchemaGenerator) -> Schema {
        generator.into_root_schema_for::<C::Reply>()
    }
}
