//! Serves the embedded dashboard. Its files hold no data, so they need no token.

use axum::extract::{Path, State};
use axum::http::{HeaderMap, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use pathlore_core::team::return_address;

use super::error::{ApiError, Result};
use super::{Host, LocalServer, assets, headers};

/// Serves the same HTML shell for the URL of every view.
///
/// On a local server, `?token=` signs the browser in, and redirects to the URL without the token.
pub(super) async fn page(State(host): State<Host>, uri: Uri, headers: HeaderMap) -> Response {
    if let Host::Local(server) = host
        && (has_token(&uri, &server.token) || has_token_as_cookie(&headers, &server))
    {
        let credential = server.browser_credential();
        let address = credential.address_of(&return_address(&without_token(&uri)));
        let cookie = [(header::SET_COOKIE, credential.cookie)];
        return (cookie, Redirect::to(&address)).into_response();
    }
    Html(assets::SHELL).into_response()
}

/// Earlier releases put the token itself in the cookie. Such a cookie is replaced at the first
/// chance, so that the browser stops sending it to other servers.
fn has_token_as_cookie(request_headers: &HeaderMap, server: &LocalServer) -> bool {
    let cookie = headers::cookie_value(request_headers, &server.cookie_name());
    cookie.is_some_and(|cookie| headers::is_same_secret(&cookie, &server.token))
}

/// The path, and every parameter but `token`.
fn without_token(uri: &Uri) -> String {
    let mut parameters: Vec<_> = uri.query().unwrap_or_default().split('&').collect();
    parameters.retain(|parameter| {
        let mut parsed = form_urlencoded::parse(parameter.as_bytes());
        parsed.next().is_some_and(|(name, _)| name != "token")
    });
    if parameters.is_empty() {
        return uri.path().to_owned();
    }
    format!("{}?{}", uri.path(), parameters.join("&"))
}

fn has_token(uri: &Uri, token: &str) -> bool {
    let mut query = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    query.any(|(name, value)| name == "token" && headers::is_same_secret(&value, token))
}

/// Serves a script, style sheet or other file. The URL names the build, so it can be cached.
pub(super) async fn asset(
    Path((build, name)): Path<(String, String)>,
    request_headers: HeaderMap,
) -> Result<Response> {
    if build != assets::BUILD {
        return Err(ApiError::NoSuchRoute);
    }
    let Some(asset) = assets::ALL.iter().find(|asset| asset.name == name) else {
        return Err(ApiError::NoSuchRoute);
    };

    let response_headers = [
        (header::CONTENT_TYPE, asset.media_type),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::VARY, "accept-encoding"),
    ];
    let accepted = headers::text(&request_headers, header::ACCEPT_ENCODING).unwrap_or_default();
    if accepted.contains("gzip") {
        let encoding = [(header::CONTENT_ENCODING, "gzip")];
        return Ok((response_headers, encoding, asset.gzipped).into_response());
    }
    Ok((response_headers, asset.plain()).into_response())
}
