//! Serving the pages' files, which are built into the binary.
//!
//! They hold nothing from the log, so anyone may fetch them without a secret.

use axum::{
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};
use rust_embed::Embed;

use crate::refusal::Refusal;

/// The Content-Security-Policy: only parlor's own files may run, and no script may turn a string into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

#[derive(Embed)]
#[folder = "pages"]
#[exclude = "*.ts"]
#[exclude = "tsconfig.json"]
struct Pages;

pub(crate) async fn serve(uri: Uri, headers: HeaderMap) -> Result<Response, Refusal> {
    let path = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let file = Pages::get(path)
        .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "not_found", "there is no such page"))?;
    let tag = format!("W/\"{}\"", blake3::Hash::from(file.metadata.sha256_hash()));
    let is_cached = headers.get(header::IF_NONE_MATCH).is_some_and(|cached| *cached == *tag);
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype()),
        (header::CACHE_CONTROL, "no-cache"),
        (header::ETAG, &tag),
    ];
    Ok(match is_cached {
        true => (StatusCode::NOT_MODIFIED, headers).into_response(),
        false => (headers, file.data).into_response(),
    })
}

/// Adds the security headers that every response has, unless it set its own.
pub(crate) async fn harden(mut response: Response) -> Response {
    let always = [
        ("content-security-policy", POLICY),
        ("x-content-type-options", "nosniff"),
        ("referrer-policy", "no-referrer"),
        ("cross-origin-resource-policy", "same-origin"),
        ("cache-control", "no-store"),
    ];
    for (name, value) in always {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
