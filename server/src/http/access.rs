//! Who may talk to the server. Loopback is no protection from web pages or from the machine's other users.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use cookie::{Cookie, SameSite};
use pathlore_core::api::{Session, WorkspaceName};
use subtle::ConstantTimeEq;

use super::error::{ApiError, Result};
use super::{Host, extract};

const SAFETY_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(super) fn text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name).and_then(|value| value.to_str().ok())
}

/// Refuses requests that a web page elsewhere caused, directly or by rebinding its own name to this machine.
pub(super) async fn guard(request: Request, next: Next) -> Response {
    let mut response = match check_source(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refuse(request, refusal).await.into_response(),
    };
    for (name, value) in SAFETY_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn refuse(request: Request, refusal: ApiError) -> ApiError {
    let (parts, body) = request.into_parts();
    extract::discard(&parts, body).await;
    refusal
}

fn check_source(headers: &HeaderMap) -> Result<()> {
    let host = text(headers, header::HOST).unwrap_or_default();
    // Any port will do, since a tunnel may forward another.
    let is_loopback = |authority: Authority| matches!(authority.host(), "localhost" | "127.0.0.1" | "[::1]");
    if !host.parse().is_ok_and(is_loopback) {
        return Err(ApiError::ForeignHost);
    }
    match headers.get(header::ORIGIN) {
        Some(origin) if *origin != format!("http://{host}") => Err(ApiError::ForeignOrigin),
        _ => Ok(()),
    }
}

pub(super) async fn authenticate(
    State(host): State<Arc<Host>>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let signed_in = match text(request.headers(), header::AUTHORIZATION) {
        Some(credential) => credential
            .split_once(' ')
            .is_some_and(|(scheme, token)| scheme.eq_ignore_ascii_case("bearer") && host.accepts(token)),
        None => Cookie::split_parse(text(request.headers(), header::COOKIE).unwrap_or_default())
            .flatten()
            .any(|cookie| cookie.name() == host.cookie_name() && host.accepts(cookie.value())),
    };
    if !signed_in {
        return Err(refuse(request, ApiError::Unauthenticated).await);
    }
    // Read here, so that no later refusal leaves a body unread.
    let (parts, body) = request.into_parts();
    let body = extract::read(&parts, body).await?;
    Ok(next.run(Request::from_parts(parts, body.into())).await)
}

impl Host {
    pub(super) fn accepts(&self, token: &str) -> bool {
        token.trim().as_bytes().ct_eq(self.token.as_bytes()).into()
    }

    pub(super) fn cookie(&self) -> String {
        let cookie = Cookie::build((self.cookie_name(), &self.token))
            .path("/")
            .http_only(true)
            .same_site(SameSite::Strict);
        cookie.max_age(cookie::time::Duration::days(90)).to_string()
    }

    /// Cookies ignore ports, so each workspace needs a name of its own.
    fn cookie_name(&self) -> String {
        format!("pathlore_{}", self.workspace.id)
    }
}

/// Who is signed in
#[utoipa::path(get, path = "/api/v1/session", responses((status = OK, body = Session)))]
pub(super) async fn session(State(host): State<Arc<Host>>) -> Json<Session> {
    let workspace = WorkspaceName { id: host.workspace.id.clone(), name: host.workspace.name.clone() };
    Json(Session { user: host.owner.clone(), workspaces: vec![workspace] })
}
