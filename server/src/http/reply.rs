//! What a handler returns. A [`Reply`] can be made only from the response that its endpoint
//! declares.

use std::convert::Infallible;
use std::marker::PhantomData;

use axum::Json;
use axum::body::{Body, Bytes};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::sse::{self, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use pathlore_core::api::{
    Binary, Endpoint, Event, EventStream, NoContent, PAGE_KEY_HEADER, Redirect,
};
use serde::Serialize;

use super::error::ApiError;
use super::page_key::BrowserCredential;
use crate::store::StoredReply;

/// The outcome of handling a call to `E`.
pub(super) type Handled<E> = Result<Reply<E>, EarlyExit>;

/// A response to a call to `E`.
pub(super) struct Reply<E> {
    response: Response,
    /// Writes the body. That waits until the handler has returned, and holds nothing any more.
    json: Option<Box<dyn FnOnce() -> Response + Send>>,
    endpoint: PhantomData<fn() -> E>,
}

/// Why a handler stopped before it had a response of its own.
pub(super) enum EarlyExit {
    Error(ApiError),
    /// The request is a retry of a write that has been committed, and gets the same response again.
    AlreadyAnswered(StoredReply),
}

impl<E: Endpoint> Reply<E> {
    pub(super) fn json(answer: E::Answer) -> Self
    where
        E::Answer: Serialize + Send + 'static,
    {
        Self {
            json: Some(Box::new(|| Json(answer).into_response())),
            ..Self::new(declared_status::<E>())
        }
    }

    pub(super) fn no_content() -> Self
    where
        E: Endpoint<Answer = NoContent>,
    {
        Self::new(declared_status::<E>())
    }

    /// Sends the chunks one after another, without copying them.
    pub(super) fn binary(chunks: Vec<Bytes>) -> Self
    where
        E: Endpoint<Answer = Binary>,
    {
        let body = Body::from_stream(stream::iter(chunks).map(Ok::<_, Infallible>));
        Self::new(([(header::CONTENT_TYPE, "application/octet-stream")], body))
    }

    pub(super) fn events(events: impl Stream<Item = sse::Event> + Send + 'static) -> Self
    where
        E: Endpoint<Answer = EventStream<Event>>,
    {
        Self::new(Sse::new(events.map(Ok::<_, Infallible>)).keep_alive(KeepAlive::default()))
    }

    pub(super) fn redirect(url: &str) -> Self
    where
        E: Endpoint<Answer = Redirect>,
    {
        Self::new(axum::response::Redirect::to(url))
    }

    /// Signs a browser in.
    pub(super) fn with_credential(mut self, credential: BrowserCredential) -> Self {
        if let Some(key) = credential.page_key {
            let value = HeaderValue::try_from(key).expect("a page key has only letters and digits");
            self.response.headers_mut().insert(PAGE_KEY_HEADER, value);
        }
        self.with_cookie(credential.cookie)
    }

    /// The response of a write. Handlers get one by committing a
    /// [`Transaction`](super::write::Transaction), which checks the response's type.
    pub(super) fn committed(stored: StoredReply) -> Self {
        Self::new(stored_response(stored))
    }

    /// Adds a `Set-Cookie` header.
    pub(super) fn with_cookie(mut self, cookie: String) -> Self {
        let value = HeaderValue::try_from(cookie).expect("cookies hold only URL-encoded text");
        self.response
            .headers_mut()
            .append(header::SET_COOKIE, value);
        self
    }

    pub(super) fn with_header(mut self, name: &'static str, value: &'static str) -> Self {
        let value = HeaderValue::from_static(value);
        self.response.headers_mut().insert(name, value);
        self
    }

    fn new(response: impl IntoResponse) -> Self {
        Self {
            response: response.into_response(),
            json: None,
            endpoint: PhantomData,
        }
    }
}

/// The status of the endpoint's usual response.
pub(super) fn declared_status<E: Endpoint>() -> StatusCode {
    StatusCode::from_u16(E::ROUTE.status).expect("endpoints declare valid statuses")
}

fn stored_response(stored: StoredReply) -> Response {
    let status = StatusCode::from_u16(stored.status).unwrap_or(StatusCode::OK);
    let headers = [(header::CONTENT_TYPE, "application/json")];
    (status, headers, stored.body).into_response()
}

impl<E> IntoResponse for Reply<E> {
    fn into_response(self) -> Response {
        let Some(json) = self.json else {
            return self.response;
        };
        let (parts, _) = self.response.into_parts();
        let mut response = json();
        // Any other status says that the answer could not be serialized.
        if response.status().is_success() {
            *response.status_mut() = parts.status;
            response.headers_mut().extend(parts.headers);
        }
        response
    }
}

impl<T: Into<ApiError>> From<T> for EarlyExit {
    fn from(error: T) -> Self {
        Self::Error(error.into())
    }
}

impl IntoResponse for EarlyExit {
    fn into_response(self) -> Response {
        match self {
            Self::Error(error) => error.into_response(),
            Self::AlreadyAnswered(stored) => stored_response(stored),
        }
    }
}
