//! The table of routes. Some are open to anyone with a secret, some to players who have joined, and
//! some to the host alone.

mod api;
mod door;
mod files;
mod games;
mod joining;
mod replies;

use std::sync::Arc;

use axum::{
    Extension, Router,
    extract::{DefaultBodyLimit, Request},
    http::StatusCode,
    middleware::{self, Next},
    response::Response,
    routing::{get, post},
};
use tower_http::compression::{CompressionLayer, CompressionLevel, predicate::SizeAbove};

pub(crate) use self::{
    games::Line,
    replies::{Door, Player, Welcome},
};
use crate::{
    gate, pages,
    refusal::Refusal,
    server::{Caller, Server},
};

/// A smaller reply fits in one packet anyway, so compressing it would gain nothing.
const COMPRESS_ABOVE_BYTES: u16 = 1200;

pub(crate) fn all(server: Arc<Server>) -> Router {
    let for_the_host = Router::new()
        .route("/door", get(door::describe).post(door::change))
        .route("/report", get(files::report))
        .route(gate::UPLOAD_ROUTE, post(files::upload_tree))
        .route_layer(middleware::from_fn(host_only));
    let for_players = Router::new()
        .route("/api", post(api::command))
        .route("/news", post(api::news))
        .route("/leave", post(joining::leave))
        .route("/games", get(games::list))
        .route("/games/{game}", get(games::transcript))
        .route("/games/{game}/export", get(files::export_game))
        .route_layer(middleware::from_fn(players_only));
    let compression = CompressionLayer::new()
        .quality(CompressionLevel::Precise(3))
        .compress_when(SizeAbove::new(COMPRESS_ABOVE_BYTES.into()));
    Router::new()
        .route(gate::JOIN_ROUTE, post(joining::join))
        .route("/room", get(joining::room))
        .merge(for_players)
        .merge(for_the_host)
        // axum's one limit on bodies is off, because the gate has a limit for each kind of caller.
        .route_layer(DefaultBodyLimit::disable())
        .route_layer(middleware::from_fn_with_state(server.clone(), gate::admit))
        .method_not_allowed_fallback(wrong_method)
        .fallback(get(pages::serve).fallback(wrong_method))
        .layer(middleware::map_response(pages::harden))
        .layer(compression)
        .with_state(server)
}

async fn wrong_method() -> Refusal {
    Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "bad_request", "no route takes this method here")
}

async fn host_only(
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    match caller {
        Caller::Host => Ok(next.run(request).await),
        _ => Err(Refusal::forbidden("only the host may do that")),
    }
}

async fn players_only(
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    match caller {
        Caller::Host | Caller::Guest(_) => Ok(next.run(request).await),
        Caller::Opened | Caller::Stranger | Caller::Visitor => {
            Err(Refusal::new(StatusCode::UNAUTHORIZED, "unauthorized", "join with a name first"))
        }
    }
}
