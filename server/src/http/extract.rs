//! Extractors whose refusals are the API's own errors, naming the field at fault.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::header;
use axum::http::request::Parts;
use futures_util::StreamExt;
use pathlore_core::limits::REQUEST_BYTES;
use serde::de::DeserializeOwned;

use super::Host;
use super::access::text;
use super::error::{ApiError, Result};
use crate::service::{Look, Workspace};

const LONGEST_DISCARD: Duration = Duration::from_secs(1);

async fn segment(parts: &mut Parts, name: &str) -> Result<String> {
    let Path(mut segments) =
        Path::<HashMap<String, String>>::from_request_parts(parts, &()).await.map_err(ApiError::invalid)?;
    segments.remove(name).ok_or(ApiError::NoSuchRoute)
}

/// The workspace that the route names.
pub(super) struct Named(pub Arc<Workspace>);

impl FromRequestParts<Arc<Host>> for Named {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, host: &Arc<Host>) -> Result<Self> {
        let is_served = segment(parts, "workspace").await? == host.workspace.id;
        if is_served { Ok(Self(host.workspace.clone())) } else { Err(ApiError::NoSuchWorkspace) }
    }
}

/// A reading of the workspace that the route names.
pub(super) struct Read(pub Look);

impl FromRequestParts<Arc<Host>> for Read {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, host: &Arc<Host>) -> Result<Self> {
        Ok(Self(Named::from_request_parts(parts, host).await?.0.look().await?))
    }
}

/// The route's `{id}`.
pub(super) struct Id<T>(pub T);

impl<S: Sync, T: FromStr> FromRequestParts<S> for Id<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        segment(parts, "id").await?.parse().map(Self).map_err(|_| ApiError::NoSuchRoute)
    }
}

/// A repeated name makes a list.
pub(super) struct Query<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query =
            serde_html_form::Deserializer::from_bytes(parts.uri.query().unwrap_or_default().as_bytes());
        serde_path_to_error::deserialize(query).map(Self).map_err(ApiError::invalid)
    }
}

/// A JSON body, whatever type the request claims for it.
pub(super) struct Body<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let (parts, body) = request.into_parts();
        parse(&read(&parts, body).await?).map(Self)
    }
}

pub(super) async fn read(parts: &Parts, body: axum::body::Body) -> Result<Bytes> {
    let declared =
        text(&parts.headers, header::CONTENT_LENGTH).and_then(|length| length.parse::<usize>().ok());
    if declared.is_some_and(|length| length > REQUEST_BYTES) {
        discard(parts, body).await;
        return Err(ApiError::TooLarge);
    }
    axum::body::to_bytes(body, REQUEST_BYTES).await.map_err(|_| ApiError::TooLarge)
}

/// Before a refusal. An unread body ends the connection, and a client that is still sending, or that uses the
/// connection again, would see only that.
pub(super) async fn discard(parts: &Parts, body: axum::body::Body) {
    // Such a client has sent nothing yet.
    if !parts.headers.contains_key(header::EXPECT) {
        let drained = body.into_data_stream().take_while(|chunk| std::future::ready(chunk.is_ok())).count();
        let _ = tokio::time::timeout(LONGEST_DISCARD, drained).await;
    }
}

pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let mut json =
        serde_json::Deserializer::from_slice(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes));
    let value =
        serde_path_to_error::deserialize(&mut json).map_err(|error| match error.inner().is_data() {
            true => ApiError::invalid(error),
            false => ApiError::Malformed(error.into_inner().to_string()),
        })?;
    json.end().map_err(|error| ApiError::Malformed(error.to_string()))?;
    Ok(value)
}
