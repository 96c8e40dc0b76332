//! The games that a caller may look at.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, Query, State, rejection::QueryRejection},
};
use parlor_core::{
    GameId, GameKind, Handle, Listing,
    history::{AnyEvent, GameInfo, Games, Transcript},
    protocol::Need,
};
use serde::{Deserialize, Serialize};

use crate::{
    guest::Guest,
    refusal::Refusal,
    room::Caller,
    server::{Meter, Server},
};

const GAMES_LISTED: usize = 200;

#[derive(Deserialize)]
pub(super) struct Wanted {
    kind: Option<GameKind>,
}

/// The newest games, oldest first.
pub(super) async fn list(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    wanted: Result<Query<Wanted>, QueryRejection>,
) -> Result<Json<Listing<GameInfo>>, Refusal> {
    let kind = wanted.map_err(Refusal::bad_request)?.kind;
    let all = Games { kind, newest: Some(GAMES_LISTED), by: None };
    let guest = caller.guest().cloned();
    let list = move |engine: &Handle| match guest {
        Some(guest) => visible_to(&guest, all),
        None => engine.call(all),
    };
    Ok(Json(server.work(&caller, Meter::Cpu, list).await??))
}

/// A guest's own games are asked for apart, so that a busy room does not crowd them out.
fn visible_to(guest: &Guest, all: Games) -> parlor_core::Result<Listing<GameInfo>> {
    let mut items = guest.engine.call(Games { by: Some(guest.name.clone()), ..all.clone() })?.items;
    if all.kind.is_none_or(|kind| kind == GameKind::Snake) {
        items.extend(guest.engine.call(Games { kind: Some(GameKind::Snake), ..all })?.items);
    }
    items.retain(|info| guest.allows(Need::ReadGame(info.game)));
    items.sort_by_key(|info| info.seq);
    items.dedup_by_key(|info| info.game);
    Ok(Listing { items, damage: Vec::new() })
}

/// An event, with core's words for it.
#[derive(Serialize)]
pub(super) struct Line {
    text: String,
    event: AnyEvent,
}

pub(super) async fn transcript(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    Path(game): Path<String>,
) -> Result<Json<Vec<Line>>, Refusal> {
    let game = readable(&caller, &game)?;
    let read = move |engine: &Handle| engine.call(Transcript { game });
    let events = server.work(&caller, Meter::Cpu, read).await??.into_iter().map(|it| it.event);
    Ok(Json(events.map(|event| Line { text: event.to_string(), event }).collect()))
}

/// The game of that name, if the caller may read it.
pub(super) fn readable(caller: &Caller, name: &str) -> Result<GameId, Refusal> {
    let game = name.parse()?;
    if caller.allows(Need::ReadGame(game)) {
        return Ok(game);
    }
    Err(Refusal::forbidden(format!("only its player and the host may see {game}")))
}
