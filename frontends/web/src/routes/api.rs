//! `/api`, which runs core's commands under the caller's rights, and `/news`, which waits for a change.

use std::sync::Arc;

use axum::{
    Extension, Json,
    body::Bytes,
    extract::State,
    http::HeaderMap,
    response::{IntoResponse, Response},
};
use parlor_core::{
    Handle,
    protocol::{self, Audience, Call, Cost, Fault, Message, Need, Request},
};
use serde_json::{
    Value,
    value::{RawValue, to_raw_value},
};

use crate::{
    class::{Class, lock},
    guest::Guest,
    limits,
    news::Editions,
    refusal::Refusal,
    server::{Caller, Server},
};

/// A command's reply, or why it failed.
type Outcome = Result<Box<RawValue>, Fault>;

/// Answers one request as the pipe would. A command that fails is still an answer, with status 200.
///
/// The host's pages add the header `Parlor-Veiled`, since they may be on a projector.
pub(super) async fn command(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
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
            let is_veiled = headers.contains_key("parlor-veiled");
            let audience = if is_veiled { Audience::Class } else { Audience::Host };
            let class = server.class();
            server.work(&caller, move |_| run_for_host(&class, call, audience)).await?
        }
    };
    Ok(Json(Message::answer(id, outcome)).into_response())
}

fn run_for_host(class: &Class, call: Call, audience: Audience) -> Outcome {
    let name = call.name();
    let may_change_seats = call.need() == Need::Change;
    let reply = call.run_for_host(&class.engine, audience)?;
    if may_change_seats {
        class.update_guests()?;
    }
    if name != "room.describe" {
        return Ok(reply);
    }
    // The code is a secret, so core does not have it.
    let mut description = serde_json::from_str::<Value>(reply.get())?;
    description["code"] = class.key.code().into();
    Ok(to_raw_value(&description)?)
}

/// Holds the call to a guest's limits, by the right and the cost that it declares, and then runs it.
async fn run_for_guest(server: &Server, guest: Arc<Guest>, call: Call) -> Result<Outcome, Refusal> {
    if !matches!(call.need(), Need::Read | Need::ReadGame(_)) {
        guest.ensure_may_write()?;
    }
    if call.need() == Need::Start {
        guest.count_game()?;
    }
    let autopilot_lock = match call.cost() {
        Cost::Ordinary => None,
        Cost::Autopilot { cells } if cells > limits::GUEST_AUTOPILOT_CELLS => {
            let most = limits::GUEST_AUTOPILOT_CELLS;
            let message = format!("a guest's autopilot plays on at most {most} cells");
            return Ok(Err(Fault::forbidden(message)));
        }
        Cost::Autopilot { .. } => Some(server.autopilot_lock.clone()),
    };
    let caller = Caller::Guest(guest.clone());
    let run = move |_: &Handle| {
        // It is taken only once the guest has their turn, so one who is slowed down holds up nobody.
        let _held = autopilot_lock.as_deref().map(lock);
        call.run_for(&guest.rights)
    };
    server.work(&caller, run).await
}

/// Answers once a topic has changed, or once the guest who asks has lost their seat.
pub(super) async fn news(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    body: Bytes,
) -> Result<Json<Editions>, Refusal> {
    let token = caller.guest().map(|guest| server.class().key.token(&guest.occupant));
    let is_out = || token.as_ref().is_some_and(|token| server.class().guest(token).is_none());
    let editions = server.news.wait(&serde_json::from_slice(&body)?, is_out).await;
    if is_out() { Err(Refusal::unauthorized()) } else { Ok(Json(editions)) }
}
