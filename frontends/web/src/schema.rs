//! The JSON Schemas of what the routes other than `/api` send, which `parlor web --schema` prints.
//!
//! The pages' TypeScript types are generated from these and from the protocol's schemas.

use parlor_core::{Listing, history::GameInfo};
use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Value, json};

use crate::{
    news::Topic,
    routes::{Door, Line, Player, Welcome},
};

/// A schema for each type that the pages receive, by the name that they know it by.
pub(crate) fn all() -> Value {
    fn of<T: JsonSchema>() -> schemars::Schema {
        SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<T>()
    }
    json!({
        "Door": of::<Door>(),
        "GameList": of::<Listing<GameInfo>>(),
        "Line": of::<Line>(),
        "Player": of::<Player>(),
        "Topic": of::<Topic>(),
        "Welcome": of::<Welcome>(),
    })
}
