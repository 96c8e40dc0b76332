//! Coming in, going out, and the host's say in both.

use std::sync::Arc;

use axum::{Extension, Json, body::Bytes, extract::State};
use parlor_core::{Name, twenty};
use qrcode::Color;
use serde::Deserialize;
use serde_json::{Value, json};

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

/// Who the caller is, and what is offered to them.
pub(super) async fn room(
    State(server): State<Arc<Server>>,
    Extension(caller): Extension<Caller>,
) -> Result<Json<Value>, Refusal> {
    let mut room = server.room();
    Ok(Json(match caller {
        Caller::Opened if room.redeem(&server.links.ticket) => {
            json!({ "secret": server.links.host_secret })
        }
        Caller::Opened => return Err(Refusal::unauthorized()),
        Caller::Visitor => json!({ "role": "visitor" }),
        Caller::Host => json!({ "role": "host", "name": room.host_name, "tree": room.tree }),
        Caller::Guest(guest) => {
            json!({ "role": "guest", "name": guest.name, "tree": room.tree, "games": *guest.begun() })
        }
    }))
}

pub(super) async fn describe(State(server): State<Arc<Server>>) -> Json<Value> {
    let link = server.links.guests().swap_remove(0);
    let code = qr_code(&link).map_or_else(Vec::new, |code| {
        let is_dark = Vec::from_iter(code.to_colors().into_iter().map(|it| it == Color::Dark));
        is_dark.chunks(code.width()).map(<[bool]>::to_vec).collect()
    });
    let room = server.room();
    Json(json!({
        "is_open": room.is_open,
        "is_shared": server.links.is_shared,
        "link": link,
        "code": code,
        "guests": Vec::from_iter(room.guest_names()),
    }))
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
