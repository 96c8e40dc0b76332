//! The part of running the room that is the server's and not the log's: sharing, and the class.

use std::sync::Arc;

use axum::{Json, body::Bytes, extract::State};
use parlor_core::room;
use qrcode::Color;
use serde::Deserialize;

use super::replies::{Door, Invitation};
use crate::{
    links::qr_code,
    news::Topic,
    refusal::Refusal,
    server::{Caller, Server},
};

pub(super) async fn describe(State(server): State<Arc<Server>>) -> Result<Json<Door>, Refusal> {
    let class = server.class();
    let invitation = |site: String| {
        let link = format!("{site}#{}", class.key.guest_secret());
        let qr_code = qr_code(&link).map_or_else(Vec::new, |code| {
            let is_dark = Vec::from_iter(code.to_colors().into_iter().map(|it| it == Color::Dark));
            is_dark.chunks(code.width()).map(<[bool]>::to_vec).collect()
        });
        Invitation { site, link, qr_code }
    };
    let sites = server.links.guest_sites(server.sharing.address());
    Ok(Json(Door {
        is_open: class.engine.send(room::Describe).await?.open,
        is_shared: server.sharing.is_on(),
        can_stop_sharing: server.sharing.can_stop(),
        invitations: sites.into_iter().map(invitation).collect(),
        code: class.key.code(),
        class: class.name.clone(),
        classes: server.classes.list(),
    }))
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    IsShared(bool),
    /// Serves this class, or without a name the log that parlor was started on.
    Class(Option<String>),
    NewClass(String),
}

pub(super) async fn change(
    State(server): State<Arc<Server>>,
    body: Bytes,
) -> Result<Json<()>, Refusal> {
    let shared = server.clone();
    match serde_json::from_slice(&body)? {
        Change::IsShared(is_shared) => server.sharing.set(is_shared).await?,
        Change::Class(name) => {
            server.work(&Caller::Host, move |_| shared.switch_class(name)).await??
        }
        Change::NewClass(name) => {
            let create = move |_: &_| {
                shared.classes.create(name.trim())?;
                shared.switch_class(Some(name.trim().into()))
            };
            server.work(&Caller::Host, create).await??;
        }
    }
    server.news.publish([Topic::Door]);
    Ok(Json(()))
}
