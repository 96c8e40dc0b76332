//! The routes for replays: the list of games that a caller may read, and the events of one.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{FromRequestParts, Path, Query, State, rejection::QueryRejection},
    http::request::Parts,
};
use parlor_core::{
    GameId, Handle, Listing, Seq,
    history::{AnyEvent, Entry, GameInfo, Games, Transcript},
    protocol::ensure_short,
    room::{Veil, games_for_a_class},
    twenty::Exchange,
};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    guest::Guest,
    refusal::Refusal,
    server::{Caller, Server},
};

const MOST_GAMES_LISTED: usize = 200;

/// A page of games, oldest first. The query has the arguments of `history.games`.
pub(super) async fn list(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    wanted: Result<Query<Games>, QueryRejection>,
) -> Result<Json<Listing<GameInfo>>, Refusal> {
    let Query(wanted) = wanted.map_err(Refusal::bad_request)?;
    let newest = wanted.newest.unwrap_or(usize::MAX).min(MOST_GAMES_LISTED);
    let games = Games { newest: Some(newest), ..wanted };
    let guest = caller.guest().cloned();
    let list = move |engine: &Handle| match guest {
        Some(guest) => guest.rights.readable_games(&games),
        None => games_for_a_class(engine, &games),
    };
    Ok(Json(server.work(&caller, list).await??))
}

/// An event, with core's words for it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Line {
    seq: Seq,
    text: String,
    #[schemars(with = "TranscribedEvent")]
    event: AnyEvent,
    /// For a reply in a round, the words that its steps have for it.
    exchange: Option<Exchange>,
}

impl From<Entry> for Line {
    fn from(Entry { seq, event, .. }: Entry) -> Self {
        let exchange = if let AnyEvent::Round(event) = &event { Exchange::of(event) } else { None };
        Self { seq, text: event.to_string(), event, exchange }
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
    GameName(game): GameName,
) -> Result<Json<Vec<Line>>, Refusal> {
    let guest = caller.guest().cloned();
    let read = move |engine: &Handle| {
        let veil = veil_over(game, guest.as_deref(), engine)?;
        ensure_short(engine, game)?;
        let line = |mut entry: Entry| {
            veil.cover_event(&mut entry.event);
            Line::from(entry)
        };
        Ok(Json(engine.call(Transcript { game })?.into_iter().map(line).collect()))
    };
    server.work(&caller, read).await?
}

/// The veil over a game, if the caller may read it. The host's replays may be projected, so they
/// have one too.
pub(super) fn veil_over(
    game: GameId,
    guest: Option<&Guest>,
    engine: &Handle,
) -> Result<Veil, Refusal> {
    Ok(match guest {
        Some(guest) => guest.rights.veil_over(game)?,
        None => Veil::over_game(engine, game)?,
    })
}

/// The game that a route's path names.
pub(super) struct GameName(pub GameId);

impl<S: Send + Sync> FromRequestParts<S> for GameName {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refusal> {
        let name = Path::<String>::from_request_parts(parts, state).await;
        Ok(Self(name.map_err(Refusal::bad_request)?.parse()?))
    }
}
