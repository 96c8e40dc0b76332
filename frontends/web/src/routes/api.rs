//! The protocol under a caller's rights, and the wait for news.

use std::sync::Arc;

use axum::{
    Extension, Json,
    body::Bytes,
    extract::State,
    response::{IntoResponse, Response},
};
use parlor_core::{
    GameId, Handle,
    protocol::{self, Fault, Message, Need, Request},
    snake::Autoplay,
};
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};
use tokio::sync::OwnedMutexGuard;

use crate::{
    guest::Guest,
    lessons, limits,
    news::Editions,
    refusal::Refusal,
    room::Caller,
    server::{Meter, Server},
};

/// As on the pipe, a command that fails is still an answer, so its status is 200.
pub(super) async fn command(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    body: Bytes,
) -> Response {
    let outcome = match prepare(&server, &caller, &body).await {
        Err(fault) => Err(fault),
        Ok((meter, autopilot_lock)) => {
            let who = caller.clone();
            let body = body.clone();
            let run = move |engine: &Handle| {
                let _held_to_the_end = autopilot_lock;
                run(engine, &who, &body)
            };
            match server.work(&caller, meter, run).await {
                Ok(outcome) => outcome,
                Err(refusal) => return refusal.into_response(),
            }
        }
    };
    Json(Message::answer(Request::id_of(&body), outcome)).into_response()
}

/// Bounds what a guest's request will cost, before it runs.
async fn prepare(
    server: &Server,
    caller: &Caller,
    body: &[u8],
) -> Result<(Meter, Option<OwnedMutexGuard<()>>), Fault> {
    if caller.guest().is_none() {
        return Ok((Meter::Cpu, None));
    }
    let request = Request::parse(body)?;
    let meter = if request.at.is_some() { Meter::Elapsed } else { Meter::Cpu };
    if request.command != "snake.autoplay" {
        return Ok((meter, None));
    }
    if request.args::<Autoplay>()?.size.area() > limits::GUEST_AUTOPILOT_CELLS {
        let most = limits::GUEST_AUTOPILOT_CELLS;
        return Err(Fault::forbidden(format!("a guest's autopilot plays on at most {most} cells")));
    }
    Ok((meter, Some(server.autopilot_lock.clone().lock_owned().await)))
}

fn run(engine: &Handle, caller: &Caller, body: &[u8]) -> Result<Box<RawValue>, Fault> {
    let request = Request::parse(body)?;
    if let Some(guest) = caller.guest() {
        // A guest plays under the name that they joined with, whatever the request says.
        return run_for_guest(engine, guest, &Request { player: None, ..request });
    }
    // A handle with a name would reach only the host's own changes.
    let is_reversal = matches!(&*request.command, "history.undo" | "history.redo");
    let engine = engine.as_player(engine.player().filter(|_| !is_reversal).cloned());
    protocol::serve(&engine, &request, |need| caller.allows(need))
}

fn run_for_guest(
    engine: &Handle,
    guest: &Guest,
    request: &Request,
) -> Result<Box<RawValue>, Fault> {
    let changes = match &*request.command {
        "history.undo" => lessons::undo(guest, &request.handle(engine)?, request.args()?),
        "history.redo" => lessons::redo(guest, &request.handle(engine)?, request.args()?),
        _ => return serve_and_note_new_game(engine, guest, request),
    };
    Ok(to_raw_value(&changes?)?)
}

fn serve_and_note_new_game(
    engine: &Handle,
    guest: &Guest,
    request: &Request,
) -> Result<Box<RawValue>, Fault> {
    let mut begins_a_game = false;
    let reply = protocol::serve(engine, request, |need| {
        begins_a_game = need == Need::Start;
        guest.allows(need)
    })?;
    if begins_a_game {
        let Begun { game } = serde_json::from_str(reply.get())?;
        guest.begun().insert(game);
    }
    Ok(reply)
}

#[derive(Deserialize)]
struct Begun {
    game: GameId,
}

pub(super) async fn news(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    body: Bytes,
) -> Result<Json<Editions>, Refusal> {
    let is_sent_away = || caller.guest().is_some_and(|guest| guest.is_sent_away());
    let editions = server.news.wait(&serde_json::from_slice(&body)?, is_sent_away).await;
    if is_sent_away() { Err(Refusal::unauthorized()) } else { Ok(Json(editions)) }
}
