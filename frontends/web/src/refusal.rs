//! An HTTP error, such as 401 or 429.
//!
//! Its body has the same form as the protocol's errors, so a client reads both in one way.

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use parlor_core::protocol::Fault;
use serde_json::json;

#[derive(Debug)]
pub(crate) struct Refusal {
    status: StatusCode,
    code: &'static str,
    message: String,
}

impl Refusal {
    pub(crate) fn new(status: StatusCode, code: &'static str, message: impl ToString) -> Self {
        Self { status, code, message: message.to_string() }
    }

    pub(crate) fn bad_request(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad_request", message)
    }

    pub(crate) fn unauthorized() -> Self {
        let message = "this needs a link or a code from the host";
        Self::new(StatusCode::UNAUTHORIZED, "unauthorized", message)
    }

    pub(crate) fn forbidden(message: impl ToString) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", message)
    }

    pub(crate) fn has_status(&self, status: StatusCode) -> bool {
        self.status == status
    }

    pub(crate) fn too_much(message: impl ToString) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, "too_much", message)
    }

    pub(crate) fn failure(cause: impl ToString) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "io", cause)
    }
}

impl From<parlor_core::Error> for Refusal {
    fn from(error: parlor_core::Error) -> Self {
        Fault::from(error).into()
    }
}

impl From<Fault> for Refusal {
    fn from(Fault { code, message }: Fault) -> Self {
        let status = match code {
            "forbidden" => StatusCode::FORBIDDEN,
            "not_found" => StatusCode::NOT_FOUND,
            "invalid" | "bad_request" => StatusCode::BAD_REQUEST,
            "refused" | "stale" => StatusCode::CONFLICT,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self { status, code, message }
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(cause: serde_json::Error) -> Self {
        Self::bad_request(cause)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let Self { status, code, message } = self;
        (status, Json(json!({ "error": { "code": code, "message": message } }))).into_response()
    }
}
