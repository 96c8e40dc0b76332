//! The routes for replays: the list of games that a caller may read, and the events of one.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, Query, State, rejection::QueryRejection},
};
use parlor_core::{
    GameId, GameKind, Handle, Listing,
    history::{AnyEvent, GameInfo, Games, Transcript},
    protocol::Need,
    twenty::Exchange,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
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
    let guest = caller.guest().cloned();
    let list = move |engine: &Handle| match guest {
        Some(guest) => guest.rights.readable_games(kind, GAMES_LISTED),
        None => engine.call(Games { kind, newest: Some(GAMES_LISTED), by: None }),
    };
    Ok(Json(server.work(&caller, Meter::Cpu, list).await??))
}

/// An event, with core's words for it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Line {
    text: String,
    #[schemars(with = "TranscribedEvent")]
    event: AnyEvent,
    /// For a reply in a round, the words that its steps have for it.
    exchange: Option<Exchange>,
}

impl From<AnyEvent> for Line {
    fn from(event: AnyEvent) -> Self {
        let exchange = if let AnyEvent::Round(event) = &event { Exchange::of(event) } else { None };
        Self { text: event.to_string(), event, exchange }
    }
}

/// The events whose fields the page of a transcript reads. Of any other it shows only the text.
#[derive(JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
enum TranscribedEvent {
    Round(parlor_core::twenty::RoundEvent),
    Sitting(parlor_core::lang::SittingEvent),
}

pub(super) async fn transcript(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    Path(game): Path<String>,
) -> Result<Json<Vec<Line>>, Refusal> {
    let game = readable(&caller, &game)?;
    let read = move |engine: &Handle| engine.call(Transcript { game });
    let events = server.work(&caller, Meter::Cpu, read).await??.into_iter().map(|it| it.event);
    Ok(Json(events.map(Line::from).collect()))
}

/// The game of that name, if the caller may read it.
pub(super) fn readable(caller: &Caller, name: &str) -> Result<GameId, Refusal> {
    let game = name.parse()?;
    if caller.allows(Need::ReadGame(game)) {
        return Ok(game);
    }
    Err(Refusal::forbidden(format!("only its player and the host may see {game}")))
}
