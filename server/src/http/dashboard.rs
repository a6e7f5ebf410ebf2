//! Serves the embedded dashboard. Its files hold no data, so they need no token.

use std::io::Read;
use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{HeaderMap, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use flate2::read::GzDecoder;

use super::Host;
use super::access::text;
use super::error::{ApiError, Result};

macro_rules! compressed {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".gz"))
    };
}

/// Every view's URL gives the same shell. With `?token=`, it signs the browser in first.
pub(super) async fn page(State(host): State<Arc<Host>>, uri: Uri) -> Response {
    let mut query = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    if query.any(|(name, value)| name == "token" && host.accepts(&value)) {
        // One leading slash: `//elsewhere` would leave this server.
        let view = format!("/{}", uri.path().trim_start_matches(['/', '\\']));
        return ([(header::SET_COOKIE, host.cookie())], Redirect::to(&view)).into_response();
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
