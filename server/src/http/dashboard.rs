//! Serves the embedded dashboard. Its files hold no data, so they need no token.

use std::io::Read;

use axum::extract::{Path, State};
use axum::http::{HeaderMap, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use flate2::read::GzDecoder;

use super::Host;
use super::error::{ApiError, Result};
use super::extract::text;
use super::host::is_same_secret;

macro_rules! compressed {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".gz"))
    };
}

/// With one leading slash and nothing that a browser would drop, since `//elsewhere` would leave this server.
pub(super) fn own_view(wanted: &str) -> String {
    let plain: String = wanted.chars().filter(char::is_ascii_graphic).collect();
    format!("/{}", plain.trim_start_matches(['/', '\\']))
}

/// Every view's URL gives the same shell. On a local server, `?token=` signs the browser in first.
pub(super) async fn page(State(host): State<Host>, uri: Uri) -> Response {
    let mut query = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    if let Host::Local(owned) = host
        && query.any(|(name, value)| name == "token" && is_same_secret(&value, &owned.token))
    {
        return ([(header::SET_COOKIE, owned.cookie())], Redirect::to(&own_view(uri.path()))).into_response();
    }
    Html(include_str!(concat!(env!("OUT_DIR"), "/index.html"))).into_response()
}

pub(super) async fn asset(
    Path((build, name)): Path<(String, String)>,
    headers: HeaderMap,
) -> Result<Response> {
    let (media_type, gzipped): (_, &[u8]) = match name.as_str() {
        _ if build != env!("DASHBOARD_BUILD") => return Err(ApiError::NoSuchRoute),
        "app.js" => ("text/javascript", compressed!("app.js")),
        "app.wasm" => ("application/wasm", compressed!("app.wasm")),
        "app.css" => ("text/css", compressed!("app.css")),
        "icon.svg" => ("image/svg+xml", compressed!("icon.svg")),
        _ => return Err(ApiError::NoSuchRoute),
    };
    let described = [
        (header::CONTENT_TYPE, media_type),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::VARY, "accept-encoding"),
    ];
    if text(&headers, header::ACCEPT_ENCODING).is_some_and(|accepted| accepted.contains("gzip")) {
        return Ok((described, [(header::CONTENT_ENCODING, "gzip")], gzipped).into_response());
    }
    let mut plain = Vec::new();
    GzDecoder::new(gzipped).read_to_end(&mut plain).expect("the build script wrote valid gzip");
    Ok((described, plain).into_response())
}
