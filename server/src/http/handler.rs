//! What a handler is, and what it is given.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequestParts, Path, Request, State};
use axum::http::HeaderMap;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use futures_util::future::BoxFuture;
use pathlore_core::api::{AGENT_HEADER, Endpoint, RequestParser, Route};
use pathlore_core::inbox::Onlooker;
use pathlore_core::item::Stamp;
use serde::de::DeserializeOwned;

use super::error::{ApiError, Result};
use super::reply::Handled;
use super::source::RequestSource;
use super::{Host, Pass, TeamServer, body, headers};
use crate::platform::system;
use crate::platform::threads::LARGE_REQUESTS;
use crate::service::{Workspace, WorkspaceReader};

/// A body of more bytes than this is too slow to parse and store on an async worker.
const LARGE_BODY_BYTES: usize = 64 * 1024;

/// An agent's name is cut to this length.
const MAX_AGENT_NAME_CHARS: usize = 64;

/// The server's side of an endpoint.
#[diagnostic::on_unimplemented(
    message = "the endpoint `{Self}` has no handler",
    note = "add `impl Handler for {Self}` in server/src/http/handlers/"
)]
pub(super) trait Handler: Endpoint + Send + 'static {
    /// Whether the answer can list a large part of the workspace, and so be slow to put together.
    const HAS_LARGE_ANSWER: bool = false;

    /// Handles a call that has passed the access gate. `self` holds the parsed arguments.
    fn handle(self, request: &Incoming) -> impl Future<Output = Handled<Self>> + Send;
}

/// Parses a request as a call to `E`, and handles it.
pub(super) async fn serve<E: Handler>(State(host): State<Host>, request: Request) -> Response {
    let request = match Incoming::new(&E::ROUTE, host, request).await {
        Ok(request) => request,
        Err(error) => return error.into_response(),
    };
    let is_large = E::HAS_LARGE_ANSWER || request.body.len() > LARGE_BODY_BYTES;

    // Boxed, so that the code which runs it on a thread is not compiled once for each endpoint.
    let response: BoxFuture<Response> = Box::pin(async move {
        let handled = async { E::parse(&request)?.handle(&request).await };
        handled.await.into_response()
    });
    if is_large {
        LARGE_REQUESTS.poll(response).await
    } else {
        response.await
    }
}

/// A request, with what the middleware has found out about it.
pub(super) struct Incoming {
    host: Host,
    pub parts: Parts,
    /// The path's `{id}`, if the route has one.
    id: Option<String>,
    pub body: Bytes,
}

impl Incoming {
    async fn new(route: &Route, host: Host, request: Request) -> Result<Self> {
        let (mut parts, body) = request.into_parts();
        let mut id = None;
        if route.path.has_id() {
            id = Some(path_parameter(&mut parts, "id").await?);
        }

        // The gate has already read the body into memory, and enforced its size limit.
        let body = axum::body::to_bytes(body, usize::MAX)
            .await
            .map_err(ApiError::invalid)?;
        Ok(Self {
            host,
            parts,
            id,
            body,
        })
    }

    pub(super) fn host(&self) -> &Host {
        &self.host
    }

    /// The team server, for the endpoints that only a team server has.
    pub(super) fn team_server(&self) -> Result<&TeamServer> {
        match &self.host {
            Host::Team(server) => Ok(server),
            Host::Local(_) => Err(ApiError::NoSuchRoute),
        }
    }

    pub(super) fn headers(&self) -> &HeaderMap {
        &self.parts.headers
    }

    pub(super) fn source(&self) -> Result<&RequestSource> {
        self.parts.extensions.get().ok_or(ApiError::NoSuchRoute)
    }

    /// The caller's pass, on a route that needs a credential.
    pub(super) fn pass(&self) -> Result<&Pass> {
        self.optional_pass().ok_or(ApiError::NoSuchRoute)
    }

    /// The caller's pass, if any, on a route that is open to anyone.
    pub(super) fn optional_pass(&self) -> Option<&Pass> {
        self.parts.extensions.get()
    }

    /// How a write by the caller would be signed.
    pub(super) fn stamp(&self) -> Result<Stamp> {
        let agent = headers::text(self.headers(), AGENT_HEADER)
            .map(|name| name.chars().take(MAX_AGENT_NAME_CHARS).collect());
        Ok(self.pass()?.caller.stamp(agent, system::now()))
    }

    /// The caller, as far as that decides which captured notes they see.
    pub(super) fn onlooker(&self) -> Result<Onlooker> {
        let stamp = self.stamp()?;
        Ok(Onlooker {
            account: stamp.by.id,
            role: self.pass()?.role.unwrap_or_default(),
            origin: stamp.origin,
        })
    }

    /// The workspace that the path names.
    pub(super) fn workspace(&self) -> Result<Arc<Workspace>> {
        self.pass()?.workspace()
    }

    /// Starts reading the workspace that the path names.
    pub(super) async fn begin_read(&self) -> Result<WorkspaceReader> {
        let mut reader = self.workspace()?.read().await?;
        if let Some(head) = &self.pass()?.head {
            reader.store.note_head(head.clone());
        }
        Ok(reader)
    }
}

/// Errors name the field or parameter at fault.
impl RequestParser for Incoming {
    type Error = ApiError;

    fn id<T: FromStr>(&self) -> Result<T> {
        let id = self.id.as_deref().ok_or(ApiError::NoSuchRoute)?;
        id.parse().map_err(|_| ApiError::NoSuchRoute)
    }

    fn query<T: DeserializeOwned>(&self) -> Result<T> {
        let query = self.parts.uri.query().unwrap_or_default();
        let deserializer = serde_html_form::Deserializer::from_bytes(query.as_bytes());
        serde_path_to_error::deserialize(deserializer).map_err(ApiError::invalid)
    }

    fn body<T: DeserializeOwned>(&self) -> Result<T> {
        body::parse_json(&self.body)
    }
}

/// The decoded value of a placeholder in the route's path, such as `{id}`.
pub(super) async fn path_parameter(parts: &mut Parts, name: &str) -> Result<String> {
    let Path(mut parameters) = Path::<HashMap<String, String>>::from_request_parts(parts, &())
        .await
        .map_err(ApiError::invalid)?;
    parameters.remove(name).ok_or(ApiError::NoSuchRoute)
}
