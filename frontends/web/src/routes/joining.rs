//! The routes by which people join and leave, and learn who they are here.

use std::{net::IpAddr, sync::Arc, time::Instant};

use axum::{
    Extension, Json,
    body::Bytes,
    extract::State,
    http::{HeaderMap, StatusCode},
};
use parlor_core::{
    GameKind, Handle,
    room::{self, Admission, MAX_GUESTS},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::replies::{Player, Welcome};
use crate::{
    class::{Class, lock},
    guest::Guest,
    listener::Peer,
    refusal::Refusal,
    server::{Caller, Server, is_same_secret},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Join {
    name: String,
    /// The short code, for someone who does not have the link.
    code: Option<String>,
}

pub(super) async fn join(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Json<Value>, Refusal> {
    let class = server.class();
    let address = client_address(&server, peer, &headers);
    let name = match (&caller, serde_json::from_slice::<Join>(&body)) {
        (Caller::Visitor, join) => join?.name,
        (Caller::Stranger, Ok(Join { name, code: Some(code) })) => {
            check_code(&server, &class, address, &code)?;
            name
        }
        _ => return Err(Refusal::unauthorized()),
    };
    let joins = server.joins.of(address, Instant::now());
    let knocks = server.knocks.of(address, Instant::now());
    if !knocks.try_spend(1.0, Instant::now()) || !joins.try_spend(1.0, Instant::now()) {
        return Err(Refusal::too_much("too many have joined from this address; wait a minute"));
    }
    let token = server.work(&caller, move |_| seat(&class, name)).await?;
    let token = token.inspect_err(|_| joins.refund(1.0, Instant::now()))?;
    Ok(Json(json!({ "token": token })))
}

/// Behind a proxy, every request comes from loopback, and the proxy adds the client's own address.
fn client_address(server: &Server, Peer(peer): Peer, headers: &HeaderMap) -> IpAddr {
    let is_proxied = server.links.public.is_some() && peer.is_loopback();
    let forwarded = headers.get("x-forwarded-for").filter(|_| is_proxied);
    let last = forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next());
    last.and_then(|address| address.trim().parse().ok()).unwrap_or(peer)
}

/// An address that has used up its tries is refused even with the right code, or it could go on guessing.
fn check_code(server: &Server, class: &Class, address: IpAddr, typed: &str) -> Result<(), Refusal> {
    let tries = server.wrong_codes.of(address, Instant::now());
    if !tries.try_spend(1.0, Instant::now()) {
        return Err(Refusal::too_much("that was too many wrong codes; wait a minute"));
    }
    let typed = typed.replace(|it: char| it.is_whitespace() || it == '-', "").to_uppercase();
    if !is_same_secret(&typed, &class.key.code()) {
        return Err(Refusal::new(StatusCode::UNAUTHORIZED, "unauthorized", "that is not the code"));
    }
    tries.refund(1.0, Instant::now());
    Ok(())
}

/// Gives the guest a seat, and replies with their token.
fn seat(class: &Class, name: String) -> Result<String, Refusal> {
    let pass = class.key.new_pass().map_err(Refusal::failure)?;
    match class.engine.call(room::Join { name, pass })? {
        Admission::Seated(seat) => {
            let occupant = class.update_guests()?.into_iter().find(|it| it.seat == seat);
            occupant.map(|it| class.key.token(&it)).ok_or_else(Refusal::unauthorized)
        }
        Admission::DoorClosed => Err(Refusal::forbidden("the host has closed the door")),
        Admission::NameTaken(name) => {
            let message = format!(
                "someone here is already called “{name}”. If that is you, ask the host to let you back in"
            );
            Err(Refusal::new(StatusCode::CONFLICT, "refused", message))
        }
        Admission::Full => {
            Err(Refusal::too_much(format!("the room is full, with {MAX_GUESTS} guests")))
        }
    }
}

pub(super) async fn leave(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
) -> Result<Json<()>, Refusal> {
    if let Some(seat) = caller.guest().map(|guest| guest.occupant.seat) {
        let class = server.class();
        let leave = move |engine: &Handle| {
            engine.call(room::Leave(seat)).and_then(|()| class.update_guests())
        };
        server.work(&caller, leave).await??;
    }
    Ok(Json(()))
}

/// Tells the caller who they are here. A page asks this first, to learn whether its secret is good.
pub(super) async fn room(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
) -> Result<Json<Welcome>, Refusal> {
    Ok(Json(match caller.clone() {
        Caller::Opened if lock(&server.ticket).take().is_some() => {
            Welcome::Opened { secret: server.host_secret.clone() }
        }
        Caller::Opened | Caller::Stranger => return Err(Refusal::unauthorized()),
        Caller::Visitor => Welcome::Visitor,
        Caller::Host => Welcome::Host(server.work(&caller, |engine| player(engine, None)).await??),
        Caller::Guest(guest) => {
            Welcome::Guest(server.work(&caller, move |engine| player(engine, Some(&guest))).await??)
        }
    }))
}

fn player(engine: &Handle, guest: Option<&Guest>) -> parlor_core::Result<Player> {
    let room::Description { tree, own_trees, .. } = engine.call(room::Describe)?;
    let belongings = guest.map(|guest| guest.rights.belongings()).transpose()?.unwrap_or_default();
    let is_readable = |kind: &GameKind| guest.is_none() || kind.is_public();
    Ok(Player {
        name: engine.player().cloned(),
        tree,
        games: belongings.games,
        trees: belongings.trees,
        own_trees,
        readable_kinds: GameKind::ALL.into_iter().filter(is_readable).collect(),
    })
}
