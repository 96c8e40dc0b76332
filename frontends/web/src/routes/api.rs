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
use serde_json::value::RawValue;
use tokio::sync::OwnedMutexGuard;

use crate::{
    limits,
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
        Ok((meter, runway)) => {
            let (who, body) = (caller.clone(), body.clone());
            let run = move |engine: &Handle| {
                let _held_to_the_end = runway;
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
    Ok((meter, Some(server.runway.clone().lock_owned().await)))
}

fn run(engine: &Handle, caller: &Caller, body: &[u8]) -> Result<Box<RawValue>, Fault> {
    let mut request = Request::parse(body)?;
    let Some(guest) = caller.guest() else {
        // A handle with a name would reach only the host's own changes.
        let is_reversal = matches!(&*request.command, "history.undo" | "history.redo");
        let engine = engine.as_player(engine.player().filter(|_| !is_reversal).cloned());
        return protocol::serve(&engine, &request, |need| caller.allows(need));
    };
    // A guest plays under the name that they joined with, whatever the request says.
    request.player = None;
    let mut begins_a_game = false;
    let reply = protocol::serve(engine, &request, |need| {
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
