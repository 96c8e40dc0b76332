//! `/api`, which runs core's commands under the caller's rights, and `/news`, which waits for a change.

use std::sync::Arc;

use axum::{
    Extension, Json,
    body::Bytes,
    extract::State,
    response::{IntoResponse, Response},
};
use parlor_core::{
    Handle,
    protocol::{self, Call, Cost, Fault, Message, Need, Request},
};
use serde_json::value::RawValue;

use crate::{
    guest::Guest,
    limits,
    news::Editions,
    refusal::Refusal,
    room::Caller,
    server::{Meter, Server},
};

/// A command's reply, or why it failed.
type Outcome = Result<Box<RawValue>, Fault>;

/// Answers one request as the pipe would. A command that fails is still an answer, with status 200.
pub(super) async fn command(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    body: Bytes,
) -> Result<Response, Refusal> {
    let (id, call) = match Request::parse(&body) {
        Ok(request) => (request.id, protocol::prepare(&request)),
        Err(fault) => (Request::id_of(&body), Err(fault)),
    };
    let outcome = match (call, caller.guest()) {
        (Err(fault), _) => Err(fault),
        (Ok(call), Some(guest)) => run_for_guest(&server, guest.clone(), call).await?,
        (Ok(call), None) => {
            server.work(&caller, Meter::Cpu, |engine| run_for_host(engine, call)).await?
        }
    };
    Ok(Json(Message::answer(id, outcome)).into_response())
}

fn run_for_host(engine: &Handle, call: Call) -> Outcome {
    // Under a name, undo and redo reach only that player's changes. The host may reach anyone's.
    let is_reversal = matches!(call.need(), Need::Reverse | Need::ReverseAll);
    let engine = engine.as_player(engine.player().filter(|_| !is_reversal).cloned());
    call.run(&engine, |need| Caller::Host.allows(need))
}

/// Holds the call to a guest's limits, by the cost that it declares, and then runs it.
async fn run_for_guest(server: &Server, guest: Arc<Guest>, call: Call) -> Result<Outcome, Refusal> {
    let autopilot_lock = match call.cost() {
        Cost::Ordinary => None,
        Cost::Autopilot { cells } if cells > limits::GUEST_AUTOPILOT_CELLS => {
            let most = limits::GUEST_AUTOPILOT_CELLS;
            let message = format!("a guest's autopilot plays on at most {most} cells");
            return Ok(Err(Fault::forbidden(message)));
        }
        Cost::Autopilot { .. } => Some(server.autopilot_lock.clone().lock_owned().await),
    };
    let meter = if call.reads_the_past() { Meter::Elapsed } else { Meter::Cpu };
    let caller = Caller::Guest(guest.clone());
    let run = move |_: &Handle| {
        // The work goes on even if the guest hangs up, so the work itself must hold the lock.
        let _held = autopilot_lock;
        call.run_for(&guest.rights)
    };
    server.work(&caller, meter, run).await
}

/// Answers once a topic has changed, or once the guest who asks is sent away.
pub(super) async fn news(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    body: Bytes,
) -> Result<Json<Editions>, Refusal> {
    let is_sent_away = || caller.guest().is_some_and(|guest| guest.is_sent_away());
    let editions = server.news.wait(&serde_json::from_slice(&body)?, is_sent_away).await;
    if is_sent_away() { Err(Refusal::unauthorized()) } else { Ok(Json(editions)) }
}
