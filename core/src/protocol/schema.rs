//! The protocol described in JSON Schema, which `parlor pipe --schema` prints.
//!
//! It is derived from the commands' Rust types, so it cannot fall behind them.

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema};
use serde_json::{Map, Value, json};

use super::{
    Message, Request, Subscribe, Subscribed, Unsubscribed, VERSION, commands, serve::HELLO,
};

/// One document with schemas of a `request`, of a `message`, and under `commands` of each
/// command's `args` and `reply`. Each schema stands alone, with its own definitions.
pub fn schema() -> Value {
    let named =
        commands().chain([HELLO]).map(|it| (it.name(), it.args(read()), it.reply(written())));
    let subscriptions = [
        ("subscribe", of::<Subscribe>(read()), of::<Subscribed>(written())),
        ("unsubscribe", of::<()>(read()), of::<Unsubscribed>(written())),
    ];
    let commands = Map::from_iter(named.chain(subscriptions).map(|(name, args, reply)| {
        (name.to_owned(), json!({ "args": as_object(args), "reply": reply }))
    }));
    json!({
        "protocol": VERSION,
        "request": of::<Request>(read()),
        "message": of::<Message>(written()),
        "commands": commands,
    })
}

fn of<T: JsonSchema>(generator: SchemaGenerator) -> Schema {
    generator.into_root_schema_for::<T>()
}

/// For what parlor reads, in which a field with a default is optional.
fn read() -> SchemaGenerator {
    SchemaSettings::draft2020_12().for_deserialize().into_generator()
}

/// For what parlor writes, in which such a field is always there.
fn written() -> SchemaGenerator {
    SchemaSettings::draft2020_12().for_serialize().into_generator()
}

/// Describes the arguments of a command without fields as `{}`, which is what clients send.
/// The derived schema would say `null`.
fn as_object(mut args: Schema) -> Schema {
    if args.get("type").is_some_and(|kind| kind == "null") {
        let empty = json_schema!({ "type": "object", "additionalProperties": false });
        args.ensure_object().extend(empty.as_object().cloned().into_iter().flatten());
    }
    args
}
