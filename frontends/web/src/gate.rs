//! The checks that a request passes before it reaches a route.
//!
//! It must come from parlor's own site, carry a known secret, and keep within its caller's limits
//! on rate and size. Only the pages' files, which hold nothing from the log, are served without them.

use std::sync::Arc;

use axum::{
    body::{Body, HttpBody},
    extract::{Request, State},
    http::{HeaderMap, StatusCode, Uri, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};
use http_body_util::{BodyExt, Limited};
use parlor_core::twenty::formats::MAX_FILE_BYTES;
use tokio::time::timeout;

use crate::{
    guest::Guest,
    limits,
    links::Links,
    refusal::Refusal,
    server::{Caller, Server},
};

pub(crate) const JOIN_ROUTE: &str = "/join";
pub(crate) const UPLOAD_ROUTE: &str = "/trees";

/// Passes a request on with its [`Caller`] and the whole of its body.
pub(crate) async fn admit(
    State(server): State<Arc<Server>>,
    request: Request,
    next: Next,
) -> Response {
    let (mut parts, mut body) = request.into_parts();
    let caller = identify(&server, parts.uri.path(), &parts.headers);
    let guest = caller.as_ref().ok().and_then(Caller::guest).cloned();
    let checked = async {
        let caller = caller?;
        guest.as_deref().map(Guest::count_request).transpose()?;
        let limit = match caller {
            Caller::Host if parts.uri.path() == UPLOAD_ROUTE => MAX_FILE_BYTES as usize,
            Caller::Host => limits::HOST_BODY_BYTES,
            _ => limits::GUEST_BODY_BYTES,
        };
        Ok::<_, Refusal>((caller, read(&mut body, limit).await?))
    };
    let response = match checked.await {
        Ok((caller, whole)) => {
            parts.extensions.insert(caller);
            next.run(Request::from_parts(parts, whole)).await
        }
        Err(refusal) => {
            if !refusal.has_status(StatusCode::REQUEST_TIMEOUT) {
                discard(body);
            }
            refusal.into_response()
        }
    };
    if let Some(guest) = guest.filter(|_| response.status() == StatusCode::TOO_MANY_REQUESTS) {
        guest.pause().await;
    }
    response
}

fn identify(server: &Server, path: &str, headers: &HeaderMap) -> Result<Caller, Refusal> {
    ensure_own_site(&server.links, headers)?;
    let credentials = text(headers, header::AUTHORIZATION).and_then(|text| text.split_once(' '));
    credentials
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .and_then(|(_, secret)| server.caller(secret.trim()))
        .or((path == JOIN_ROUTE).then_some(Caller::Stranger))
        .ok_or_else(Refusal::unauthorized)
}

/// Refuses a request that another site's page made. Programs other than browsers send neither
/// `Origin` nor `Sec-Fetch-Site`, so a request without them passes.
fn ensure_own_site(links: &Links, headers: &HeaderMap) -> Result<(), Refusal> {
    let host = text(headers, header::HOST).and_then(|host| host.parse::<Authority>().ok());
    let Some(host) = host.filter(|host| links.is_own_name(host)) else {
        let message = "parlor does not answer to this name; use the address in the host's link";
        return Err(Refusal::forbidden(message));
    };
    let origin = headers.get(header::ORIGIN).map(|origin| Uri::try_from(origin.as_bytes()).ok());
    let is_own_origin =
        origin.as_ref().is_none_or(|it| it.as_ref().and_then(Uri::authority) == Some(&host));
    let is_own_fetch =
        headers.get("sec-fetch-site").is_none_or(|site| site == "same-origin" || site == "none");
    if is_own_origin && is_own_fetch {
        return Ok(());
    }
    if is_own_fetch
        && origin.flatten().is_some_and(|it| links.is_public_name(it.host().unwrap_or("")))
    {
        return Err(Refusal::forbidden("the proxy must pass the Host header on to parlor"));
    }
    Err(Refusal::forbidden("another site's page may not use parlor"))
}

fn text(headers: &HeaderMap, name: header::HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

async fn read(body: &mut Body, limit_bytes: usize) -> Result<Body, Refusal> {
    let too_large = || {
        let message = match limit_bytes >> 20 {
            0 => format!("a request has at most {} kB", limit_bytes >> 10),
            megabytes => format!("a request has at most {megabytes} MB"),
        };
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
    };
    if body.size_hint().lower() > limit_bytes as u64 {
        return Err(too_large());
    }
    match timeout(limits::PATIENCE, Limited::new(body, limit_bytes).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes().into()),
        Ok(Err(cause)) if cause.is::<http_body_util::LengthLimitError>() => Err(too_large()),
        Ok(Err(cause)) => Err(Refusal::bad_request(cause)),
        Err(_) => Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "too_slow", "the request stalled")),
    }
}

/// Reads the rest of a refused request's body, and throws it away. If the connection were closed
/// while the client is still sending, the client would see a broken connection and not the refusal.
fn discard(mut body: Body) {
    let drain = async move { while let Some(Ok(_)) = body.frame().await {} };
    tokio::spawn(timeout(limits::PATIENCE, drain));
}
