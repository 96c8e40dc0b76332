//! Files that travel in a request or a reply, and are never named on the server.

use std::sync::Arc;

use axum::{
    Extension, Json,
    body::Bytes,
    extract::{Path, Query, State, rejection::QueryRejection},
};
use parlor_core::{
    Handle, Name, history,
    input::Decoding,
    twenty::{
        self,
        formats::{Format, MAX_FILE_BYTES, ReadOptions, Side},
    },
};
use serde::Deserialize;

use super::games::readable;
use crate::{
    refusal::Refusal,
    room::Caller,
    server::{Meter, Server},
};

/// The tree's name, and what the host says about the file.
#[derive(Deserialize)]
pub(super) struct Upload {
    tree: Name,
    encoding: Option<String>,
    format: Option<Format>,
    yes: Option<Side>,
}

impl Upload {
    /// Gives what was done, and then what was passed over or assumed.
    fn import(self, engine: &Handle, file: &[u8]) -> Result<Vec<String>, Refusal> {
        let Self { tree, encoding, format, yes } = self;
        let encoding =
            encoding.map(|label| label.parse()).transpose().map_err(Refusal::bad_request)?;
        let decoding = Decoding { encoding: encoding.unwrap_or_default(), ..Decoding::default() };
        let text = decoding.read(file).into_string(MAX_FILE_BYTES).map_err(Refusal::bad_request)?;
        let (source, notes) = twenty::read_source(&text, ReadOptions { format, yes })
            .map_err(Refusal::bad_request)?;
        let changed = engine.call(twenty::Import { tree, source, replace: false })?;
        Ok([changed.summary].into_iter().chain(notes.iter().map(ToString::to_string)).collect())
    }
}

pub(super) async fn upload_tree(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    upload: Result<Query<Upload>, QueryRejection>,
    file: Bytes,
) -> Result<Json<Vec<String>>, Refusal> {
    let Query(upload) = upload.map_err(Refusal::bad_request)?;
    server.work(&caller, Meter::Cpu, move |engine| upload.import(engine, &file)).await?.map(Json)
}

pub(super) async fn export_game(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    Path(game): Path<String>,
) -> Result<Vec<u8>, Refusal> {
    let game = readable(&caller, &game)?;
    let export = move |engine: &Handle| {
        let mut file = Vec::new();
        history::export(engine, Some(game), &mut file).map(|_| file)
    };
    Ok(server.work(&caller, Meter::Cpu, export).await??)
}
