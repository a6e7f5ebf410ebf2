//! Sends API calls to the server, or to the static report that stands in for one.

use std::marker::PhantomData;

use gloo_net::http::{self, RequestBuilder, Response};
use pathlore_core::api::{
    Decode, Endpoint, ErrorBody, ErrorCode, IDEMPOTENCY_KEY_HEADER, Method, NoContent,
    PAGE_KEY_HEADER, PAGE_KEY_PARAMETER, Request,
};
use pathlore_core::merge::conflict::Conflict;
use pathlore_core::messages::Language;
use pathlore_core::t;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::platform::{browser, workspace};

#[wasm_bindgen]
extern "C" {
    /// Answers a request from the data in a static report. `bin/report` defines this function.
    #[wasm_bindgen(js_name = answerFromReport)]
    fn answer_from_report(url: &str, body: Option<&str>) -> web_sys::Response;

    /// The keys that complete the session's cookie. `page_key.js` defines this and the next.
    #[wasm_bindgen(js_name = pageKeys)]
    fn page_keys() -> String;

    #[wasm_bindgen(js_name = keepPageKey)]
    fn keep_page_key(key: &str);
}

/// The URL for a request that the browser makes itself, and so cannot be given headers.
pub(super) fn url_with_page_keys(request: &Request) -> String {
    let separator = if request.url.contains('?') { '&' } else { '?' };
    format!(
        "{}{separator}{PAGE_KEY_PARAMETER}={}",
        request.url,
        page_keys()
    )
}

/// Sends one call and decodes its response.
///
/// ```ignore
/// let item = data::send(ReadItem { id, number: None }).await?;
/// ```
pub(crate) async fn send<A: Decode>(call: impl Into<Call<A>>) -> Result<A, CallError> {
    decode(call.into().into_raw().send().await?)
}

/// A call to any endpoint that responds with an `A`.
///
/// Every endpoint converts into this, so most code never names it. It is needed to hold either of
/// two endpoints in one variable, and to add an idempotency key.
#[derive(Clone)]
pub(crate) struct Call<A> {
    raw: RawCall,
    answer: PhantomData<fn() -> A>,
}

impl<E: Endpoint> From<E> for Call<E::Answer> {
    fn from(endpoint: E) -> Self {
        Self::new(endpoint.request(workspace::id()))
    }
}

impl<A> Call<A> {
    pub(super) fn new(request: Request) -> Self {
        Self {
            raw: RawCall {
                request,
                idempotency_key: None,
            },
            answer: PhantomData,
        }
    }

    /// Makes a write safe to retry after a lost response: the server applies each key only once.
    pub(crate) fn with_idempotency_key(mut self, key: String) -> Self {
        self.raw.idempotency_key = Some(key);
        self
    }

    /// The same call, with its response left unread. Calls to any endpoints then have one type.
    pub(crate) fn ignoring_answer(self) -> Call<NoContent> {
        Call {
            raw: self.raw,
            answer: PhantomData,
        }
    }

    pub(crate) fn into_raw(self) -> RawCall {
        self.raw
    }
}

/// A call without the type of its response. Code that handles calls in this form is compiled once,
/// and not once for each endpoint, which keeps the download small.
#[derive(Clone)]
pub(crate) struct RawCall {
    request: Request,
    idempotency_key: Option<String>,
}

impl RawCall {
    /// Returns the body of a successful response, for [`decode`].
    pub(crate) async fn send(self) -> Result<Vec<u8>, CallError> {
        let response = if browser::is_report() {
            answer_from_report(&self.request.url, self.request.body.as_deref()).into()
        } else {
            self.fetch().await.map_err(CallError::unreachable)?
        };

        let body = response.binary().await.map_err(CallError::unreachable)?;
        if response.ok() {
            Ok(body)
        } else {
            Err(decode::<ErrorBody>(body)?.into())
        }
    }

    async fn fetch(self) -> Result<Response, gloo_net::Error> {
        let method = match self.request.method {
            Method::Get => http::Method::GET,
            Method::Post => http::Method::POST,
            Method::Patch => http::Method::PATCH,
            Method::Delete => http::Method::DELETE,
        };
        let mut builder = RequestBuilder::new(&self.request.url)
            .method(method)
            .header("Content-Type", "application/json")
            .header(PAGE_KEY_HEADER, &page_keys())
            .header("Accept-Language", Language::current().tag());
        if let Some(key) = &self.idempotency_key {
            builder = builder.header(IDEMPOTENCY_KEY_HEADER, key);
        }

        let request = match self.request.body {
            Some(body) => builder.body(body)?,
            None => builder.build()?,
        };
        let response = request.send().await?;
        if let Some(key) = response.headers().get(PAGE_KEY_HEADER) {
            keep_page_key(&key);
        }
        Ok(response)
    }
}

pub(crate) fn decode<A: Decode>(body: Vec<u8>) -> Result<A, CallError> {
    A::decode(body).map_err(|_| CallError::without_answer(t!("answer-unreadable")))
}

/// Why a call failed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CallError {
    /// An explanation for the user, in their language.
    pub message: String,
    /// The API's code. `None` if there was no response, or if only a newer server knows the code.
    pub code: Option<ErrorCode>,
    /// Whether the server refused the call. If not, a write may or may not have been applied.
    pub is_refusal: bool,
    /// The conflict in which a refused save now waits.
    pub conflict: Option<Box<Conflict>>,
}

impl CallError {
    /// An error for a call that got no response, or none that could be read.
    pub(crate) fn without_answer(message: String) -> Self {
        Self {
            message,
            code: None,
            is_refusal: false,
            conflict: None,
        }
    }

    fn unreachable(_cause: gloo_net::Error) -> Self {
        Self::without_answer(t!("server-away"))
    }

    pub(crate) fn is(&self, code: ErrorCode) -> bool {
        self.code == Some(code)
    }
}

impl From<ErrorBody> for CallError {
    fn from(body: ErrorBody) -> Self {
        Self {
            code: body.code(),
            message: body.error.message,
            is_refusal: true,
            conflict: body.conflict,
        }
    }
}
