//! Sends an HTTP request to a model provider or to GitHub, and retries it after transient failures.

use std::time::{Duration, Instant};

use axum::http::{Request, Response};
use pathlore_core::review::error_message;

use crate::platform::network::{self, retry_after};
use crate::platform::system::blocking;

/// The pause before each retry, unless the response has a `Retry-After` header.
const BACKOFF: [Duration; 4] = [
    Duration::from_millis(500),
    Duration::from_secs(1),
    Duration::from_secs(3),
    Duration::from_secs(8),
];

const MAX_RESPONSE_BYTES: u64 = 64 * 1024 * 1024;

/// A response of any status, or the reason why none came.
pub(super) type HttpResult = Result<Response<String>, ureq::Error>;

/// Returns the result of the last attempt.
///
/// `timeout` covers all attempts together, and no pause is begun that would outlast it. `on_retry`
/// is called before each pause.
pub(super) async fn send_with_retries(
    request: Request<String>,
    timeout: Duration,
    should_retry: impl Fn(&HttpResult) -> bool,
    on_retry: impl Fn(&HttpResult, Duration),
) -> HttpResult {
    let start = Instant::now();
    let time_left = || timeout.saturating_sub(start.elapsed());

    for default_pause in BACKOFF {
        let result = send(request.clone(), time_left()).await;
        if !should_retry(&result) {
            return result;
        }

        let requested_pause = result.as_ref().ok().and_then(retry_after);
        let pause = requested_pause.unwrap_or(default_pause);
        if pause >= time_left() {
            return result;
        }
        on_retry(&result, pause);
        tokio::time::sleep(pause).await;
    }
    send(request, time_left()).await
}

async fn send(request: Request<String>, timeout: Duration) -> HttpResult {
    blocking(move || send_blocking(request, timeout)).await
}

fn send_blocking(request: Request<String>, timeout: Duration) -> HttpResult {
    let agent = network::agent(request.uri().host().unwrap_or_default(), timeout);
    let response = if request.body().is_empty() {
        // A body of `()` is sent as no body at all, which is what a GET needs.
        agent.run(request.map(|_| ()))?
    } else {
        agent.run(request)?
    };

    let (parts, body) = response.into_parts();
    let text = body
        .into_with_config()
        .limit(MAX_RESPONSE_BYTES)
        .lossy_utf8(true)
        .read_to_string()?;
    Ok(Response::from_parts(parts, text))
}

/// Describes a response in one line: `HTTP 429, Retry-After 30 s: Slow down`.
///
/// The body is passed on its own, so that the caller can first redact it.
pub(super) fn describe_response(response: &Response<String>, body: &str) -> String {
    let status = response.status().as_u16();
    let message = error_message(body);
    match retry_after(response) {
        Some(pause) => format!(
            "HTTP {status}, Retry-After {} s: {message}",
            pause.as_secs()
        ),
        None => format!("HTTP {status}: {message}"),
    }
}
