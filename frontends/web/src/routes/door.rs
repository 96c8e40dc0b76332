//! The routes by which guests join and leave, and by which the host runs the room.

use std::sync::Arc;

use axum::{Extension, Json, body::Bytes, extract::State};
use parlor_core::{GameKind, Name, twenty};
use qrcode::Color;
use serde::Deserialize;
use serde_json::{Value, json};

use super::replies::{Door, Player, Welcome};
use crate::{
    guest::Guest, links::qr_code, news::Topic, refusal::Refusal, room::Caller, server::Server,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Join {
    name: Name,
}

pub(super) async fn join(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
    body: Bytes,
) -> Result<Json<Value>, Refusal> {
    if !matches!(caller, Caller::Visitor) {
        return Err(Refusal::unauthorized());
    }
    let Join { name } = serde_json::from_slice(&body)?;
    let token = server.room().admit(Guest::new(name, &server.engine))?;
    server.news.publish([Topic::Door]);
    Ok(Json(json!({ "token": token })))
}

pub(super) async fn leave(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
) -> Json<()> {
    if let Some(guest) = caller.guest() {
        server.room().send_away(&guest.name);
        server.news.publish([Topic::Door]);
    }
    Json(())
}

/// Tells the caller who they are here. A page asks this first, to learn whether its secret is good.
pub(super) async fn room(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
) -> Result<Json<Welcome>, Refusal> {
    let mut room = server.room();
    let is_readable = |kind: &GameKind| caller.guest().is_none() || kind.is_public();
    let readable_kinds = GameKind::ALL.into_iter().filter(is_readable).collect();
    let tree = room.tree.clone();
    let player = |name, games| Player { name, tree, games, readable_kinds };
    Ok(Json(match &caller {
        Caller::Opened if room.redeem(&server.links.ticket) => {
            Welcome::Opened { secret: server.links.host_secret.clone() }
        }
        Caller::Opened => return Err(Refusal::unauthorized()),
        Caller::Visitor => Welcome::Visitor,
        Caller::Host => Welcome::Host(player(room.host_name.clone(), Vec::new())),
        Caller::Guest(guest) => {
            Welcome::Guest(player(Some(guest.name.clone()), guest.rights.own_games()))
        }
    }))
}

pub(super) async fn describe(State(server): State<Arc<Server>>) -> Json<Door> {
    let link = server.links.guests().swap_remove(0);
    let code = qr_code(&link).map_or_else(Vec::new, |code| {
        let is_dark = Vec::from_iter(code.to_colors().into_iter().map(|it| it == Color::Dark));
        is_dark.chunks(code.width()).map(<[bool]>::to_vec).collect()
    });
    let room = server.room();
    Json(Door {
        is_open: room.is_open,
        is_shared: server.links.is_shared,
        link,
        code,
        guests: room.guest_names().cloned().collect(),
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    IsOpen(bool),
    SendAway(Name),
    Tree(Name),
}

pub(super) async fn change(
    State(server): State<Arc<Server>>,
    body: Bytes,
) -> Result<Json<()>, Refusal> {
    match serde_json::from_slice(&body)? {
        Change::IsOpen(is_open) => server.room().is_open = is_open,
        Change::SendAway(name) => server.room().send_away(&name),
        Change::Tree(tree) => {
            let trees = server.engine.send(twenty::List).await?.items;
            if !trees.iter().any(|known| known.tree == tree) {
                return Err(
                    parlor_core::Error::NotFound(format!("there is no tree “{tree}”")).into()
                );
            }
            server.room().tree = tree;
            server.news.publish([Topic::Room]);
        }
    }
    server.news.publish([Topic::Door]);
    Ok(Json(()))
}
