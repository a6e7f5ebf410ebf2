//! Carries one request to the router in this process, or to a server on the network.

use anyhow::Result;
use axum::Router;
use axum::body::Body;
use axum::http::{self, StatusCode, header};
use pathlore_core::api::{
    AGENT_HEADER, Decode, IDEMPOTENCY_KEY_HEADER, Method, Request, TASK_HEADER, task_to_header,
};
use pathlore_core::messages::Language;
use tower::ServiceExt;

use super::Refusal;
use super::remote::Remote;
use crate::http::Host;
use crate::platform::system;

const IDEMPOTENCY_KEY_CHARS: usize = 20;

/// The agent that a request is made for.
#[derive(Clone)]
pub(super) struct Agent {
    pub name: String,
    pub task: Option<String>,
}

#[derive(Clone)]
pub(super) enum Transport {
    InProcess { router: Router, host: Host },
    Network(Remote),
}

impl Transport {
    /// Returns the body of a successful response.
    pub(super) async fn send(
        &self,
        request: Request,
        token: &str,
        agent: Option<&Agent>,
    ) -> Result<Vec<u8>> {
        let body = request.body.unwrap_or_default().into_bytes();
        let mut builder = http::Request::builder()
            .method(request.method.as_str())
            .header(header::AUTHORIZATION, format!("Bearer {token}"))
            .header(header::ACCEPT_LANGUAGE, Language::current().tag())
            .header(header::CONTENT_TYPE, "application/json");
        if let Some(agent) = agent {
            builder = builder.header(AGENT_HEADER, &agent.name);
            if let Some(task) = &agent.task {
                builder = builder.header(TASK_HEADER, task_to_header(task));
            }
        }

        let (status, answer) = match self {
            Self::InProcess { router, .. } => {
                let builder = builder.uri(request.url).header(header::HOST, "localhost");
                let request = builder.body(Body::from(body))?;
                let response = router.clone().oneshot(request).await?;
                let status = response.status();
                let answer = axum::body::to_bytes(response.into_body(), usize::MAX).await?;
                (status, answer.into())
            }
            Self::Network(remote) => {
                if request.method != Method::Get {
                    let key = system::random_text::<IDEMPOTENCY_KEY_CHARS>();
                    builder = builder.header(IDEMPOTENCY_KEY_HEADER, key);
                }
                let url = format!("{}{}", remote.server.as_str(), request.url);
                remote.send(builder.uri(url).body(body)?).await?
            }
        };
        if !status.is_success() {
            return Err(self.error_from(status, answer));
        }
        Ok(answer)
    }

    fn error_from(&self, status: StatusCode, answer: Vec<u8>) -> anyhow::Error {
        match (Decode::decode(answer), self) {
            (Ok(body), _) => Refusal { body }.into(),
            // The response came from a proxy, or from something that is not Pathlore.
            (Err(_), Self::Network(remote)) => remote.unreachable(format!("HTTP {status}")),
            (Err(error), Self::InProcess { .. }) => error.into(),
        }
    }
}
