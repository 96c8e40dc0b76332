//! Files that travel in a request or a reply, and are never named on the server.

use std::sync::Arc;

use axum::{
    Extension, Json,
    body::Bytes,
    extract::{Query, State, rejection::QueryRejection},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use parlor_core::{
    FileError, Handle, Name, history,
    room::{self, Report},
    twenty::{self, formats::ReadOptions},
};
use serde_json::json;

use super::games::{GameName, veil_over};
use crate::{
    refusal::Refusal,
    server::{Caller, Server},
};

/// The query of an upload: `tree`, perhaps `replace`, and any flags of `parlor twenty import` on how
/// to read the file.
type Upload = Vec<(String, String)>;

/// Replies with what was done, and then how the file was read.
fn import(engine: &Handle, upload: &Upload, file: &[u8]) -> Result<Response, Refusal> {
    let tree = upload.iter().find(|(key, _)| key == "tree").map_or("", |(_, tree)| tree);
    let tree: Name = tree.parse().map_err(Refusal::bad_request)?;
    let replace = upload.iter().any(|(key, _)| key == "replace");
    room::ensure_free_tree_name(engine, &tree)?;
    let mut options = ReadOptions::default();
    let mut flags = upload.iter().filter(|(key, _)| key != "tree" && key != "replace");
    let read = flags.try_for_each(|(option, value)| options.set(option, value));
    let file = match read.and_then(|()| twenty::read_source(file, &options)) {
        Ok(file) => file,
        Err(cause) => return Ok(refusal_with_choices(&cause)),
    };
    let changed = engine.call(twenty::Import { tree, source: file.source, replace })?;
    Ok(Json([changed.summary, file.reading]).into_response())
}

/// A refusal that also lists the ways to read the file, for the page to offer.
fn refusal_with_choices(cause: &FileError) -> Response {
    let message = cause.to_string();
    let error = json!({ "code": "bad_request", "message": message, "choices": cause.choices });
    (StatusCode::BAD_REQUEST, Json(json!({ "error": error }))).into_response()
}

pub(super) async fn upload_tree(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    upload: Result<Query<Upload>, QueryRejection>,
    file: Bytes,
) -> Result<Response, Refusal> {
    let Query(upload) = upload.map_err(Refusal::bad_request)?;
    server.work(&caller, move |engine| import(engine, &upload, &file)).await?
}

/// A file is proof of a game as it was played, so it cannot be veiled. One that would need it is refused.
pub(super) async fn export_game(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    GameName(game): GameName,
) -> Result<Vec<u8>, Refusal> {
    let guest = caller.guest().cloned();
    let export = move |engine: &Handle| {
        if let Some(guest) = guest {
            let veil = veil_over(game, Some(&guest), engine)?;
            if veil.hides_part_of(engine, game)? {
                return Err(Refusal::forbidden("the host has taken away part of this game"));
            }
        }
        let mut file = Vec::new();
        history::export(engine, Some(game), &mut file)?;
        Ok(file)
    };
    server.work(&caller, export).await?
}

/// The table of the class, as CSV. The byte-order mark tells Excel that it is UTF-8.
pub(super) async fn report(State(server): State<Arc<Server>>) -> Result<String, Refusal> {
    let rows = server.class().engine.send(Report).await?;
    Ok(format!("\u{FEFF}{}", room::report_as_csv(&rows)))
}
