//! How a command is declared to the protocol: its name, the right that it needs, its cost, and what
//! it shows to guests.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::value::to_raw_value;

use super::{Call, Cost, Fault, Need, Request, Visit, call::Caller};
use crate::{Command, Name, room::VeilOver};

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

type RunForGuest<C> = fn(C, &Visit) -> Result<<C as Command>::Reply, Fault>;

/// All that the protocol knows of the command `C`. [`named`] begins one.
pub struct Declaration<C: Command> {
    name: &'static str,
    need: fn(&C) -> Need,
    cost: fn(&C) -> Cost,
    tree: Option<fn(&C) -> &Name>,
    for_guest: Option<RunForGuest<C>>,
}

/// Gives a command its name, and says from its arguments what right it needs.
///
/// No guest may use it until it is also declared [open to them](Declaration::open_to_guests).
pub const fn named<C: Command>(name: &'static str, need: fn(&C) -> Need) -> Declaration<C> {
    Declaration { name, need, cost: |_| Cost::Ordinary, tree: None, for_guest: None }
}

impl<C: Command> Declaration<C> {
    /// Says what the command costs, if that is not [`Cost::Ordinary`].
    pub const fn costs(self, cost: fn(&C) -> Cost) -> Self {
        Self { cost, ..self }
    }

    /// Says which tree the command is about. A guest is refused if the tree is put away, and is not
    /// shown what was taken out of it. A command that names a game in its right needs no such word.
    pub const fn on_tree(self, tree: fn(&C) -> &Name) -> Self {
        Self { tree: Some(tree), ..self }
    }

    /// Lets a guest who has the right use the command as it is. Its reply is still
    /// [veiled](crate::room::Veil), and a game that it starts becomes theirs.
    pub const fn open_to_guests(self) -> Self {
        self.for_guests(|command, visit| visit.call(command))
    }

    /// As [`open_to_guests`](Self::open_to_guests), with a function that narrows the command or its
    /// reply. A guest may undo, for example, but only their own lessons.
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
        let Self { name, for_guest, .. } = *self;
        let command = request.args::<C>()?;
        let need = (self.need)(&command);
        let cost = (self.cost)(&command);
        let subject = match (self.tree, need) {
            (Some(tree), _) => VeilOver::Tree(tree(&command).clone()),
            (None, Need::ReadGame(game) | Need::Play(game)) => VeilOver::Game(game),
            (None, _) => VeilOver::Nothing,
        };
        let run = move |caller: Caller| {
            let reply = match (caller, for_guest) {
                (Caller::Trusted(engine), _) => engine.call(command)?,
                (Caller::Guest(visit), Some(run)) => run(command, visit)?,
                (Caller::Guest(_), None) => {
                    return Err(Fault::forbidden(format_args!("a guest may not use {name}")));
                }
            };
            Ok(to_raw_value(&reply)?)
        };
        let player = request.player.clone();
        Ok(Call { name, need, cost, subject, player, at: request.at, run: Box::new(run) })
    }

    fn args(&self, generator: SchemaGenerator) -> Schema {
        generator.into_root_schema_for::<C>()
    }

    fn reply(&self, generator: SchemaGenerator) -> Schema {
        generator.into_root_schema_for::<C::Reply>()
    }
}
